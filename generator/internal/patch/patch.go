// Package patch says how one JSON value differs from another, in little space.
//
// An object changes an object or a list key by key, a list's keys being "0", "1"
// and so on, and there null deletes an object's key. Anything else replaces. So it
// is a JSON Merge Patch (RFC 7396) that also reaches into lists. The theme's
// states.ts applies it.
package patch

import (
	"encoding/json"
	"strconv"
)

// Between returns the patch that makes after of before. Both are as
// encoding/json decodes them with UseNumber, and hold no null in an object.
func Between(before, after any) any {
	if p, _, _ := between(before, after); p != nil {
		return p
	}
	return after
}

// between also reports whether the two are the same, and whether a patch can do it:
// none turns a list into an object.
func between(before, after any) (patch any, same, possible bool) {
	switch after := after.(type) {
	case map[string]any:
		old, isObject := before.(map[string]any)
		if !isObject {
			_, isList := before.([]any)
			return after, false, !isList
		}
		changes := map[string]any{}
		for key := range old {
			if _, stays := after[key]; !stays {
				changes[key] = nil
			}
		}
		for key, value := range after {
			p, same, possible := between(old[key], value)
			if !possible {
				return nil, false, false
			} else if !same {
				changes[key] = p
			}
		}
		return changes, len(changes) == 0, true
	case []any:
		old, isList := before.([]any)
		if !isList || len(old) != len(after) {
			return after, false, true
		}
		changes := map[string]any{}
		for i, value := range after {
			p, same, possible := between(old[i], value)
			if !possible {
				return after, false, true
			} else if !same {
				changes[strconv.Itoa(i)] = p
			}
		}
		if len(changes) > 0 && size(changes) >= size(after) {
			return after, false, true
		}
		return changes, len(changes) == 0, true
	}
	return after, before == after, true
}

// size is about the length of a value's JSON.
func size(value any) (n int) {
	switch value := value.(type) {
	case map[string]any:
		for key, v := range value {
			n += len(key) + len(`"":,`) + size(v)
		}
	case []any:
		for _, v := range value {
			n += size(v) + len(",")
		}
	case string:
		n = len(value) + len(`"`)
	case json.Number:
		return len(value)
	default:
		return len("null")
	}
	return n + 1
}

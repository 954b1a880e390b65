package chart

import (
	"strings"
	"unicode"
)

// TextWidth overestimates the pixels of the widest of some labels, in the charts' type.
func TextWidth(labels ...string) (widest float64) {
	for _, label := range labels {
		width := 0.0
		for _, r := range label {
			switch {
			case strings.ContainsRune(",. \u00a0\u202f’", r):
				width += 4
			case r == '%' || r == 'M' || r >= 0x2E80:
				width += 13
			default:
				width += 7.5
			}
		}
		widest = max(widest, width)
	}
	return widest
}

// proseWidth is TextWidth for words, whose small letters are narrower than digits.
func proseWidth(text string) (pixels float64) {
	for _, r := range text {
		switch w := TextWidth(string(r)); {
		case strings.ContainsRune("-()", r):
			pixels += 5
		case unicode.IsUpper(r):
			pixels += max(w, 10.5)
		case unicode.IsLower(r):
			pixels += w * 0.88
		default:
			pixels += w
		}
	}
	return pixels
}

// wrapped breaks a title into lines of at most room pixels.
func wrapped(title string, room float64) []string {
	lines := []string{""}
	for _, r := range strings.Join(strings.Fields(title), " ") {
		last := &lines[len(lines)-1]
		if *last += string(r); proseWidth(*last) <= room {
			continue
		}
		cut := strings.LastIndexByte(*last, ' ')
		if cut <= 0 {
			cut = len(*last) - len(string(r))
		}
		rest := strings.TrimSpace((*last)[cut:])
		*last = (*last)[:cut]
		lines = append(lines, rest)
	}
	return lines
}

// clipped is wrapped, with an ellipsis in place of the lines after the most.
func clipped(title string, room float64, most int) []string {
	lines := wrapped(title, room)
	if len(lines) <= most {
		return lines
	}
	last := []rune(strings.Join(lines[most-1:], " "))
	for len(last) > 0 && proseWidth(string(last)+"…") > room {
		last = last[:len(last)-1]
	}
	return append(lines[:most-1], string(last)+"…")
}

// abridged fits a name to one line by leaving out its middle, since names often differ only at an end.
func abridged(name string, room float64) string {
	letters := []rune(strings.Join(strings.Fields(name), " "))
	name = string(letters)
	for keep := min(len(letters)-1, int(room/4)); keep > 0 && proseWidth(name) > room; keep-- {
		name = strings.TrimSpace(string(letters[:keep-keep*2/5])) + "…" + strings.TrimSpace(string(letters[len(letters)-keep*2/5:]))
	}
	return name
}

// twoLines fits a name to one line, or else to two, broken at a space or after a hyphen. What is still too long is abridged.
func twoLines(name string, room float64) string {
	name = strings.Join(strings.Fields(name), " ")
	cut := 0
	for i, r := range name {
		if proseWidth(name[:i]) > room {
			break
		}
		if i > 0 && i+1 < len(name) && strings.ContainsRune(" -_/", r) && proseWidth(strings.TrimSpace(name[:i+1])) <= room {
			cut = i + 1
		}
	}
	if cut == 0 || proseWidth(name) <= room {
		return abridged(name, room)
	}
	return strings.TrimSpace(name[:cut]) + "\n" + abridged(name[cut:], room)
}

package yamltree

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gohugoio/hugo/parser/metadecoders"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/wander/wander/generator/internal/diag"
)

// A span is where a key and its value were typed.
type span struct{ key, start, end int }

// A placer puts places on what Hugo's decoder gives, which has none. A path is its keys and indices, each after a NUL.
type placer struct {
	text  diag.Text
	spans map[string]span
	err   error
}

// ParseJSON reads the JSON that stands at text.
func ParseJSON(text diag.Text) (Node, error) {
	decoded, err := metadecoders.Default.UnmarshalToMap([]byte(text.Value), metadecoders.JSON)
	if err != nil {
		at := text.Pos
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at, err = text.Plus(int(syntax.Offset)-1), syntax
		}
		return Node{}, at.Errorf("this is not valid JSON: %v", err).Try(`put "double quotes" round each key and text, and a comma between entries but not after the last`)
	}
	p := placer{text: text, spans: map[string]span{}}
	tokens := json.NewDecoder(strings.NewReader(text.Value))
	tokens.UseNumber()
	p.walkJSON(tokens, "", 0)
	return p.node(decoded, "", span{}), p.err
}

// ParseTOML reads the TOML that stands at text.
func ParseTOML(text diag.Text) (Node, error) {
	decoded, err := metadecoders.Default.UnmarshalToMap([]byte(text.Value), metadecoders.TOML)
	if err != nil {
		at := text.Pos
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := syntax.Position()
			at, err = text.File.Line(text.Line()+line-1).Plus(column-1), syntax
		}
		return Node{}, at.Errorf("this is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: ")).Try(`write each key once, as key = "value"`)
	}
	p := placer{text: text, spans: map[string]span{}}
	var parser unstable.Parser
	parser.Reset([]byte(text.Value))
	for table := ""; parser.NextExpression(); {
		if n := parser.Expression(); n.Kind == unstable.KeyValue {
			p.walkTOML(n, table, 0)
		} else {
			table, _ = p.keyTOML(n, "")
		}
	}
	return p.node(decoded, "", span{}), p.err
}

// note keeps a value's place, and reports whether there is room for more.
func (p *placer) note(path string, s span) bool {
	if p.spans[path] = s; p.err == nil && (len(p.spans) > mostNodes || strings.Count(path, "\x00") > mostDepth) {
		p.err = tooBig(p.text.Plus(s.start))
	}
	return p.err == nil
}

func (p *placer) walkJSON(tokens *json.Decoder, path string, key int) {
	next := func() (json.Token, int) {
		start := len(p.text.Value) - len(strings.TrimLeft(p.text.Value[tokens.InputOffset():], " \t\n,:"))
		token, _ := tokens.Token() // it has been decoded
		return token, start
	}
	if _, twice := p.spans[path]; twice {
		p.err = p.text.Plus(key).Errorf("this key is given twice").Try("remove one")
	}
	token, start := next()
	if _, opens := token.(json.Delim); !p.note(path, span{key, start, int(tokens.InputOffset())}) || !opens {
		return
	}
	for i := 0; p.err == nil && tokens.More(); i++ {
		var name json.Token = i
		if token == json.Delim('{') {
			name, key = next()
		}
		p.walkJSON(tokens, fmt.Sprint(path, "\x00", name), key)
	}
	next()
}

// keyTOML follows a dotted key, and returns its path and the place of its last part.
func (p *placer) keyTOML(n *unstable.Node, path string) (_ string, key int) {
	for parts := n.Key(); p.err == nil && parts.Next(); {
		path, key = path+"\x00"+string(parts.Node().Data), int(parts.Node().Raw.Offset)
		if _, known := p.spans[path]; !known {
			p.note(path, span{key, key, key})
		}
	}
	return path, key
}

func (p *placer) walkTOML(n *unstable.Node, path string, key int) {
	if n.Kind == unstable.KeyValue {
		path, key = p.keyTOML(n, path)
		n = n.Value()
	}
	start := cmp.Or(int(n.Raw.Offset), key) // a list has no place of its own
	if !p.note(path, span{key, start, start + int(n.Raw.Length)}) {
		return
	}
	for i, children := 0, n.Children(); children.Next(); i++ {
		if n.Kind == unstable.Array {
			p.walkTOML(children.Node(), path+"\x00"+strconv.Itoa(i), key)
		} else {
			p.walkTOML(children.Node(), path, key)
		}
	}
}

// node returns a decoded value with its place, or failing that its parent's.
func (p *placer) node(value any, path string, parent span) Node {
	s, placed := p.spans[path]
	if !placed {
		s = parent
	}
	n := Node{Text: diag.Text{Pos: p.text.Plus(s.start)}, Key: diag.Text{Pos: p.text.Plus(s.key)}, Kind: Scalar, plain: value}
	if p.err != nil {
		return Node{}
	}
	switch value := value.(type) {
	case nil:
		n.Kind = Empty
	case string:
		n.Value = value
	case []any:
		n.Kind = List
		for i, item := range value {
			n.Items = append(n.Items, p.node(item, path+"\x00"+strconv.Itoa(i), s))
		}
	case map[string]any:
		n.Kind = Map
		for key, item := range value {
			entry := p.node(item, path+"\x00"+key, s)
			entry.Key.Value = key
			n.Items = append(n.Items, entry)
		}
		slices.SortFunc(n.Items, func(a, b Node) int { return cmp.Or(a.Key.Offset-b.Key.Offset, cmp.Compare(a.Key.Value, b.Key.Value)) })
	default:
		n.Value = cmp.Or(p.text.Value[s.start:s.end], fmt.Sprint(value))
	}
	return n
}

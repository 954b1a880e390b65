package yamltree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/cases"
	"github.com/wander/wander/generator/internal/diag"
)

// leaves gives a line for each scalar: its place, its path and its text.
func leaves(n Node, path string) string {
	if n.Kind == Scalar || n.Kind == Empty {
		return fmt.Sprintln(n.Errorf("%s %q", path, n.Value))
	}
	var lines string
	for _, item := range n.Items {
		lines += leaves(item, path+"/"+item.Key.Value)
	}
	return lines
}

func whole(name, text string) diag.Text {
	return diag.Text{Pos: (&diag.File{Path: name, Text: text}).At(0), Value: text}
}

func TestFormats(t *testing.T) {
	for format, parse := range map[string]func(diag.Text) (Node, error){"yaml": Parse, "toml": ParseTOML, "json": ParseJSON} {
		cases.Run(t, "testdata/"+format+".txtar", func(_ *testing.T, input string) string {
			root, err := parse(whole(format, input))
			if err != nil {
				return cases.Mistakes(err)
			}
			return leaves(root, "")
		})
	}
}

func TestReader(t *testing.T) {
	cases.Run(t, "testdata/reader.txtar", func(_ *testing.T, input string) string {
		root, err := Parse(whole("a", input))
		var r Reader
		var got []any
		each := func(read func(Node) any) func(Node) {
			return func(list Node) {
				for _, n := range list.Items {
					got = append(got, read(n))
				}
			}
		}
		r.Fail(err)
		r.Fields(root, map[string]func(Node){
			"whole":  each(func(n Node) any { return r.Whole(n, 1) }),
			"number": each(func(n Node) any { return r.Number(n) }),
			"bool":   each(func(n Node) any { return r.Bool(n) }),
			"date":   each(func(n Node) any { return r.Date(n).Format("2006-01-02") }),
		})
		if r.Err() != nil {
			return cases.Mistakes(r.Err())
		}
		return fmt.Sprintln(got...)
	})
}

func TestDeepNestingIsRefused(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	for text, parse := range map[string]func(diag.Text) (Node, error){"a: " + deep: Parse, "a = " + deep: ParseTOML, `{"a": ` + deep + "}": ParseJSON} {
		if _, err := parse(whole("a", text)); !strings.HasPrefix(cases.Mistakes(err), "a:1:") {
			t.Errorf("%.10s: got %.100v", text, err)
		}
	}
}

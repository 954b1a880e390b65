package markdown

import (
	"maps"
	"slices"

	"github.com/yuin/goldmark/parser"
)

// Variants returns a function that starts another version of a block of this page:
// a document of its own, which knows the page's link references, numbers and macros.
// It is for a [Wrap] to call. The function can be used from several goroutines.
func (d *Document) Variants() func() *Document {
	return func() *Document {
		v := New(d.cursor, d.Helpers)
		v.references = d.references
		maps.Copy(v.targets, d.targets)
		maps.Copy(v.macros, d.macros)
		for figure, spots := range d.numbered {
			v.numbered[figure] = slices.Clone(spots)
		}
		return v
	}
}

// context returns that in which a tree is parsed.
func (t *tree) context() parser.Context {
	context := parser.NewContext()
	context.Set(treeKey, t)
	for _, reference := range t.references {
		context.AddReference(reference)
	}
	return context
}

// NeedsMaths notes that the page may come to show a formula.
func (d *Document) NeedsMaths() { d.hasMaths = true }

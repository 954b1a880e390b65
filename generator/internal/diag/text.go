package diag

import (
	"strings"

	"github.com/wander/wander/fault"
)

// A Text is a string that an author wrote, such as an expression, with the
// place where it starts. In the file it may be quoted, escaped or indented.
type Text struct {
	Pos
	Value string
	// Elsewhere says that the value is not at its place: a template made it.
	Elsewhere bool
}

// At returns the place in the file of a byte of the value. Quoting and
// indenting only add characters, so the value's own are found in order.
func (t Text) At(offset int) Pos {
	const blank = " \t\n"
	if t.Elsewhere {
		return t.Pos
	}
	p, next := t.Pos, t.Pos
	for i := 0; i < len(t.Value) && i <= offset; i++ {
		if strings.IndexByte(blank, t.Value[i]) < 0 {
			p = next.Find(t.Value[i : i+1])
			next = p.Plus(1)
		}
	}
	if offset >= len(t.Value) {
		return next
	}
	return p
}

// Locate places the faults in err, which count bytes of the value.
func (t Text) Locate(err error) error {
	return Locate(err, func(f *fault.Fault) Pos { return t.At(f.Offset) })
}

// Here places every fault in err at p.
func (p Pos) Here(err error) error {
	return Locate(err, func(*fault.Fault) Pos { return p })
}

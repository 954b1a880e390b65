package diag

import "strings"

// A Finder places pieces of a text that a parser has handed over without their
// places. Asked in the order of the text, it finds a repeated piece each time anew.
type Finder struct{ start, next Pos }

// NewFinder looks in a file from start on.
func NewFinder(start Pos) *Finder { return &Finder{start, start} }

// Next returns the place of piece, or the start when it is nowhere.
func (f *Finder) Next(piece string) Pos {
	at, _ := f.Look(piece, "")
	return at
}

// Look finds piece where the end of the file or one of the characters in ends
// follows it. With no ends, anything may.
func (f *Finder) Look(piece, ends string) (Pos, bool) {
	text := f.start.File.Text
	for _, from := range []int{f.next.Offset, f.start.Offset} {
		for piece != "" {
			at := strings.Index(text[from:], piece)
			if at < 0 {
				break
			}
			if from += at + len(piece); ends == "" || from == len(text) || strings.IndexByte(ends, text[from]) >= 0 {
				f.next = f.start.File.At(from)
				return f.next.Plus(-len(piece)), true
			}
		}
	}
	return f.start, false
}

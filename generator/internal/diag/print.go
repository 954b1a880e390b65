package diag

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MostShown is the number of mistakes in one report. A stage that has found more may stop looking.
const MostShown = 200

const shownAround = 100 // characters of a long source line, on each side of the caret

func (m *Mistake) Error() string {
	if m.File.Text == "" {
		return m.File.Path + ": " + m.What
	}
	return fmt.Sprintf("%s:%d:%d: %s", m.File.Path, m.Line(), utf8.RuneCountInString(m.Before())+1, m.What)
}

// Report draws every error in err: a mistake with its source line, a caret and
// the remedy, anything else on one line.
func Report(err error) string {
	var b strings.Builder
	all := sorted(err)
	for _, e := range all[:min(len(all), MostShown)] {
		m, ok := errors.AsType[*Mistake](e)
		if !ok {
			fmt.Fprintf(&b, "wander: %v\n", e)
			continue
		}
		fmt.Fprintf(&b, "%v\n%s", m, m.excerpt())
		if m.Remedy != "" {
			fmt.Fprintf(&b, "    %s\n", strings.ReplaceAll(m.Remedy, "\n", "\n    "))
		}
	}
	if len(all) > MostShown {
		fmt.Fprintf(&b, "… and more: these are the first %d\n", MostShown)
	}
	return strings.Map(printable, b.String())
}

func (m *Mistake) excerpt() string {
	if m.File.Text == "" {
		return ""
	}
	rest, _, _ := strings.Cut(m.File.Text[m.Offset:], "\n")
	const enough = utf8.UTFMax * (shownAround + 1) // bytes
	line := m.Before()
	before, after := []rune(line[max(len(line)-enough, 0):]), []rune(rest[:min(len(rest), enough)])
	if len(before) > shownAround {
		before = append([]rune("…"), before[len(before)-shownAround:]...)
	}
	if len(after) > shownAround {
		after = append(after[:shownAround], '…')
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, string(before))
	return fmt.Sprintf("    %s%s\n    %s^\n", string(before), string(after), indent)
}

// printable keeps a file's control characters from steering the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return utf8.RuneError
	}
	return r
}

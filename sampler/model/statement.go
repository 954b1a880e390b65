package model

import (
	"errors"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// A statement is one line of a model: "left ~ family(...)" or "left = right".
type statement struct {
	left, right *formula.Node
	family      *dist.Family // nil for a derived quantity

	// What it declares, unless it is an observation.
	name  string
	group *group
	first int // the position of its first unknown
}

func (s *statement) observes() bool { return s.name == "" }

func (s *statement) isUnknown() bool { return s.family != nil && !s.observes() }

func (s *statement) size() int {
	if s.group == nil {
		return 1
	}
	return len(s.group.values)
}

// subject returns the name on the left, and the index after it, if it has that form.
func (s *statement) subject() (name, index *formula.Node) {
	name = s.left
	if name.Kind == formula.Index {
		name, index = name.Args[0], name.Args[1]
	}
	if name.Kind != formula.Name {
		return nil, nil
	}
	return name, index
}

const statementForms = "write x ~ normal(0, 1) for an unknown or an observation, or x = a + b for a derived quantity"

func parse(code string) ([]*statement, error) {
	if len(code) > MaxCode {
		return nil, fault.At(0, "this model is %d bytes long, and the limit is %d", len(code), MaxCode).
			Try("move its numbers into data")
	}
	var statements []*statement
	var faults []error
	offset := 0
	for line := range strings.Lines(code) {
		at := offset
		offset += len(line)
		line, sign := scan(line)
		if strings.TrimSpace(line) == "" {
			continue
		}
		if len(statements)+len(faults) == MaxStatements {
			return nil, fault.At(at, "this model has more than %d statements", MaxStatements).
				Try("declare like unknowns as a group, z[school]")
		}
		if s, err := parseLine(line, at, sign); err != nil {
			faults = append(faults, err)
		} else {
			statements = append(statements, s)
		}
	}
	return statements, errors.Join(faults...)
}

// scan cuts the comment off a line and finds its ~ or =, or returns -1 for it.
func scan(line string) (code string, sign int) {
	sign = -1
	var quote byte
	for i := range len(line) {
		switch c := line[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '#':
			return line[:i], sign
		case sign >= 0:
		case c == '~', c == '=' && !strings.HasPrefix(line[i:], "==") && (i == 0 || !strings.Contains("<>=!", line[i-1:i])):
			sign = i
		}
	}
	return line, sign
}

func parseLine(line string, at, sign int) (*statement, error) {
	line = strings.TrimRight(line, " \t\r\n;")
	if sign < 0 {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		return nil, fault.At(at+indent, "this line has no ~ or =").Try(statementForms)
	}
	left, leftErr := formula.Parse(line[:sign], at)
	right, rightErr := formula.Parse(line[sign+1:], at+sign+1)
	if err := errors.Join(leftErr, rightErr); err != nil {
		return nil, err
	}
	s := &statement{left: left, right: right}
	if line[sign] == '=' {
		return s, nil
	}
	if s.family = dist.Find(right.Name); s.family == nil && right.Kind != formula.Call {
		return nil, fault.At(right.Start(), "a distribution must follow ~").Try(statementForms)
	}
	switch operator, _ := formula.Elementwise(right); {
	case operator:
		return nil, fault.At(right.At, "only one distribution can follow ~").Try("do the arithmetic in its arguments, or on another line with =")
	case s.family == nil:
		return nil, fault.At(right.At, "unknown distribution %q", right.Name).Try("%s", fault.Suggest(right.Name, dist.Names()))
	case right.Kind != formula.Call || len(right.Args) != len(s.family.Params):
		return nil, fault.At(right.At, "%s has the wrong number of arguments: %d", right.Name, len(right.Args)).
			Try("write %s", s.family.Usage())
	}
	return s, nil
}

package model

import (
	"errors"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
)

// A statement is one line of a model: "left ~ law", "left = right" or "target += right".
type statement struct {
	// After a ~, right is a call whose arguments are those of family.
	left, right *formula.Node
	law         *Law   // as written; nil without a ~
	typed       string // the text of law
	// family is the law's, with any bounds that its uses imply. It is nil for a derived quantity.
	family *dist.Family
	// implied is those bounds, and priorBounds the ones among them that no observed value sets.
	implied, priorBounds interval

	// What it declares, unless it is an observation.
	name  string
	group *group
	first int // the position of its first unknown
}

func (s *statement) observes() bool { return s.name == "" }

func (s *statement) isTarget() bool { return s.family == &target }

// target is the family of "target += term". Such a line counts as an observation.
var target = dist.Family{Name: "target", Params: []string{"term"}, LogHeight: "term"}

func (s *statement) isUnknown() bool { return s.family != nil && !s.observes() }

func (s *statement) hasMixedPrior() bool { return s.law.Parts != nil && !s.family.Whole }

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
		if s, err := parseLine(span{strings.TrimRight(line, " \t\r\n;"), at}, sign); err != nil {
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

func parseLine(line span, sign int) (*statement, error) {
	if sign < 0 {
		return nil, fault.At(line.trimmed().at, "this line has no ~ or =").Try(statementForms)
	}
	before, after := line.slice(0, sign).trimmed(), line.slice(sign+1, len(line.text))
	s := &statement{implied: everywhere, priorBounds: everywhere}
	var leftErr, rightErr error
	switch name, adds := strings.CutSuffix(before.text, "+"); {
	case line.text[sign] == '~':
		s.left, leftErr = before.parse()
		if s.law, rightErr = parseLaw(after, 0); rightErr == nil {
			s.family, s.typed = s.law.Family, after.trimmed().text
			s.right = &formula.Node{Kind: formula.Call, At: after.trimmed().at, Name: s.family.Name, Args: s.law.Arguments()}
		}
	case adds && strings.TrimSpace(name) == "target":
		s.left, s.family = &formula.Node{At: before.at}, &target
		s.right = &formula.Node{Kind: formula.Call, At: before.at, Name: target.Name, Args: make([]*formula.Node, 1)}
		s.right.Args[0], rightErr = after.parse()
	case strings.TrimRight(before.text, "+-*/") != before.text:
		leftErr = fault.At(before.at, "a quantity is defined once, and never changed").Try("give the new value a new name; to add to the log height, write target += …")
	default:
		s.left, leftErr = before.parse()
		s.right, rightErr = after.parse()
	}
	return s, errors.Join(leftErr, rightErr)
}

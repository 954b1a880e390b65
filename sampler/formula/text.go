package formula

import (
	"slices"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/internal/seq"
)

// Recode prepares a comparison of two texts, each coded as positions in its own
// labels. It returns the left side's code for each label of the right, or 0.
func Recode(comparison *Node, left, right []string) ([]float64, error) {
	sides := [2][]string{left, right}
	for i, arg := range comparison.Args {
		other := sides[1-i]
		if sides[i] == nil {
			return nil, fault.At(arg.Start(), "%s is a number, but it is compared with text", arg).
				Try("compare text with text, such as %q", other[0])
		}
		if arg.Kind == Text && other != nil && !slices.Contains(other, arg.Name) {
			return nil, fault.At(arg.At, "%s is never %q", comparison.Args[1-i], arg.Name).Try("%s", fault.Suggest(arg.Name, other))
		}
	}
	return Positions(left, right), nil
}

// Positions returns where each wanted label stands in labels, from 1, or 0.
func Positions(labels, wanted []string) []float64 {
	position := make(map[string]float64, len(labels))
	for i, label := range labels {
		position[label] = float64(i + 1)
	}
	return seq.Map(wanted, func(label string) float64 { return position[label] })
}

// CheckPosition refuses a position that is not in the list that index picks from.
func CheckPosition(index *Node, position float64, length int) error {
	if position >= 1 && position <= float64(length) && position == float64(int(position)) {
		return nil
	}
	return fault.At(index.Args[1].Start(), "%s has no element %s", index.Args[0], Exactly(position)).
		Try("count from 1 to %d", length)
}

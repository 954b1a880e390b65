package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wander/wander/internal/property"
)

// Every row of the table has the slopes of its values, for single numbers and for lists.
func TestSlopesMatchDifferences(t *testing.T) {
	for key, op := range operations {
		if slices.Contains(op.slopes, noSlope) {
			continue
		}
		t.Run(fmt.Sprint(key), func(t *testing.T) {
			checked := 0
			property.Check(t, func(r *rapid.T) {
				random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
				inputs, low := make([]*Operand, key.arity), []float64{-3, 0}[random.IntN(2)]
				for i := range inputs {
					values := make([]float64, 1+2*random.IntN(2))
					for k := range values {
						values[k] = low + []float64{1, 6}[random.IntN(2)]*random.Float64()
					}
					inputs[i] = Input(values, nil)
				}
				var total Total
				total.Add(total.Apply("*", Constant(1, -2, 4), total.Apply(key.name, inputs...)))
				checked += checkSlopes(r, &total, inputs)
			})
			if checked == 0 {
				t.Error("no point was in range")
			}
		})
	}
}

// checkSlopes returns how many slopes it could check: those where the total is smooth.
func checkSlopes(r *rapid.T, total *Total, inputs []*Operand) (checked int) {
	run, slopes := total.Differentiate(inputs)
	total.Eval()
	run()
	for i, input := range inputs {
		for k, x := range input.values {
			difference := func(step float64) float64 {
				input.values[k] = x + step
				ahead := total.Eval()
				input.values[k] = x - step
				behind := total.Eval()
				input.values[k] = x
				return (ahead - behind) / (2 * step)
			}
			// No step is a multiple of another. If it were, they could round alike, and agree on a wrong slope.
			fine, middling, coarse := difference(1e-5), difference(math.Sqrt2*1e-5), difference(math.Pi*1e-5)
			total.Eval()
			if within := 1e-5 * (1 + math.Abs(fine)); max(math.Abs(fine-middling), math.Abs(fine-coarse)) < within/10 {
				if got := slopes[i][k%len(slopes[i])]; !(math.Abs(got-fine) < within) {
					r.Fatalf("the slope by element %d of argument %d, at %v, is %v, want %v", k, i, x, got, fine)
				}
				checked++
			}
		}
	}
	return checked
}

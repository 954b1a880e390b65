package stats

import (
	"math"
	"slices"
	"sort"
	"sync"
)

// A Pile is a list of finite draws, walker after walker. What is asked of it is
// worked out once, in memory that stays small however many draws there are. It
// is safe for concurrent use.
type Pile struct {
	Values  []float64
	walkers int

	sorted    func() []float64
	thinned   func() *Pile
	diagnosed func() diagnosis
}

const (
	// mostSorted is the most draws that are ever sorted together. A larger pile is
	// read in passes, guided by a sample of its draws.
	mostSorted = 1 << 21
	sampleSize = 1 << 18
)

// NewPile returns the pile of values, which must not change afterwards.
func NewPile(values []float64, walkers int) *Pile {
	p := &Pile{Values: values, walkers: max(1, walkers)}
	p.sorted = sync.OnceValue(func() []float64 { return ascending(values) })
	p.thinned = sync.OnceValue(p.thin)
	p.diagnosed = sync.OnceValue(p.diagnose)
	return p
}

func (p *Pile) large() bool { return len(p.Values) > mostSorted }

// length is the number of draws of one walker.
func (p *Pile) length() int { return len(p.Values) / p.walkers }

// thin returns evenly spaced draws of each walker.
func (p *Pile) thin() *Pile {
	stride := len(p.Values)/sampleSize | 1 // odd, since hops of 1 alternate between odd and even
	var sample []float64
	for walk := range slices.Chunk(p.Values, p.length()) {
		for i := 0; i < len(walk); i += stride {
			sample = append(sample, walk[i])
		}
	}
	return NewPile(sample, p.walkers)
}

// span returns, in order, the draws that have from others before them, up to but
// not including the one that has to. The caller must not change them.
func (p *Pile) span(from, to int) []float64 {
	if !p.large() {
		return p.sorted()[from:to]
	}
	sample := p.thinned()
	for margin := 0.004; ; margin *= 4 {
		low, high := math.Inf(-1), math.Inf(1)
		if q := float64(from)/float64(len(p.Values)) - margin; q > 0 {
			low = sample.Quantile(q)
		}
		if q := float64(to)/float64(len(p.Values)) + margin; q < 1 {
			high = sample.Quantile(q)
		}
		if span := p.spanWithin(from, to, low, high); span != nil {
			return span
		}
	}
}

// spanWithin is span if those draws lie from low to high, and else nil.
func (p *Pile) spanWithin(from, to int, low, high float64) []float64 {
	var under, atLow, atHigh int // draws at the limits are only counted: of whole numbers they can be most
	var between []float64
	for _, x := range p.Values {
		switch {
		case x < low:
			under++
		case x > high:
		case x == low:
			atLow++
		case x == high:
			atHigh++
		default:
			between = append(between, x)
		}
	}
	if from < under || to > under+atLow+len(between)+atHigh {
		return nil
	}
	slices.Sort(between)
	span := make([]float64, to-from)
	for i := range span {
		switch k := from + i - under - atLow; {
		case k < 0:
			span[i] = low
		case k < len(between):
			span[i] = between[k]
		default:
			span[i] = high
		}
	}
	return span
}

// Quantile interpolates between the two nearest draws, as NumPy does by default.
func (p *Pile) Quantile(q float64) float64 {
	if len(p.Values) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	return quantile(len(p.Values), q, p.span)
}

func quantile(n int, q float64, span func(from, to int) []float64) float64 {
	rank, part := math.Modf(float64(q * float64(n-1)))
	nearest := span(int(rank), min(n, int(rank)+2))
	low, high := nearest[0], nearest[len(nearest)-1]
	if part >= 0.5 {
		return high - float64((high-low)*(1-part))
	}
	return low + float64((high-low)*part)
}

// HDI returns the shortest range that holds a share of the draws, as ArviZ does by default.
func (p *Pile) HDI(level float64) (low, high float64) {
	n := len(p.Values)
	if n == 0 || !(level >= 0 && level <= 1) {
		return math.NaN(), math.NaN()
	}
	apart := min(n-1, int(level*float64(n)))
	low, high = math.Inf(-1), math.Inf(1)
	for from := 0; from < n-apart; from += mostSorted {
		to := min(n-apart, from+mostSorted)
		highs := p.span(from+apart, to+apart)
		for i, x := range p.span(from, to) {
			if highs[i]-x < high-low {
				low, high = x, highs[i]
			}
		}
	}
	return low, high
}

// Share returns the share of the draws that are at most x.
func (p *Pile) Share(x float64) float64 {
	n := 0
	for _, draw := range p.Values {
		n += one(draw <= x)
	}
	return float64(n) / float64(len(p.Values))
}

// one is 1 for true. It compiles to no branch, which a coin toss would mispredict.
func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Modes returns the commonest value, and then another that is as common, if any is.
func (p *Pile) Modes() (modes []float64) {
	value, count, most := math.NaN(), 0, 0
	for from := 0; from < len(p.Values); from += mostSorted {
		for _, x := range p.span(from, min(len(p.Values), from+mostSorted)) {
			if x != value {
				value, count = x, 0
			}
			if count++; count > most {
				modes, most = append(modes[:0], x), count
			} else if count == most {
				modes = append(modes[:1], x)
			}
		}
	}
	return modes
}

// rankScores returns a step function that is close to the normal quantile of a draw's rank.
func (p *Pile) rankScores() func(float64) float64 {
	const steps = 512
	sorted := p.sorted()
	var tops, scores []float64
	for below := 0; below < len(sorted); {
		top := sorted[min(len(sorted)-1, below+len(sorted)/steps)]
		upTo := sort.Search(len(sorted), func(i int) bool { return sorted[i] > top })
		tops, scores = append(tops, top), append(scores, normalScore(below+upTo+1, len(sorted)))
		below = upTo
	}
	return func(x float64) float64 {
		at := 0
		for n := len(tops); n > 1; n -= n / 2 {
			at += n / 2 * one(tops[at+n/2-1] < x)
		}
		return scores[at]
	}
}

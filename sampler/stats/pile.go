package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"
)

// A Pile is a list of finite draws, walker after walker, that is sorted at most
// once however much is asked of it. It is safe for concurrent use.
type Pile struct {
	Values  []float64
	walkers int

	sorted    func() []stay
	diagnosed func() (ess, rhat float64)
}

// A stay is a stretch of equal draws. Metropolis repeats itself, so there are
// far fewer stays to sort than draws.
type stay struct {
	value         float64
	start, length int32
	below         int32 // how many draws the stays sorted before it hold
	key           uint32
}

// NewPile returns the pile of values, which must not change afterwards.
func NewPile(values []float64, walkers int) *Pile {
	p := &Pile{Values: values, walkers: max(1, walkers)}
	p.sorted = sync.OnceValue(p.sort)
	p.diagnosed = sync.OnceValues(p.diagnose)
	return p
}

// Quantile interpolates between the two nearest draws, as NumPy does by default.
func (p *Pile) Quantile(q float64) float64 {
	if len(p.Values) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	rank, part := math.Modf(float64(q * float64(len(p.Values)-1)))
	low, high := p.ranked(int(rank)), p.ranked(int(rank)+1)
	if part >= 0.5 {
		return high - float64((high-low)*(1-part))
	}
	return low + float64((high-low)*part)
}

// ranked returns the draw that has rank others before it, or the last.
func (p *Pile) ranked(rank int) float64 {
	stays := p.sorted()
	return stays[sort.Search(len(stays), func(i int) bool { return int(stays[i].below) > rank })-1].value
}

// Share returns the share of the draws that are at most x.
func (p *Pile) Share(x float64) float64 {
	stays := p.sorted()
	i := sort.Search(len(stays), func(i int) bool { return stays[i].value > x })
	if i == len(stays) {
		return 1
	}
	return float64(stays[i].below) / float64(len(p.Values))
}

// Mode returns the commonest value, the lowest of them in a tie.
func (p *Pile) Mode() float64 {
	mode, most := math.NaN(), 0
	for stays := p.sorted(); len(stays) > 0; {
		n, draws := tied(stays)
		if draws > most {
			mode, most = stays[0].value, draws
		}
		stays = stays[n:]
	}
	return mode
}

// tied counts the leading stays that share a value, and their draws.
func tied(stays []stay) (n, draws int) {
	for n == 0 || n < len(stays) && stays[n].value == stays[0].value {
		draws += int(stays[n].length)
		n++
	}
	return n, draws
}

func (p *Pile) sort() []stay {
	n := 0
	for i, x := range p.Values {
		if i == 0 || x != p.Values[i-1] {
			n++
		}
	}
	stays := make([]stay, 0, n)
	for i, x := range p.Values {
		if i == 0 || x != p.Values[i-1] {
			stays = append(stays, stay{value: x, start: int32(i)})
		}
		stays[len(stays)-1].length++
	}
	stays = byKey(stays)
	for from, to := 0, 0; from < len(stays); from = to {
		for to++; to < len(stays) && stays[to].key == stays[from].key; {
			to++
		}
		if to-from > 1 {
			slices.SortFunc(stays[from:to], func(a, b stay) int { return cmp.Compare(a.value, b.value) })
		}
	}
	for i := 1; i < len(stays); i++ {
		stays[i].below = stays[i-1].below + stays[i-1].length
	}
	return stays
}

// byKey nearly sorts stays, by two passes of a radix sort on their place between
// the lowest and the highest. Few stays share a key and are left to compare.
func byKey(stays []stay) []stay {
	const digit = 1 << 11
	low, high := math.Inf(1), math.Inf(-1)
	for i := range stays {
		low, high = min(low, stays[i].value), max(high, stays[i].value)
	}
	scale := (digit*digit - 1) / (high - low)
	if len(stays) < 256 || !(scale > 0) || math.IsInf(scale, 0) {
		return stays
	}
	var next [2][digit + 1]int32
	for i := range stays {
		key := uint32((stays[i].value - low) * scale)
		stays[i].key = key
		next[0][key%digit+1]++
		next[1][key/digit+1]++
	}
	spare := make([]stay, len(stays))
	for pass := range next {
		for d := range digit {
			next[pass][d+1] += next[pass][d]
		}
		for _, s := range stays {
			slot := &next[pass][s.key>>(11*pass)%digit]
			spare[*slot] = s
			*slot++
		}
		stays, spare = spare, stays
	}
	return stays
}

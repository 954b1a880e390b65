package stats

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// A diagnosis is the three figures of Vehtari et al. (2021). The tail's costs
// as much as the others together and is often not wanted, so it waits to be asked for.
type diagnosis struct {
	bulk, rhat float64
	tail       func() float64
}

// ESS returns the bulk effective sample size of Vehtari et al. (2021): how many
// independent draws the pile is worth. It is NaN if all draws are equal, or a
// walker has fewer than four.
func (p *Pile) ESS() float64 { return p.diagnosed().bulk }

// TailESS returns what the pile is worth for its 5% and 95% quantiles, whichever
// is less. It is NaN where [Pile.ESS] is.
func (p *Pile) TailESS() float64 { return p.diagnosed().tail() }

// Rhat returns the rank-normalised split R-hat, the greater of those for the
// bulk and the tails. It is NaN where [Pile.ESS] is.
func (p *Pile) Rhat() float64 { return p.diagnosed().rhat }

const tailShare = 0.05

func (p *Pile) diagnose() diagnosis {
	n := p.length()
	if n < 4 || !slices.ContainsFunc(p.Values, func(x float64) bool { return x != p.Values[0] }) {
		return diagnosis{math.NaN(), math.NaN(), math.NaN}
	}
	if p.large() {
		sample := p.thinned()
		d := diagnosis{p.essOf(sample.rankScores()), sample.Rhat(), p.tailESS(sample.Quantile(tailShare), sample.Quantile(1-tailShare))}
		if math.IsNaN(d.rhat) { // the few draws that differ are not in the sample
			d.rhat = 1
		}
		return d
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.sort(p.Values)
	w.series = w.spell(resize(w.series, len(p.Values)))
	at := func(q float64) float64 {
		return quantile(len(w.series), q, func(from, to int) []float64 { return w.series[from:to] })
	}
	d := diagnosis{tail: p.tailESS(at(tailShare), at(1-tailShare))}
	if n%2 == 1 {
		w.sort(slices.Concat(p.halves()...))
		w.series = w.spell(w.series[:(n-1)*p.walkers])
	}
	median := (w.series[len(w.series)/2-1] + w.series[len(w.series)/2]) / 2
	bulk := centre(w.scores(), n/2)
	d.bulk, d.rhat = bulk.ess(), bulk.rhat()
	w.fold(median)
	if tails := centre(w.scores(), n/2).rhat(); tails > d.rhat {
		d.rhat = tails
	}
	return d
}

func (p *Pile) tailESS(low, high float64) func() float64 {
	return sync.OnceValue(func() float64 { return min(p.ShareESS(low), p.ShareESS(high)) })
}

// halves splits each walk in two, leaving out a middle draw.
func (p *Pile) halves() (halves [][]float64) {
	n := p.length()
	for walk := range slices.Chunk(p.Values[:n*p.walkers], n) {
		halves = append(halves, walk[:n/2], walk[n-n/2:])
	}
	return halves
}

// scores sets the series to the normal quantile of each draw's rank among the stays.
func (w *workspace) scores() []float64 {
	if size := 2*len(w.series) + 1; len(w.normalScores) != size {
		w.normalScores = resize(w.normalScores, size)
		clear(w.normalScores)
	}
	for below, stays := 0, w.stays; len(stays) > 0; {
		tied, draws := 1, int(stays[0].length)
		for ; tied < len(stays) && stays[tied].value == stays[0].value; tied++ {
			draws += int(stays[tied].length)
		}
		doubled := 2*below + draws + 1
		if w.normalScores[doubled] == 0 {
			w.normalScores[doubled] = normalScore(doubled, len(w.series))
		}
		for _, s := range stays[:tied] {
			for i := range s.length {
				w.series[s.start+i] = w.normalScores[doubled]
			}
		}
		stays, below = stays[tied:], below+draws
	}
	return w.series
}

// normalScore takes twice a rank among n, counted from 1, since tied draws share the mean of theirs.
func normalScore(doubledRank, n int) float64 {
	return mathext.NormalQuantile((float64(doubledRank)/2 - 0.375) / (float64(n) + 0.25))
}

// MeanESS returns what the pile is worth for its mean: the number of draws if
// all are equal, and NaN if a walker has fewer than four.
func (p *Pile) MeanESS() float64 {
	return p.essOf(func(x float64) float64 { return x - p.Values[0] })
}

// ShareESS is [Pile.MeanESS] for the share of the draws that are at most x.
func (p *Pile) ShareESS(x float64) float64 {
	return p.essOf(func(draw float64) float64 { return float64(one(draw <= x)) })
}

// essOf returns the split ESS for the mean of a function of the draws. A large
// pile is first averaged in batches, which leaves the error of that mean as it is.
func (p *Pile) essOf(f func(float64) float64) float64 {
	if p.length() < 4 {
		return math.NaN()
	}
	batch := 1
	if p.large() {
		batch = min(len(p.Values)/sampleSize, p.length()/4)
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	n := p.length() / 2 / batch
	w.series = resize(w.series, 2*p.walkers*n)
	squares := 0.0
	for h, half := range p.halves() {
		means := w.series[h*n:][:n]
		if batch == 1 {
			for i, x := range half {
				means[i] = f(x)
			}
			continue
		}
		for i := range means {
			sum := 0.0
			for _, x := range half[i*batch:][:batch] {
				x = f(x)
				sum, squares = sum+x, squares+float64(x*x)
			}
			means[i] = sum / float64(batch)
		}
	}
	draws, mean := float64(len(w.series)*batch), Mean(w.series)
	batches := centre(w.series, n)
	switch {
	case batches.pooled == 0:
		return draws
	case batch == 1:
		return batches.ess()
	}
	return batches.ess() * (squares/draws - float64(mean*mean)) / batches.pooled
}

// MCSE returns the Monte Carlo standard error of the mean.
func (p *Pile) MCSE() float64 { return SD(p.Values) / math.Sqrt(p.MeanESS()) }

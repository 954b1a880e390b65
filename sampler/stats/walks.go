package stats

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/wander/wander/sampler/internal/portable"
)

// A walker that mixes needs few lags, and then plain sums beat a transform.
const mostPlainLags = 100

// Autocorrelation returns the correlation of draws 0, 1, ... lags steps apart: each
// walker's own, as ArviZ gives it, averaged. A walker that never moves counts as 1.
// The list stops short where the walks do.
func (p *Pile) Autocorrelation(lags int) []float64 {
	n := p.length()
	correlations := make([]float64, max(0, min(lags+1, n)))
	centred := make([]float64, n)
	for i := 0; i < p.walkers && len(correlations) > 0; i++ {
		copy(centred, p.Values[i*n:])
		still := slices.Min(centred) == slices.Max(centred)
		walk := centre(centred, n)
		covariance := walk.autocovariance
		if lags > mostPlainLags {
			all := walk.autocovariances()
			covariance = func(lag int) float64 { return all[lag] }
		}
		variance := covariance(0)
		for lag := range correlations {
			if still {
				correlations[lag]++
			} else {
				correlations[lag] += covariance(lag) / variance
			}
		}
	}
	for lag := range correlations {
		correlations[lag] /= float64(p.walkers)
	}
	return correlations
}

// walks are stretches of one length, each less its own mean.
type walks struct {
	each           [][]float64
	within, pooled float64 // variances
}

// centre overwrites values.
func centre(values []float64, length int) walks {
	w := walks{each: slices.Collect(slices.Chunk(values, length))}
	means := make([]float64, len(w.each))
	for i, walk := range w.each {
		means[i] = Mean(walk)
		for t := range walk {
			walk[t] -= means[i]
		}
	}
	w.pooled = w.autocovariance(0)
	w.within = w.pooled * float64(length) / float64(length-1)
	if len(means) > 1 {
		w.pooled += covariance(means, means)
	}
	return w
}

func (w walks) rhat() float64 { return math.Sqrt(w.pooled / w.within) }

func (w walks) autocovariance(lag int) float64 {
	sum := 0.0
	for _, walk := range w.each {
		sum += portable.Dot(walk[lag:], walk)
	}
	return sum / float64(len(w.each)*len(w.each[0]))
}

// autocovariances gives every lag at once, through the power spectrum.
func (w walks) autocovariances() []float64 {
	n := len(w.each[0])
	padded := make([]float64, 2<<bits.Len(uint(n-1)))
	fft := fourier.NewFFT(len(padded))
	spectrum, power := make([]complex128, len(padded)/2+1), make([]complex128, len(padded)/2+1)
	scale := float64(len(padded)) * float64(n*len(w.each))
	for _, walk := range w.each {
		copy(padded, walk)
		for i, c := range fft.Coefficients(spectrum, padded) {
			power[i] += complex((real(c)*real(c)+imag(c)*imag(c))/scale, 0)
		}
	}
	return fft.Sequence(padded, power)
}

// ess sums correlations in pairs while they stay positive, never letting a pair
// exceed the one before (Geyer's initial monotone sequence).
func (w walks) ess() float64 {
	var all []float64
	correlation := func(lag int) float64 {
		if lag < mostPlainLags {
			return 1 - (w.within-w.autocovariance(lag))/w.pooled
		}
		if all == nil {
			all = w.autocovariances()
		}
		return 1 - (w.within-all[lag])/w.pooled
	}
	n := len(w.each[0])
	even, odd := 1.0, correlation(1)
	time, ceiling := -1.0, math.Inf(1)
	for lag := 2; lag < n-2 && even+odd > 0; lag += 2 {
		ceiling = min(ceiling, even+odd)
		time += 2 * ceiling
		even, odd = correlation(lag), correlation(lag+1)
	}
	if even > 0 || even+odd >= 0 {
		time += even
	}
	draws := float64(n * len(w.each))
	return draws / max(time, math.Ln10/portable.Log(draws))
}

package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A statistic is a way in which a row may sum up others.
type statistic int

const (
	unnamed statistic = iota
	total
	centre
	spread
	extent
)

// A word is what a label says about its row.
type word struct {
	statistic
	// sure is false where the label may as well name a thing: Max is a pupil and SD a state.
	sure bool
}

var words = func() map[string]word {
	words := map[string]word{}
	for w, list := range map[word]string{
		{total, true}: "total,totals,grand total,subtotal,sub total,sum,all,overall,summe,gesamt,insgesamt,gesamtsumme,gesamtergebnis,zwischensumme," +
			"total général,totaux,sous total,total general,suma,totale,totaal,eindtotaal,totalt,summa,razem,celkem,yhteensä,toplam,összesen,итого,всего,合計,合计,总计,総計,小計,小计,합계",
		{total, false}:  "somme,soma,ensemble,both,combined,alle,ergebnis,σ",
		{centre, true}:  "mean,average,avg,median,mittelwert,durchschnitt,durchschnittswert,moyenne,médiane,promedio,mediana,média,gemiddelde,среднее,平均",
		{centre, false}: "media,mittel,schnitt,ø",
		{spread, true}: "std,stdev,std dev,st dev,standard deviation,standard error,variance,standardabweichung,varianz,écart type,desviación estándar," +
			"iqr,interquartile range,lower quartile,upper quartile,1st qu,3rd qu,25th percentile,75th percentile",
		{spread, false}: "sd,s d,se,sem,var",
		{extent, false}: "min,max,minimum,maximum,range,count,n,anzahl",
	} {
		for name := range strings.SplitSeq(list, ",") {
			words[name] = w
		}
	}
	return words
}()

// wordOf reads a label. One that only holds such a word, as "Total sales" and "Mean Girls" do, is not sure,
// unless it ends in one as "Class average" does.
func wordOf(label string) (w word) {
	parts := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, part := range parts {
		if held := words[part]; w.statistic == unnamed && held.sure {
			w = word{held.statistic, i == len(parts)-1 && slices.Contains([]string{"total", "mean", "median", "average"}, part)}
		}
	}
	return cmp.Or(words[strings.Join(parts, " ")], w)
}

// of returns the values that the statistic may take. A row with no label may be any usual one.
func (s statistic) of(xs []float64) []float64 {
	n := float64(len(xs))
	switch mean, sd := stat.MeanStdDev(xs, nil); s {
	case total:
		return []float64{floats.Sum(xs)}
	case centre:
		xs = slices.Sorted(slices.Values(xs))
		return []float64{mean, (xs[(len(xs)-1)/2] + xs[len(xs)/2]) / 2}
	case spread:
		return []float64{sd, sd * math.Sqrt((n-1)/n), sd * sd, sd * sd * (n - 1) / n, sd / math.Sqrt(n)}
	case extent:
		return []float64{floats.Min(xs), floats.Max(xs), floats.Max(xs) - floats.Min(xs), n}
	default:
		return []float64{floats.Sum(xs), mean, sd}
	}
}

// chance returns how likely a row of data would be to come as near to the statistic
// of xs as x does, to a step: 1 if it is not near. Slack is the share by which it may miss.
func (s statistic) chance(x float64, xs []float64, step, slack float64) float64 {
	idle := func(x float64) bool { return math.IsNaN(x) || x == 0 && s == total && slack == 0 }
	if slices.ContainsFunc(xs, idle) {
		xs = slices.DeleteFunc(slices.Clone(xs), idle)
	}
	if len(xs) < 2 || s != total && floats.Min(xs) == floats.Max(xs) && (x == xs[0] || x == 0) {
		return 1
	}
	if slack == 0 && (x == 0 || slices.Contains(xs, x)) { // with no label, a value that data often take says nothing
		return 1
	}
	for _, want := range s.of(xs) {
		tolerance := math.Abs(want) * max(slack, 1e-9)
		if s != total {
			tolerance = max(tolerance, step/2*(1+1e-9))
		} else if step < 1 && (len(xs) > 2 || slack > 0) { // each term was rounded
			tolerance = max(tolerance, min(1.2*step, 2*rounding*want))
		}
		if !(math.Abs(x-want) <= tolerance) {
			continue
		}
		low, high, n := floats.Min(xs), floats.Max(xs), float64(len(xs))
		switch width := max(step, 2*math.Abs(x-want)); {
		case s == extent:
			return 0.5 // ties are common
		case s <= total && x > high && low >= 0:
			return min(0.5, width/x*n/math.Exp2(n)) // as for exponential data, which makes it likelier than most
		case step < 1 && resolution(xs) > 9*step:
			return min(0.5, width/(high-low)) / 1e4 // the data have fewer digits
		default:
			return min(0.5, width/(high-low))
		}
	}
	return 1
}

// resolution returns the greatest power of ten of which the first of xs are all multiples.
func resolution(xs []float64) float64 {
	power := 6
	for _, x := range xs[:min(len(xs), sampleSize)] {
		for power > -12 && math.Abs(math.Remainder(x, math.Pow10(power))) > 1e-12*math.Abs(x) {
			power--
		}
	}
	return math.Pow10(power)
}

// lastDigit returns the worth of the last decimal of x: 0.01 for 83.33.
func lastDigit(x float64) float64 {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return math.Pow10(-len(decimals))
}

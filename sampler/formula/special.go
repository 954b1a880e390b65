package formula

import "github.com/wander/wander/sampler/internal/portable"

// The operations of mixtures and of the distributions' tails.
var _ = define(
	operation{name: "log_sum_exp", binary: portable.LogSumExp, slopes: []string{"exp(a - y)", "1 - exp(a - y)"}},
	operation{name: "log_diff_exp", binary: portable.LogDiffExp, slopes: []string{"exp(a - y)", "-exp(b - y)"}},
	operation{name: "atan", unary: portable.Atan, slopes: []string{"1 / (1 + a * a)"}},
	operation{name: "log_gamma_p", binary: logGammaP, slopes: []string{byShape("log_gamma_p(a", ", b)", "a"), gammaSlope}},
	operation{name: "log_gamma_q", binary: logGammaQ, slopes: []string{byShape("log_gamma_q(a", ", b)", "a"), "-" + gammaSlope}},
	operation{name: "log_beta_i", ternary: portable.LogBetaI, slopes: []string{
		byShape("log_beta_i(a", ", b, c)", "a"), byShape("log_beta_i(a, b", ", c)", "b"),
		"exp(xlogy(a - 1, c) + xlogy(b - 1, 1 - c) + lgamma(a + b) - lgamma(a) - lgamma(b) - y)",
	}},
	operation{name: "log_beta_binomial_p", kernel: betaBinomialKernel, slopes: []string{
		"0", "0", byShape("log_beta_binomial_p(a, b, c", ", d)", "c"), byShape("log_beta_binomial_p(a, b, c, d", ")", "d"),
	}},
)

func betaBinomialKernel(dst []float64, args [][]float64) func() {
	return func() {
		for i := range dst {
			arg := func(k int) float64 { return args[k][i&mask(args[k])] }
			dst[i] = portable.LogBetaBinomialP(arg(0), arg(1), arg(2), arg(3))
		}
	}
}

const gammaSlope = "exp(xlogy(a - 1, b) - b - lgamma(a) - y)"

// byShape is a central difference, since the derivative by a shape has no closed form.
// The call is cut in two just after that shape.
func byShape(before, after, shape string) string {
	return "(" + before + " * 1.00001" + after + " - " + before + " * 0.99999" + after + ") / (0.00002 * " + shape + ")"
}

func logGammaP(a, x float64) float64 {
	lower, _ := portable.LogGammaTails(a, x)
	return lower
}

func logGammaQ(a, x float64) float64 {
	_, upper := portable.LogGammaTails(a, x)
	return upper
}

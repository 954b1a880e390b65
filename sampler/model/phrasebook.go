package model

import (
	"strings"

	"github.com/wander/wander/sampler/dist"
	"github.com/wander/wander/sampler/formula"
	"github.com/wander/wander/sampler/internal/portable"
)

// A phrasebook gives another tool's distributions, each with wander's way to write
// it. A name may have several forms; "=" gives an argument's default.
type phrasebook struct {
	tool    string
	entries [][2]string
}

var phrasebooks = []phrasebook{{"BUGS and JAGS", [][2]string{
	{"dnorm(mean, precision)", "normal(mean, 1 / sqrt(precision))"},
	{"dlnorm(mu, precision)", "lognormal(mu, 1 / sqrt(precision))"},
	{"dt(mean, precision, df)", "student_t(df, mean, 1 / sqrt(precision))"},
	{"ddexp(mean, rate)", "double_exponential(mean, 1 / rate)"},
	{"dlogis(mean, rate)", "logistic(mean, 1 / rate)"},
	{"dweib(shape, rate)", "weibull(shape, rate^(-1 / shape))"},
	{"dchisqr(df)", "gamma(df / 2, 0.5)"},
	{"dgamma(shape, rate)", "gamma(shape, rate)"},
	{"dexp(rate)", "exponential(rate)"},
	{"dunif(lo, hi)", "uniform(lo, hi)"},
	{"dbeta(a, b)", "beta(a, b)"},
	{"dflat()", "flat()"},
	{"dbern(p)", "bernoulli(p)"},
	{"dbin(p, n)", "binomial(n, p)"},
	{"dpois(rate)", "poisson(rate)"},
	{"dnegbin(p, r)", "neg_binomial_2(r * (1 - p) / p, r)"},
	{"dbetabin(a, b, n)", "beta_binomial(n, a, b)"},
	{"dcat(weights)", "categorical(weights)"},
}}, {"R", [][2]string{
	{"dnorm(mean, sd)", "normal(mean, sd)"},
	{"dcauchy(location, scale)", "cauchy(location, scale)"},
	{"dbinom(size, prob)", "binomial(size, prob)"},
}}, {"Stan", [][2]string{
	{"chi_square(df)", "gamma(df / 2, 0.5)"},
	{"inv_chi_square(df)", "inv_gamma(df / 2, 0.5)"},
	{"scaled_inv_chi_square(df, s)", "inv_gamma(df / 2, df * s^2 / 2)"},
	{"neg_binomial(a, b)", "neg_binomial_2(a / b, a)"},
	{"neg_binomial_2_log(log_mean, phi)", "neg_binomial_2(exp(log_mean), phi)"},
	{"beta_proportion(mean, kappa)", "beta(mean * kappa, (1 - mean) * kappa)"},
	{"discrete_range(lo, hi)", "discrete_uniform(lo, hi)"},
	{"categorical_logit(log_weights)", "categorical(exp(log_weights))"},
}}, {"PyMC", [][2]string{
	{"Normal(mu=0, sigma=1)", "normal(mu, sigma)"},
	{"Normal(mu=0, sd)", "normal(mu, sd)"},
	{"Normal(mu=0, tau)", "normal(mu, 1 / sqrt(tau))"},
	{"TruncatedNormal(mu=0, sigma=1, lower, upper)", "normal(mu, sigma)"},
	{"HalfNormal(sigma=1)", "half_normal(sigma)"},
	{"HalfNormal(sd)", "half_normal(sd)"},
	{"HalfNormal(tau)", "half_normal(1 / sqrt(tau))"},
	{"StudentT(nu, mu=0, sigma=1)", "student_t(nu, mu, sigma)"},
	{"StudentT(nu, mu=0, lam)", "student_t(nu, mu, 1 / sqrt(lam))"},
	{"HalfStudentT(nu, sigma=1, lower=0)", "student_t(nu, 0, sigma)"},
	{"Cauchy(alpha, beta)", "cauchy(alpha, beta)"},
	{"HalfCauchy(beta)", "half_cauchy(beta)"},
	{"Laplace(mu, b)", "double_exponential(mu, b)"},
	{"Logistic(mu=0, s=1)", "logistic(mu, s)"},
	{"LogNormal(mu=0, sigma=1)", "lognormal(mu, sigma)"},
	{"LogNormal(mu=0, tau)", "lognormal(mu, 1 / sqrt(tau))"},
	{"Exponential(lam=1)", "exponential(lam)"},
	{"Exponential(scale)", "exponential(1 / scale)"},
	{"Gamma(alpha, beta)", "gamma(alpha, beta)"},
	{"Gamma(mu, sigma)", "gamma((mu / sigma)^2, mu / sigma^2)"},
	{"InverseGamma(alpha, beta=1)", "inv_gamma(alpha, beta)"},
	{"Weibull(alpha, beta)", "weibull(alpha, beta)"},
	{"Uniform(lower=0, upper=1)", "uniform(lower, upper)"},
	{"Beta(alpha, beta)", "beta(alpha, beta)"},
	{"Beta(mu, nu)", "beta(mu * nu, (1 - mu) * nu)"},
	{"Flat()", "flat()"},
	{"HalfFlat()", "half_flat()"},
	{"Bernoulli(p)", "bernoulli(p)"},
	{"Bernoulli(logit_p)", "bernoulli_logit(logit_p)"},
	{"Binomial(n, p)", "binomial(n, p)"},
	{"Binomial(n, logit_p)", "binomial_logit(n, logit_p)"},
	{"BetaBinomial(alpha, beta, n)", "beta_binomial(n, alpha, beta)"},
	{"Poisson(mu)", "poisson(mu)"},
	{"NegativeBinomial(mu, alpha)", "neg_binomial_2(mu, alpha)"},
	{"NegativeBinomial(p, n)", "neg_binomial_2(n * (1 - p) / p, n)"},
	{"DiscreteUniform(lower, upper)", "discrete_uniform(lower, upper)"},
}}}

// otherFunctions are those of the other tools that wander writes differently.
var otherFunctions = map[string]string{
	"ilogit": "inv_logit(a)", "invlogit": "inv_logit(a)", "sigmoid": "inv_logit(a)", "expit": "inv_logit(a)", "plogis": "inv_logit(a)",
	"phi": "Phi(a)", "pnorm": "Phi(a)", "invprobit": "Phi(a)", "square": "a^2", "inv": "1 / a", "inv_sqrt": "1 / sqrt(a)", "fabs": "abs(a)", "loggam": "lgamma(a)", "step": "a >= 0", "to_vector": "a",
	"fmin": "min(a, b)", "fmax": "max(a, b)", "equals": "a == b",
	"ifelse": "a ? b : c", "switch": "a ? b : c", "where": "a ? b : c",
}

// A phrase is a call of a distribution, with some arguments by name.
type phrase struct {
	name       string
	positional []string
	named      map[string]string
}

func readPhrase(text string) (p phrase, ok bool) {
	head, items, ok := span{text: text}.bracketed("()")
	p = phrase{name: head.text, named: map[string]string{}}
	for _, item := range items {
		if _, sign := scan(item.text); sign >= 0 {
			p.named[strings.TrimSpace(item.text[:sign])] = item.text[sign+1:]
		} else if item.text != "" {
			p.positional = append(p.positional, item.text)
		}
	}
	return p, ok
}

// inWander returns a phrase as wander writes it, and why, or "" if no form fits.
func (p phrase) inWander() (law, reason string) {
	if family := dist.Find(p.name); family != nil {
		if law = p.fill(family.Usage(), family.Usage()); len(p.named) == 0 {
			return "", ""
		} else if law != "" {
			return law, "arguments go by position, not by name"
		}
	}
	for _, book := range phrasebooks {
		for _, entry := range book.entries {
			if law = p.fill(entry[0], entry[1]); law != "" {
				return law, "what is " + entry[0] + " in " + book.tool + " is " + entry[1] + " here"
			}
		}
	}
	return "", ""
}

// fill puts the arguments into wander's form, if they fit the other one.
func (p phrase) fill(form, ours string) string {
	head, params, _ := span{text: form}.bracketed("()")
	if Key(strings.ReplaceAll(p.name, "_", "")) != Key(strings.ReplaceAll(head.text, "_", "")) {
		return ""
	}
	args, used := map[string]*formula.Node{}, 0
	for i, param := range params {
		name, text, _ := strings.Cut(param.text, "=")
		if given, named := p.named[name]; named {
			text, used = given, used+1
		} else if i < len(p.positional) {
			text, used = p.positional[i], used+1
		}
		if n, err := formula.Parse(text, 0); err == nil {
			args[name] = ourFunctions(n)
		}
	}
	law := formula.Tree(ours)
	for name := range names(law) {
		if args[name] == nil {
			return ""
		}
	}
	if used != len(p.positional)+len(p.named) {
		return ""
	}
	filled := dist.Fill(law, args, 0)
	for i, arg := range filled.Args {
		if law.Args[i].Kind != formula.Name {
			filled.Args[i] = workedOut(arg)
		}
	}
	if _, isBound := names(law)["lower"]; isBound || args["lower"] == nil && args["upper"] == nil {
		return filled.String()
	}
	return filled.String() + " T[" + textOf(args["lower"]) + ", " + textOf(args["upper"]) + "]"
}

func textOf(n *formula.Node) string {
	if n == nil {
		return ""
	}
	return n.String()
}

// workedOut replaces plain arithmetic by its result, so that a precision of 0.0001 becomes an sd of 100.
func workedOut(n *formula.Node) *formula.Node {
	for part := range n.All() {
		if elementwise, err := formula.Elementwise(part); part.Kind != formula.Number && (part.Kind != formula.Call || !elementwise || err != nil) {
			return n
		}
	}
	x := new(formula.Program).ExpandTree(n, nil).Known()[0]
	rounded, err := formula.Parse(formula.Roughly(x, 5), 0)
	if err != nil || portable.NotFinite(x) {
		return n
	}
	return rounded
}

// ourFunctions rewrites the calls of [otherFunctions].
func ourFunctions(root *formula.Node) *formula.Node {
	return root.Rewrite(func(n *formula.Node) *formula.Node {
		ours, other := otherFunctions[n.Name]
		if !other || n.Kind != formula.Call || len(n.Args) != len(names(formula.Tree(ours))) {
			return n
		}
		return dist.Fill(formula.Tree(ours), dist.ByName([]string{"a", "b", "c"}[:len(n.Args)], n.Args), 0)
	})
}

package dist

import (
	"slices"
	"strings"

	"github.com/wander/wander/sampler/formula"
)

// Function finds one of Stan's functions of a distribution, such as normal_lcdf. It returns
// the distribution, and the function as a formula of x and the parameters; or nil.
// That is not a number where a parameter is out of range.
func Function(name string) (f *Family, tree *formula.Node) {
	at := strings.LastIndex(name, "_")
	named := Find(name[:max(at, 0)])
	if named == nil || named.Lists != nil {
		return nil, nil
	}
	f, means := named, formula.Tree(named.Usage())
	if named.Means != "" {
		means = formula.Tree(named.Means)
		f = Find(means.Name)
	}
	src := f.function(name[at+1:])
	if src == "" {
		return nil, nil
	}
	var rules []string
	for _, rule := range slices.DeleteFunc(slices.Clone(f.Rules), Rule.OnValue) {
		rules = append(rules, "("+rule.Holds+")")
	}
	return named, Fill(formula.Tree(strings.Join(rules, " and ")+" ? ("+src+") : log(-1)"), ByName(f.Params, means.Args), 0)
}

func (f *Family) function(suffix string) string {
	if !f.Proper() {
		return ""
	}
	x, density := "x", "lpdf"
	if f.Whole {
		x, density = "floor(x)", "lpmf"
	}
	switch below, above := f.Tails(x); {
	case suffix == density && f.support() != "":
		return f.support() + " ? (" + f.LogHeight + ") : " + never
	case suffix == density:
		return f.LogHeight
	case suffix == "cdf":
		return "exp" + below
	case suffix == "lcdf":
		return below
	case suffix == "lccdf":
		return above
	}
	return ""
}

// Functions lists the names that [Function] finds and that begin as the given one does.
func Functions(like string) (names []string) {
	stem := like[:strings.LastIndex(like, "_")+1]
	for _, suffix := range []string{"lpdf", "lpmf", "cdf", "lcdf", "lccdf"} {
		if f, _ := Function(stem + suffix); f != nil {
			names = append(names, stem+suffix)
		}
	}
	return names
}

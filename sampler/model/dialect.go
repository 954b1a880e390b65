package model

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/sampler/formula"
)

// translate finds the lines of a model that are in the language of BUGS, JAGS, Stan
// or PyMC, and gives wander's for each. It sees only models that did not compile,
// so it can turn no sound one away. It returns nil if it finds none.
func translate(code string, data Data) error {
	const longest = 10_000 // bytes, since each line searches all the others
	if len(code) > longest {
		return nil
	}
	t := &translator{data: data, code: code, patterns: map[string]*regexp.Regexp{}, groups: map[string]bool{}, bounds: map[string]string{}}
	var faults []error
	offset := 0
	for text := range strings.Lines(code) {
		line, _ := scan(text)
		s := span{line, offset}.trimmed()
		offset += len(text)
		t.reasons = nil
		if remedy := t.line(s.text); t.reasons != nil {
			faults = append(faults, fault.At(s.at, "%s", strings.Join(t.reasons, "; ")).Try("%s", remedy))
		}
	}
	return errors.Join(faults...)
}

type translator struct {
	data     Data
	code     string
	patterns map[string]*regexp.Regexp // compiled when needed, which is seldom
	block    string                    // the last one opened
	bounds   map[string]string         // of declared unknowns, as truncations
	groups   map[string]bool           // the unknowns that were declared as vectors
	reasons  []string                  // why the present line must change
}

const anyName = `[\pL_][\pL\d_.]*`

func (t *translator) pattern(src string) *regexp.Regexp {
	if t.patterns[src] == nil {
		t.patterns[src] = regexp.MustCompile(src)
	}
	return t.patterns[src]
}

func (t *translator) because(reason string) {
	if !slices.Contains(t.reasons, reason) {
		t.reasons = append(t.reasons, reason)
	}
}

// replace rewrites each match of a pattern, and notes why if there is one.
func (t *translator) replace(text, pattern, with, reason string) string {
	changed := t.pattern(pattern).ReplaceAllString(text, with)
	if changed != text {
		t.because(reason)
	}
	return changed
}

// line returns what to do with one line.
func (t *translator) line(text string) string {
	text = t.replace(text, `\s*//.*`, "", "a comment starts with #")
	if block := t.pattern(`^(?:(?:transformed |generated )?(?:model|data|parameters|quantities|functions)\s*(?:\{|$)|with .*Model\(.*:$|import .*)`).FindString(text); block != "" {
		t.block, text = block, text[len(block):]
		t.because("a model has no blocks, and its lines come in any order")
	}
	text = t.replace(text, `^for\s*(\((?:[^()]|\([^()]*\))*\)\s*\{?|\w+ in .*:$)`, "", "a model has no loops: a line holds for every row at once")
	if t.reasons != nil && strings.Count(text, "}") > strings.Count(text, "{") {
		text = strings.TrimRight(text, "} ")
	}
	var lines []string
	for _, statement := range (span{text: text}).split(';') {
		if line := t.statement(t.declaration(statement.text)); line != "" && line != "}" {
			lines = append(lines, line)
		}
	}
	if len(lines) > 1 {
		t.because("each statement has a line of its own")
	}
	switch {
	case lines != nil:
		return "write " + strings.Join(lines, "\n")
	case strings.HasSuffix(t.block, "{") || strings.Contains(t.code, "}"):
		return "delete this line, and any } that ends it"
	}
	return "delete this line"
}

// declaration returns what is left of a Stan declaration, or any other text as it is.
func (t *translator) declaration(text string) string {
	match := t.pattern(`^(array\s*\[.*?\]\s*)?(?:real|int|vector|row_vector)\s*(<.*?>)?\s*(\[.*?\])?\s+(` + anyName + `)\s*(\[.*?\])?\s*(=.*)?$`).FindStringSubmatch(text)
	if match == nil {
		return text
	}
	name, bounds := match[4], map[string]string{}
	for _, bound := range t.pattern(`(lower|upper)\s*=\s*([^,>]+)`).FindAllStringSubmatch(match[2], -1) {
		bounds[bound[1]] = strings.TrimSpace(bound[2])
	}
	_, isData := t.data.Find(name)
	t.groups[name] = !isData && match[1]+match[3]+match[5] != ""
	truncation := ""
	if len(bounds) > 0 {
		truncation = " T[" + bounds["lower"] + ", " + bounds["upper"] + "]"
	}
	switch t.because("names have no types, and are not declared apart"); {
	case match[6] != "":
		return name + " " + match[6]
	case isData || strings.HasPrefix(t.block, "data") || t.has(name, `(=|<-)`):
		return ""
	case t.has(name, "~"):
		t.bounds[name] = truncation
		return ""
	}
	if t.because("every unknown needs a prior"); truncation == " T[0, ]" {
		return name + " ~ half_flat()"
	}
	return name + " ~ flat()" + truncation
}

// has reports whether some line has a name, perhaps indexed or in a link function, before a sign.
func (t *translator) has(name, sign string) bool {
	return t.pattern(`(?m)(^|[\s;{(])` + regexp.QuoteMeta(name) + `(\[[^\]]*\])?\)?\s*` + sign + `[^=]`).MatchString(t.code)
}

// columnOf returns the column that picks the members of a group, as in alpha[county[i]].
func (t *translator) columnOf(name string) string {
	for _, match := range t.pattern(`\b`+regexp.QuoteMeta(name)+`\[(`+anyName+`)[\[\]]`).FindAllStringSubmatch(t.code, -1) {
		if c, isData := t.data.Find(match[1]); isData && !c.Scalar {
			return match[1]
		}
	}
	return "row"
}

// statement rewrites one statement, and notes each reason.
func (t *translator) statement(text string) string {
	text = t.python(text)
	if _, sign := scan(text); sign < 0 {
		text = t.replace(text, `^(.*?)\s*<-\s*`, "$1 = ", "= defines a quantity, not <-")
	}
	text = t.replace(text, `^target\s*\+=\s*(\w+)_lu?p[dm]f\(\s*([^|]+?)\s*\|\s*((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)$`, "$2 ~ $1($3)", "a distribution follows ~, constants and all")
	text = t.replace(text, `\s\.([*/^])`, " $1", "arithmetic is element by element already")
	for dotted := ""; dotted != text; {
		dotted, text = text, t.replace(text, `^([^"']*[\pL_][\pL\d_]*)\.([\pL\d])`, "${1}_$2", "a name has no dots")
	}
	text = t.indices(text)
	text = t.replace(text, `^logit\(\s*([^()=~]+?)\s*\)\s*=\s*([^=].*)`, "$1 = inv_logit($2)", "only a name stands before =")
	text = t.replace(text, `^probit\(\s*([^()=~]+?)\s*\)\s*=\s*([^=].*)`, "$1 = Phi($2)", "only a name stands before =")
	text = t.replace(text, `^log\(\s*([^()=~]+?)\s*\)\s*=\s*([^=].*)`, "$1 = exp($2)", "only a name stands before =")
	_, sign := scan(text)
	if sign < 0 {
		return text
	}
	left, right := text[:sign+1]+" ", strings.TrimSpace(text[sign+1:])
	if text[sign] == '~' {
		name := strings.TrimSpace(text[:sign])
		if t.groups[name] {
			t.because("a group names the column that picks its members")
			left = name + "[" + t.columnOf(name) + "] ~ "
		}
		return left + t.bounded(t.law(right), t.bounds[name])
	}
	if match := t.pattern(`^(\w+)_rng\(`).FindStringSubmatch(right); match != nil {
		t.because("simulate() draws an observation afresh")
		return left + "simulate(" + t.observed(match[1]) + ")"
	}
	return left + t.functions(right)
}

// observed returns the left side of an observation: one with the given distribution, if there is one.
func (t *translator) observed(family string) string {
	found, code := "…", t.pattern(`\w+_lu?p[dm]f\(`).ReplaceAllString(t.code, ";") // so that its y starts a statement
	for _, match := range t.pattern(`(?m)(?:^|[;{]|\)\s+)\s*((\w*\(\s*)?(`+anyName+`)[^~|;{#\n]*?)\s*(?:~\s*(\w*)|\|)`).FindAllStringSubmatch(code, -1) {
		left := match[3]
		if match[2] != "" { // a formula of it
			left = match[1]
		}
		if _, isData := t.data.Find(match[3]); isData && strings.HasPrefix(match[4], family) {
			return left
		} else if isData && found == "…" {
			found = left
		}
	}
	return found
}

func (t *translator) functions(text string) string {
	n, err := formula.Parse(text, 0)
	if err != nil || ourFunctions(n).String() == n.String() {
		return text
	}
	t.because("a function here has another name in wander")
	return ourFunctions(n).String()
}

// law rewrites what follows a ~.
func (t *translator) law(text string) string {
	text = t.replace(text, `\)\s*[TI]\(\s*([^,()]*?)\s*,\s*([^,()]*?)\s*\)$`, ") T[$1, $2]", "a truncation has square brackets")
	call, truncation := text, ""
	if at := strings.LastIndex(text, " T["); at >= 0 {
		call, truncation = text[:at], text[at:]
	}
	p, ok := readPhrase(call)
	if p.name == "dbinom" && len(p.positional) == 2 && t.has(strings.Split(p.positional[0], "[")[0], "(~|=|<-)") {
		p.name = "dbin" // JAGS knows it by R's name too, in its own order
	}
	if law, reason := p.inWander(); ok && law != "" {
		t.because(reason)
		return law + truncation
	}
	return t.functions(call) + truncation
}

// bounded moves the bounds of a declaration to the prior, unless that has them already.
func (t *translator) bounded(law, truncation string) string {
	w, err := parseLaw(span{text: law}, 0)
	if err != nil || truncation == "" || w.Lower != nil || w.Upper != nil || truncation == " T["+w.Family.Low+", "+w.Family.High+"]" {
		return law
	}
	t.because("bounds go on the prior")
	return law + truncation
}

// python rewrites mu = pm.Normal("mu", ...) as mu ~ Normal(...).
func (t *translator) python(text string) string {
	text = t.replace(text, `\b(?:pm\.math|np|jnp|pt|math)\.(\w+\()`, "$1", "functions need no module")
	match := t.pattern(`^(?:(\w+)\s*=\s*)?(?:pm|pymc|pymc3)\.(\w+)\((.*)\)$`).FindStringSubmatch(text)
	if match == nil {
		return text
	}
	items := span{text: match[3]}.split(',')
	name, index := cmp.Or(match[1], strings.Trim(items[0].text, `"'`)), ""
	var args []string
	for _, item := range items[1:] {
		switch key, value, _ := strings.Cut(item.text, "="); strings.TrimSpace(key) {
		case "observed":
			name = t.pattern(`^\w+(?:\[["'](\w+)["']\]|\.(\w+))(?:\.values)?$`).ReplaceAllString(strings.TrimSpace(value), "$1$2")
		case "shape", "dims", "size":
			index = "[" + t.columnOf(name) + "]"
		case "initval", "testval":
		default:
			args = append(args, item.text)
		}
	}
	if _, isData := t.data.Find(name); isData {
		index = ""
	}
	switch t.because("a name is given once, on the left"); match[2] {
	case "Deterministic":
		return name + " = " + strings.Join(args, ", ")
	case "Potential":
		return "target += " + strings.Join(args, ", ")
	case "sample":
		t.reasons = []string{"chains are declared beside the model, under chains:"}
		return ""
	}
	return name + index + " ~ " + match[2] + "(" + strings.Join(args, ", ") + ")"
}

// indices takes the counters of loops out: y[i] is y, and theta[j] is theta[column].
func (t *translator) indices(text string) string {
	indexed := t.pattern(`(` + anyName + `)\[\s*(\pL?)\s*\]`)
	return indexed.ReplaceAllStringFunc(text, func(whole string) string {
		match := indexed.FindStringSubmatch(whole)
		name, counter := match[1], match[2]
		_, counterIsData := t.data.Find(counter)
		looped := t.pattern(`\bfor\s*\(?\s*` + counter + `\s+in\b`).MatchString(t.code)
		if name == "T" || counter != "" && !looped && (counterIsData || !strings.Contains("ijknt", counter) || t.has(counter, "(~|=)")) {
			return whole
		}
		t.because("a name stands for all its rows, with no counter")
		typed := strings.ReplaceAll(name, "_", ".") // it may have lost its dots
		column := t.columnOf(name)
		if column == "row" {
			column = t.columnOf(typed)
		}
		if _, isData := t.data.Find(name); isData || counter == "" || column == "row" && !t.has(name, "~") && !t.has(typed, "~") {
			return name
		}
		return name + "[" + strings.ReplaceAll(column, ".", "_") + "]"
	})
}

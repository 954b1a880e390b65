package content

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/once"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/internal/seq"
)

// Declared is the models, chains and named expressions that a page can use,
// its own and those it includes.
type Declared struct {
	Models map[string]*Model
	Chains map[string]*Chain
	Lets   map[string]diag.Text
	// Err is set when a file of declarations could not be read. Any name may
	// then be missing, so no expression is worth evaluating.
	Err error
}

// A loader reads a site's files, each shared one once.
type loader struct {
	folder *source.Folder
	texts  once.Map
}

// named reads the file that a path in another file names.
func (l *loader) named(name diag.Text, limit int64) (*diag.File, error) {
	to := strings.ReplaceAll(name.Value, `\`, "/")
	from := path.Dir(name.File.Path)
	if path.IsAbs(to) {
		from = Dir
	}
	to = path.Join(from, to)
	file, err := once.Do(&l.texts, to, func() (*diag.File, error) { return l.folder.Text(to, limit) })
	return file, name.Here(err)
}

// A declarer gathers one page's declarations.
type declarer struct {
	yamltree.Reader
	*loader
	into     *Declared
	names    map[string]diag.Pos
	included map[string]bool
}

func (l *loader) declarer(into *Declared, page string) *declarer {
	*into = Declared{Models: map[string]*Model{}, Chains: map[string]*Chain{}, Lets: map[string]diag.Text{}}
	return &declarer{loader: l, into: into, names: map[string]diag.Pos{}, included: map[string]bool{page: true}}
}

func (d *declarer) fields() map[string]func(yamltree.Node) {
	each := func(declare func(yamltree.Node)) func(yamltree.Node) {
		return func(n yamltree.Node) {
			if _, isCount := yamltree.ParseNumber(n.Value); isCount && n.Key.Value == "chains" {
				d.Fail(n.Errorf("chains holds each chain by its name, and a chain's walks are its walkers").
					Try("write chains: {fit: {model: NAME, seed: 1, walkers: %s}}", n.Value))
				return
			}
			for _, entry := range d.Entries(n) {
				if d.claim(entry.Key) {
					declare(entry)
				}
			}
		}
	}
	return map[string]func(yamltree.Node){
		"models": each(func(n yamltree.Node) { d.into.Models[n.Key.Value] = d.model(n) }),
		"chains": each(func(n yamltree.Node) { d.into.Chains[n.Key.Value] = d.chain(n) }),
		"let":    each(func(n yamltree.Node) { d.into.Lets[n.Key.Value] = d.expression(n) }),
		"include": func(n yamltree.Node) {
			for _, name := range d.Texts(n) {
				d.include(name)
			}
		},
	}
}

// claim gives a name to one declaration: models, chains and lets share one set of names.
func (d *declarer) claim(name diag.Text) bool {
	if first, taken := d.names[name.Value]; taken {
		d.Fail(name.Errorf("the name %q is already used, at %s:%d", name.Value, first.File.Path, first.Line()).Try("rename one of them"))
		return false
	}
	if !identifier.MatchString(name.Value) {
		d.Fail(name.Errorf("an expression could not use the name %q", name.Value).Try("use letters, digits and _, starting with a letter"))
	}
	d.names[name.Value] = name.Pos
	return true
}

// expression reads a let. YAML takes [1, 2] for a list of its own, so it is put back together.
func (d *declarer) expression(n yamltree.Node) diag.Text {
	if n.Kind != yamltree.List {
		return d.Text(n)
	}
	d.checkCommas(n)
	items := seq.Map(d.Texts(n), func(item diag.Text) string { return item.Value })
	return diag.Text{Pos: n.Pos, Value: "[" + strings.Join(items, ", ") + "]"}
}

func (d *declarer) include(name diag.Text) {
	file, err := d.named(name, source.MaxPage)
	if err == nil && d.included[file.Path] {
		return
	}
	var root yamltree.Node
	if err == nil {
		d.included[file.Path] = true
		root, err = yamltree.Parse(diag.Text{Pos: file.At(0), Value: file.Text})
	}
	if err != nil {
		d.into.Err = err
		d.Fail(err)
		return
	}
	d.Fields(root, d.fields())
}

// resolve completes each chain, once every name is known.
func (d *declarer) resolve() {
	if d.into.Err != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(d.into.Chains)) {
		d.complete(d.into.Chains[name])
	}
}

package content

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/numfmt"
	"github.com/wander/wander/generator/internal/source"
	"github.com/wander/wander/generator/internal/yamltree"
	"github.com/wander/wander/sampler/model"
)

// A Model is a model as declared, not yet compiled.
type Model struct {
	Code diag.Text
	// The data is either a CSV file or written in place.
	CSV  *diag.File
	Data model.Data
	// Where is the condition on the rows to keep. It is empty if all are.
	Where diag.Text
	Show  []Show
	// Err is set when part of the declaration could not be read.
	Err error
}

// Locate places the faults of compiling the model, each in its code or its where.
func (m *Model) Locate(err error) error {
	return diag.Locate(err, func(f *fault.Fault) diag.Pos {
		if slices.Equal(f.Key, []string{"where"}) {
			return m.Where.At(f.Offset)
		}
		return m.Code.At(f.Offset)
	})
}

// A Show says how one quantity is labelled and printed.
type Show struct {
	Name   diag.Text
	Label  string
	Format numfmt.Format
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func (d *declarer) model(n yamltree.Node) *Model {
	m := &Model{}
	m.Err = d.Checked(func() {
		d.Fields(n, map[string]func(yamltree.Node){
			"code":  func(n yamltree.Node) { m.Code = d.Text(n) },
			"where": func(n yamltree.Node) { m.Where = d.Text(n) },
			"data": func(n yamltree.Node) {
				if n.Kind == yamltree.Scalar {
					var err error
					m.CSV, err = d.named(n.Text, source.MaxData)
					d.Fail(err)
					return
				}
				for _, entry := range d.Entries(n) {
					m.Data = append(m.Data, d.column(entry))
				}
			},
			"show": func(n yamltree.Node) {
				for _, entry := range d.Entries(n) {
					m.Show = append(m.Show, d.show(entry))
				}
			},
		})
		if strings.TrimSpace(m.Code.Value) == "" {
			d.Fail(n.Key.Errorf("model %s has no code", n.Key.Value).Try("add code: | and, indented below it, lines like p ~ uniform(0, 1)"))
		}
	})
	return m
}

func (d *declarer) show(n yamltree.Node) Show {
	s := Show{Name: n.Key}
	d.Fields(n, map[string]func(yamltree.Node){
		"label": func(n yamltree.Node) { s.Label = d.Printed(n).Value },
		"format": func(n yamltree.Node) {
			var err error
			s.Format, err = numfmt.Parse(d.Printed(n).Value)
			d.Fail(n.Here(err))
		},
	})
	return s
}

// column reads a number, a list of numbers, or a list of texts that name groups.
func (d *declarer) column(n yamltree.Node) model.Column {
	column := model.Column{Name: n.Key.Value, Scalar: n.Kind != yamltree.List}
	items := n.Items
	if column.Scalar {
		items = []yamltree.Node{n}
	} else if len(items) == 0 {
		d.Fail(n.Errorf("%s is an empty list", column.Name).Try("give it values, or remove it"))
	}
	d.checkCommas(n)
	numeric := column.Scalar
	for _, item := range items {
		_, isNumber := yamltree.ParseNumber(item.Value)
		_, isBool := item.Plain().(bool)
		numeric = numeric || isNumber || isBool || item.Kind != yamltree.Scalar && item.Kind != yamltree.Empty
	}
	// Among texts, "NA" in quotes may be North America.
	missing := func(item yamltree.Node) bool {
		return !column.Scalar && (item.Kind == yamltree.Empty || item.Value == "NA" && !item.Quoted ||
			numeric && slices.Contains([]string{"na", "nan", ".nan"}, strings.ToLower(item.Value)))
	}
	present := slices.DeleteFunc(slices.Clone(items), missing)
	if numeric {
		column.Values = d.numbers(present, n.Key)
	} else {
		column.Values, column.Labels = model.Texts(len(present), func(row int) string { return present[row].Value })
		if row, earlier, found := column.Respelt(); found {
			d.Fail(present[row].Errorf("%s holds %q, and earlier %q", column.Name, present[row].Value, earlier).Try(model.RespeltRemedy))
		}
	}
	if first := slices.IndexFunc(items, missing); first >= 0 {
		values := make([]float64, len(items))
		for row, item := range items {
			if values[row] = math.NaN(); !missing(item) {
				values[row], column.Values = column.Values[0], column.Values[1:]
			}
		}
		column.Values, column.Gap = values, func(row int) error {
			remedy := "fill it in, or leave such rows out with where: not missing(%s)"
			if !numeric && items[row].Value == "NA" {
				remedy += `; if it is a name, write "NA"`
			}
			return items[row].Errorf("row %d of %s has no value", row+1, n.Key.Value).Try(remedy, model.Key(n.Key.Value))
		}
		column.Err = column.Gap(first)
	}
	return column
}

func (d *declarer) numbers(items []yamltree.Node, key diag.Text) []float64 {
	values := make([]float64, len(items))
	for row, item := range items {
		item.Key = key
		if yes, isBool := item.Plain().(bool); !isBool {
			values[row] = d.Number(item)
		} else if yes {
			values[row] = 1
		}
	}
	return values
}

// checkCommas refuses [1,500, 2,000] and [0,5, 1,5], which YAML reads as four numbers each.
func (d *declarer) checkCommas(list yamltree.Node) {
	var tight []yamltree.Node
	for i, item := range list.Items {
		if _, isNumber := yamltree.ParseNumber(item.Value); i > 0 && isNumber && strings.HasSuffix(item.File.Text[:item.Offset], ",") {
			tight = append(tight, item)
		}
	}
	for _, item := range tight {
		if mixed := len(tight) < len(list.Items)-1; (mixed && 3*len(tight) >= len(list.Items)) || (mixed && len(item.Value) == 3) || item.Value == "000" {
			d.Fail(item.Plus(-1).Errorf("this comma starts a new value, but looks like part of a number").
				Try("write numbers like 1500 or 0.5, and put a space after each comma between them"))
			return
		}
	}
}

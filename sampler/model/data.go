package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/wander/wander/fault"
)

// A Column is one named list of data, or one number.
type Column struct {
	Name   string
	Values []float64
	// Labels holds the distinct texts of a text column in order of first
	// appearance. Its Values are then positions in Labels, from 1.
	Labels []string
	// Typed, if set, holds each number as a file has it, such as 007 or 4.10%, but with a decimal point.
	Typed []string
	// Scalar says that this is one number, not a list.
	Scalar bool
	// Err describes a bad cell. It is returned as it is, if the column is used.
	Err error
	// Gap is set if all that Err complains of is cells with no value, which are NaN
	// in Values. It describes the one in a row, so that [Data.Where] can leave them out.
	Gap func(row int) error

	// full is its length before any rows were left out. A list that is only now as long as the rows is still not one of theirs.
	full int
}

// Data is what a model is fitted to.
type Data []Column

// GoString writes all that the values are, and nothing that differs between runs, for the key of a cache.
func (c Column) GoString() string {
	return fmt.Sprintf("%q %v %q %t", c.Name, c.Values, c.Labels, c.Scalar)
}

// Key folds a header as people type it into a name: "Floor Area" is floor_area.
func Key(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	return strings.Join(words, "_")
}

// Find returns the column with exactly this name, or else with the same [Key].
// If several have that key, the column's Err says so.
func (d Data) Find(name string) (Column, bool) {
	return d.find(name, 0, nil)
}

// find is Find for a name at a byte of a model that uses the taken names too.
func (d Data) find(name string, at int, taken map[string]bool) (Column, bool) {
	if i := slices.IndexFunc(d, func(c Column) bool { return c.Name == name }); i >= 0 {
		return d[i], true
	}
	var matches []Column
	key := Key(name)
	for _, c := range d {
		if !taken[c.Name] && key != "" && Key(c.Name) == key {
			matches = append(matches, c)
		}
	}
	if len(matches) == 0 {
		return Column{}, false
	}
	if len(matches) > 1 {
		matches[0].Err = fault.At(at, "%s could be the column %q or %q", name, matches[0].Name, matches[1].Name).
			Try("rename one of them")
	}
	return matches[0], true
}

// Names lists the columns as an expression can name them.
func (d Data) Names() []string {
	names := make([]string, len(d))
	for i, c := range d {
		names[i] = c.Name
		if strings.ContainsFunc(c.Name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			names[i] = Key(c.Name)
		}
	}
	return names
}

// Texts returns the Values and Labels of a column of n texts.
func Texts(n int, text func(row int) string) (values []float64, labels []string) {
	values, codes := make([]float64, n), map[string]float64{}
	for row := range values {
		label := text(row)
		if codes[label] == 0 {
			labels = append(labels, label)
			codes[label] = float64(len(labels))
		}
		values[row] = codes[label]
	}
	return values, labels
}

// merged returns two cells that are typed differently but are one number, as 1.1 and 1.10 are.
func (c Column) merged() (first, second string, found bool) {
	seen := map[float64]string{}
	for i, cell := range c.Typed {
		if earlier, found := seen[c.Values[i]]; found && earlier != cell {
			return earlier, cell, true
		}
		seen[c.Values[i]] = cell
	}
	return "", "", false
}

// RespeltRemedy is what to do about a text that [Column.Respelt] finds.
const RespeltRemedy = "spell them alike if they are one group; if they are two, make them differ by more than capitals or spaces"

// Respelt finds the first row, from 0, whose text is an earlier one but for its
// capitals or spaces. It would otherwise become a group of its own.
func (c Column) Respelt() (row int, earlier string, found bool) {
	seen := map[string]string{}
	for i, label := range c.Labels {
		folded := strings.ToLower(strings.Join(strings.Fields(label), " "))
		if earlier, found := seen[folded]; found {
			return slices.Index(c.Values, float64(i+1)), earlier, true
		}
		seen[folded] = label
	}
	return 0, "", false
}

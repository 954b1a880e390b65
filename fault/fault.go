// Package fault describes a mistake in what an author wrote, without knowing
// the file it came from. The caller, who does, turns it into a located message.
package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/wander/wander/internal/seq"
)

// A Fault is one mistake: in a model, an expression, a chain's settings, or
// anything else that was handed over without its place. Several travel
// together through [errors.Join].
type Fault struct {
	// Offset is the byte at fault in the model or expression text.
	Offset int
	// Key is the chain setting at fault, such as ["nudge", "p"]. It is empty
	// when the fault lies in a text, or in the chain as a whole.
	Key    []string
	What   string
	Remedy string
}

func (f *Fault) Error() string {
	if f.Remedy == "" {
		return f.What
	}
	return f.What + ": " + f.Remedy
}

// New returns a fault in the whole of what the caller handed over.
func New(format string, args ...any) *Fault { return &Fault{What: fmt.Sprintf(format, args...)} }

// At returns a fault at a byte of a model or an expression.
func At(offset int, format string, args ...any) *Fault {
	return &Fault{Offset: offset, What: fmt.Sprintf(format, args...)}
}

// In returns a fault in the chain setting that key leads to.
func In(key []string, format string, args ...any) *Fault {
	return &Fault{Key: key, What: fmt.Sprintf(format, args...)}
}

// Try sets the remedy and returns f.
func (f *Fault) Try(format string, args ...any) *Fault {
	f.Remedy = fmt.Sprintf(format, args...)
	return f
}

// Move returns the first fault of err at another place: a byte, or a setting if a key is
// given. Any other error has a place of its own, and is returned as it is.
func Move(err error, offset int, key ...string) error {
	if f, ok := errors.AsType[*Fault](err); ok {
		return &Fault{offset, key, f.What, f.Remedy}
	}
	return err
}

// Split returns the single errors that [errors.Join] put into err.
func Split(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		if err == nil {
			return nil
		}
		return []error{err}
	}
	var all []error
	for _, e := range joined.Unwrap() {
		all = append(all, Split(e)...)
	}
	return all
}

// otherNames are what other tools call things, where the nearest spelling would mislead.
var otherNames = map[string]string{
	"logistic": "inv_logit", "sigmoid": "inv_logit", "expit": "inv_logit", "plogis": "inv_logit", "invlogit": "inv_logit",
	"ln": "log", "std": "sd", "stdev": "sd", "average": "mean", "len": "count", "length": "count", "gaussian": "normal",
	"warmup": "burn", "burnin": "burn", "burn_in": "burn", "iter": "steps", "iterations": "steps", "init": "start",
	"chains": "walkers", "n_chains": "walkers", "n.chains": "walkers", "num_chains": "walkers", "nwalkers": "walkers", "n.iter": "steps",
	"draws": "steps", "samples": "steps", "tune": "burn", "n.burnin": "burn", "inits": "start", "random_seed": "seed",
}

// Nearest returns the known name that name is most likely a slip for, or "".
func Nearest(name string, known []string) string {
	const longestName = 200 // the distance costs the product of the lengths
	if len(name) > longestName {
		return ""
	}
	if meant := otherNames[strings.ToLower(name)]; slices.Contains(known, meant) && meant != "" {
		return meant
	}
	// The longer the name, the more slips it may hold.
	best, least := "", 2*min(max(1, len(name)/3), 3)+1
	for _, k := range slices.Sorted(slices.Values(known)) {
		if d := slips(strings.ToLower(name), strings.ToLower(k)); d < least && (d < 2*len(name) || len(k) == 1) {
			best, least = k, d
		}
	}
	return best
}

// slips counts, in halves, the letters to add, drop or change to make b of a.
// Letters that are merely out of order, as in "maen", count for less.
func slips(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits > 0 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return edits - 1
	}
	return 2 * edits
}

// Suggest words the remedy for an unknown name: the nearest, or else the choices.
func Suggest(name string, known []string) string {
	const mostListed = 50
	if near := Nearest(name, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	names := seq.Distinct(known)
	if len(names) == 0 {
		return "there are none to choose from"
	}
	if len(names) > mostListed {
		names = append(names[:mostListed], "…")
	}
	return "choose from: " + strings.Join(names, ", ")
}

// Replace changes each of the errors joined in err that is an E. The others pass unchanged.
func Replace[E error](err error, change func(E) error) error {
	all := Split(err)
	for i, e := range all {
		if found, ok := errors.AsType[E](e); ok {
			all[i] = change(found)
		}
	}
	return errors.Join(all...)
}

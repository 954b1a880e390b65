package generator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/results"
	"github.com/wander/wander/generator/internal/source"
)

// Eval writes a line for each expression, evaluated as the page would: plain
// numbers at full precision. If they come from a chain that has not mixed, it
// writes them, so that the chain can be looked into, and returns that mistake.
func Eval(ctx context.Context, o Options, page string, exprs []string, w io.Writer) error {
	numbers, err := inspect(ctx, o, page)
	if err != nil {
		return err
	}
	numbers, verdict := numbers.Watched()
	var lines strings.Builder
	var errs []error
	for i, expr := range exprs {
		v, err := numbers.Eval(argument(fmt.Sprintf("expression %d", i+1), expr))
		errs = append(errs, err)
		texts := make([]string, len(v.Numbers))
		for i, x := range v.Numbers {
			texts[i] = strconv.FormatFloat(x+0, 'f', -1, 64)
			if v.Labels != nil {
				texts[i] = v.Labels[int(x)-1]
			}
		}
		lines.WriteString(strings.Join(texts, ",") + "\n")
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	_, err = io.WriteString(w, lines.String())
	_, unmixed := verdict()
	return errors.Join(err, unmixed)
}

// Draws writes a chain's kept draws as CSV, and like [Eval] reports one that has not mixed.
func Draws(ctx context.Context, o Options, page, chain string, w io.Writer) error {
	numbers, err := inspect(ctx, o, page)
	if err != nil {
		return err
	}
	c, err := numbers.Chain(argument("chain", chain))
	if err != nil {
		return err
	}
	return errors.Join(c.WriteCSV(w), numbers.Mixed(chain))
}

// argument makes a text of the command line into something that a mistake can point at.
func argument(name, text string) diag.Text {
	return diag.Text{Pos: (&diag.File{Path: name, Text: text}).At(0), Value: text}
}

func inspect(ctx context.Context, o Options, page string) (*results.Results, error) {
	site, name, err := siteOf(page)
	if err != nil {
		return nil, err
	}
	folder, err := source.Open(site)
	if err != nil {
		return nil, err
	}
	defer folder.Close() //nolint:errcheck // only read
	p, err := content.ReadPage(folder, name)
	if err != nil {
		return nil, err
	}
	return results.NewShared(cache.Open(o.Cache), []*content.Page{p}, o.Progress).Open(ctx, p), nil
}

// siteOf returns the folder of the site that a page belongs to, and the page's
// path from it. A page outside any content/ is a site by itself.
func siteOf(page string) (site, name string, err error) {
	if inContent := filepath.Join(content.Dir, page); !isThere(page) && isThere(inContent) {
		page = inContent
	}
	if page, err = filepath.Abs(page); err != nil {
		return "", "", err
	}
	site = filepath.Dir(page)
	for dir := site; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == content.Dir {
			site = filepath.Dir(dir)
			break
		}
	}
	name, err = filepath.Rel(site, page)
	return site, filepath.ToSlash(name), err
}

func isThere(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func openSite(dir string) (*source.Folder, error) {
	if info, err := os.Stat(filepath.Join(dir, content.Dir)); err != nil || !info.IsDir() {
		return nil, diag.In(dir, "there is no content/ folder here").Try("name the folder that holds content/, or start a site with: wander init %s", dir)
	}
	return source.Open(dir)
}

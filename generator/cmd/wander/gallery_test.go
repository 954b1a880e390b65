package main

import (
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/figure"
)

var redraw = flag.Bool("redraw", false, "remake the pictures of docs/figures.md")

// TestTheGallery checks that every kind of figure has a line in the docs, and a picture that was made from that line.
func TestTheGallery(t *testing.T) {
	docs := filepath.Join(checkout, "docs")
	source, err := os.ReadFile(filepath.Join(docs, "figures.md"))
	must(t, err)
	all, lines := fences(source), map[string]string{}
	for _, f := range all[1:] {
		if f.language == "markdown" {
			lines[strings.Fields(f.text)[1]] = strings.TrimSpace(f.text)
		}
	}
	for kind := range figure.Kinds {
		name, made := filepath.Join(docs, "figures", kind+".svg"), "<desc>"+html.EscapeString(lines[kind])+"</desc>"
		if lines[kind] == "" || !strings.Contains(string(source), `src="figures/`+kind+`.svg"`) {
			t.Errorf("docs/figures.md lacks a line or a picture of %s", kind)
			continue
		}
		if *redraw {
			installLibraries(t)
			page := newSite(t, files{"content/_index.md": all[0].text + lines[kind]}).build()["index.html"]
			must(t, os.WriteFile(name, []byte(standalone(t, page, made)), 0o644))
		}
		if picture, _ := os.ReadFile(name); !strings.Contains(string(picture), made) {
			t.Errorf("the picture of %s was not made from its line; run this test with -redraw", kind)
		}
	}
}

var (
	drawnChart = regexp.MustCompile(`(?s)<svg viewBox="0 0 300 (\d+)"[^>]*>(.*?)</svg>`)
	variable   = regexp.MustCompile(`var\(--([a-z]+)\)`)
)

// standalone stacks the charts of a page in one SVG file, in the theme's light colours.
func standalone(t *testing.T, page, description string) string {
	const margin = 8
	colours, err := os.ReadFile(filepath.Join(checkout, "themes/notebook/assets/styles/colours.css"))
	must(t, err)
	body, top := "", margin
	for _, chart := range drawnChart.FindAllStringSubmatch(page, -1) {
		height, _ := strconv.Atoi(chart[1]) // it is digits
		body, top = body+fmt.Sprintf(`<g transform="translate(%d %d)">%s</g>`, margin, top, chart[2]), top+height+margin
	}
	body = variable.ReplaceAllStringFunc(`<rect width="100%" height="100%" rx="8" fill="var(--page)"/>`+body, func(name string) string {
		return string(regexp.MustCompile(name[len("var("):len(name)-1] + `: (#\w+)`).FindSubmatch(colours)[1])
	})
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" stroke-linejoin="round">%s<style>text{font:12.4px sans-serif;dominant-baseline:central}</style>%s</svg>`+"\n",
		300+2*margin, top, description, body)
}

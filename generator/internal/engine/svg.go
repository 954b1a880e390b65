package engine

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// kept is the attributes that decide how a shape looks. The others either count
// the charts drawn so far, and so differ between builds, or are left to the theme's CSS.
var kept = []string{
	"d", "transform", "x", "y", "text-anchor", "fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
}

// tidy returns the paths and texts of an SVG from ECharts, without the element
// round them. Clip paths go too: the figure package keeps every point in view.
func tidy(svg string) (string, error) {
	svg, _, _ = strings.Cut(svg, "<defs")
	svg, _, _ = strings.Cut(svg, "<style")
	var b strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(svg)); ; {
		switch kind, t := tokens.Next(), tokens.Token(); {
		case kind == html.ErrorToken && errors.Is(tokens.Err(), io.EOF):
			return b.String(), nil
		case kind == html.ErrorToken:
			return "", tokens.Err()
		case kind == html.TextToken:
			b.WriteString(html.EscapeString(strings.Trim(t.Data, "\n")))
		case t.Data == "text" || (t.Data == "path" && kind == html.StartTagToken):
			t.Attr = slices.DeleteFunc(t.Attr, func(a html.Attribute) bool { return !slices.Contains(kept, a.Key) })
			for i, a := range t.Attr {
				if a.Key == "d" {
					t.Attr[i].Val = coarse(a.Val)
				}
			}
			if t.Data == "path" {
				t.Type = html.SelfClosingTagToken
			}
			b.WriteString(t.String())
		}
	}
}

// coarse rounds a long path to tenths of a pixel. A short one is a symbol, which
// is drawn at unit size and scaled up.
func coarse(path string) string {
	const longestSymbol = 400
	if len(path) <= longestSymbol || strings.ContainsAny(path, "AC") {
		return path
	}
	var out []byte
	for len(path) > 0 {
		end := strings.IndexFunc(path, func(r rune) bool { return (r < '0' || r > '9') && r != '.' })
		if end < 0 {
			end = len(path)
		}
		if x, err := strconv.ParseFloat(path[:end], 64); err == nil {
			out, path = strconv.AppendFloat(out, math.Round(x*10)/10, 'f', -1, 64), path[end:]
		} else {
			out, path = append(out, path[0]), path[1:]
		}
	}
	return string(out)
}

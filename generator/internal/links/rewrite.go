package links

import (
	"bytes"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
)

// A rewriter is one page on its way through the linker.
type rewriter struct {
	*Linker
	page     *content.Page
	places   Places
	made     func(string) bool
	ids      map[string]bool
	anchors  []anchor
	mistakes []error
}

// Rewrite returns a page's HTML with relative links and sized images. made
// reports the paths that the build itself adds, such as scripts. A page that is
// not whole, having other mistakes, may lack headings; links to them are not checked.
func (l *Linker) Rewrite(p *content.Page, markup string, places Places, whole bool, made func(path string) bool) ([]byte, error) {
	r := &rewriter{Linker: l, page: p, places: places, made: made, ids: map[string]bool{}}
	out := make([]byte, 0, len(markup)+len(markup)/16)
	inStyle, last := false, 0
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := tokens.Next()
		if kind == html.ErrorToken { // the end: a string cannot fail to be read
			break
		}
		start := len(out)
		if kind == html.EndTagToken {
			last = start
		}
		out = append(out, tokens.Raw()...)
		switch raw := out[start:]; {
		case kind == html.TextToken && inStyle:
			out = append(out[:start], r.style(string(raw))...)
		case kind != html.StartTagToken && kind != html.SelfClosingTagToken, drawing(raw):
			inStyle = false
		default:
			t := tokens.Token()
			if inStyle = t.Data == "style"; r.element(&t) {
				out = append(out[:start], t.String()...)
			}
		}
	}
	// Markdown refuses the author's own unclosed HTML; this catches what passed through a template.
	if end := []byte("</html>"); whole && p.Written() && bytes.HasSuffix(bytes.TrimSpace(out), end) && !bytes.HasPrefix(out[last:], end) {
		r.mistakes = append(r.mistakes, p.Body.Errorf("something that a shortcode or a layout leaves open swallows the rest of this page").
			Try("close each <!--, <style>, <script>, <textarea>, <title> and <iframe> in its body and in its template"))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.anchors = append(l.anchors, r.anchors...); whole {
		l.ids[p] = r.ids
	}
	return out, errors.Join(r.mistakes...)
}

// drawing reports the tags of a figure, which are most of a page and hold no link.
func drawing(tag []byte) bool {
	opening := string(tag[:min(len(tag), len("<path d="))])
	return opening == "<path d=" || opening == "<text te"
}

// element resolves the addresses in a tag, and reports whether it changed.
func (r *rewriter) element(t *html.Token) (changed bool) {
	for i, a := range t.Attr {
		switch {
		case a.Key == "id" || (a.Key == "name" && t.Data == "a"):
			r.ids[a.Val] = true
		case a.Key == "style":
			t.Attr[i].Val = r.style(a.Val)
		case a.Key == "srcset":
			t.Attr[i].Val = r.sourceSet(a.Val)
		case a.Key == "src" || a.Key == "poster" || (a.Key == "data" && t.Data == "object") || strings.HasSuffix(a.Key, "href"):
			var to target
			if t.Attr[i].Val, to = r.resolve(a.Val); t.Data == "img" && to.file != nil {
				r.size(t, link{r.page, a.Val, r.places}, to)
				changed = true
			}
		}
		changed = changed || t.Attr[i].Val != a.Val
	}
	return changed
}

// resolve returns the relative form of an address, and where it leads.
func (r *rewriter) resolve(address string) (string, target) {
	k := link{r.page, address, r.places}
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case len(r.mistakes) > diag.MostShown:
		return address, target{}
	case scheme.MatchString(address) && !local.MatchString(address), err == nil && u.Path == "" && u.Fragment == "" && u.Scheme == "":
		return address, target{}
	case err != nil || u.Scheme != "":
		r.mistakes = append(r.mistakes, k.refuse("is not an address that readers could follow", "name a file of content/, with / between folders and %25 for a % sign"))
		return address, target{}
	case u.Path == "":
		r.anchors = append(r.anchors, anchor{k, r.page, u.Fragment})
		return address, target{}
	}
	to, err := r.find(k, u.Path, r.made)
	if err != nil {
		r.mistakes = append(r.mistakes, err)
		return address, target{}
	}
	if to.page != nil && u.Fragment != "" {
		r.anchors = append(r.anchors, anchor{k, to.page, u.Fragment})
	}
	return r.relative(r.page, url.URL{Path: to.path, RawQuery: u.RawQuery, Fragment: u.Fragment}), to
}

var (
	scheme = regexp.MustCompile(`^\s*([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)
	// local matches a path on the author's own disk.
	local     = regexp.MustCompile(`^(?i:file|[a-z]):`)
	styleLink = regexp.MustCompile(`url\((?:"([^"]*)"|'([^']*)'|([^)]*))\)`)
)

func (r *rewriter) style(css string) string {
	if !strings.Contains(css, "url(") {
		return css
	}
	return styleLink.ReplaceAllStringFunc(css, func(match string) string {
		address := strings.Join(styleLink.FindStringSubmatch(match)[1:], "")
		if strings.HasPrefix(address, "#") { // part of a drawing, perhaps on another page
			return match
		}
		resolved, _ := r.resolve(address)
		return "url(" + strings.Replace(match[len("url("):], address, resolved, 1)
	})
}

func (r *rewriter) sourceSet(set string) string {
	if strings.Contains(set, "data:") {
		return set
	}
	candidates := strings.Split(set, ",")
	for i, candidate := range candidates {
		address, size, _ := strings.Cut(strings.TrimSpace(candidate), " ")
		address, _ = r.resolve(address)
		candidates[i] = strings.TrimSpace(address + " " + size)
	}
	return strings.Join(candidates, ", ")
}

// size gives an image its width and height, so that the page does not jump as it loads.
func (r *rewriter) size(img *html.Token, k link, to target) {
	width, height, err := dimensions(to.path, to.file)
	if err != nil {
		r.mistakes = append(r.mistakes, k.refuse("leads to an image that cannot be read: "+err.Error(), "export the image again"))
	}
	given := func(key string) (float64, bool) {
		at := slices.IndexFunc(img.Attr, func(a html.Attribute) bool { return a.Key == key })
		if at < 0 {
			return 0, false
		}
		pixels, _ := strconv.ParseFloat(img.Attr[at].Val, 64) // 0 for a percentage
		return pixels, true
	}
	set := func(key string, pixels float64) {
		if pixels > 0 {
			img.Attr = append(img.Attr, html.Attribute{Key: key, Val: strconv.FormatFloat(pixels, 'f', 0, 64)})
		}
	}
	ownWidth, hasWidth := given("width")
	ownHeight, hasHeight := given("height")
	switch {
	case width == 0 || height == 0 || (hasWidth && hasHeight):
	case hasWidth:
		set("height", ownWidth*height/width)
	case hasHeight:
		set("width", ownHeight*width/height)
	default:
		set("width", width)
		set("height", height)
	}
	if _, ok := given("loading"); !ok {
		img.Attr = append(img.Attr, html.Attribute{Key: "loading", Val: "lazy"})
	}
}

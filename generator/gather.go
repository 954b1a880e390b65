package generator

import (
	"encoding/xml"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/wander/wander/generator/internal/content"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/source"
)

// gather puts the pages, the theme's assets and the linked files into one site.
func (b build) gather(pages []share) (*Site, error) {
	// .nojekyll keeps GitHub Pages from rewriting a site that is published from a branch.
	site := &Site{Files: map[string][]byte{".nojekyll": {}}, BasePath: b.site.BasePath()}
	var errs []error
	for i, made := range pages {
		maps.Copy(site.Files, made.files)
		site.Figures += made.figures
		errs = append(errs, made.err)
		if p := b.site.Pages[i]; p.Written() {
			site.Pages++
			site.Chains += len(p.Chains)
		}
	}
	maps.Copy(site.Files, b.theme.Files())
	if b.site.BaseURL != "" {
		var err error
		site.Files["sitemap.xml"], err = sitemap(b.site)
		errs = append(errs, err)
	}
	linked, err := b.linker.Finish()
	errs = append(errs, err, clashes(site.Files, linked))
	maps.Copy(site.Files, linked)
	return site, errors.Join(errs...)
}

// clashes finds the linked files that would take another file's place, or a
// folder's, on a system that ignores letter case.
func clashes(made, linked map[string][]byte) error {
	if len(linked) == 0 {
		return nil
	}
	taken := map[string]string{}
	for name := range made {
		for ; name != "."; name = path.Dir(name) {
			taken[source.Fold(name)] = name
		}
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(linked)) {
		if other, ok := taken[source.Fold(name)]; ok {
			errs = append(errs, diag.In(path.Join(content.Dir, name), "this file would be published in the place of %s", other).Try("rename it"))
		}
		taken[source.Fold(name)] = name
	}
	return errors.Join(errs...)
}

func sitemap(site *content.Site) ([]byte, error) {
	type url struct {
		Address string `xml:"loc"`
	}
	var set struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []url    `xml:"url"`
	}
	for _, p := range site.Pages {
		if p.Path != content.NotFoundPath {
			set.URLs = append(set.URLs, url{site.Permalink(p)})
		}
	}
	encoded, err := xml.MarshalIndent(set, "", "  ")
	return append([]byte(xml.Header), encoded...), err
}

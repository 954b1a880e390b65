package generator

import (
	"encoding/xml"
	"errors"
	"maps"

	"github.com/wander/wander/generator/internal/content"
)

// gather puts the pages, the theme's assets and the other files into one site.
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
	return site, errors.Join(append(errs, b.linker.Finish(site.Files))...)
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

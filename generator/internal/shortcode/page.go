package shortcode

import (
	"errors"
	"html/template"

	"github.com/wander/wander/generator/internal/content"
)

// A PageContext is the .Page of a site's own shortcode.
type PageContext struct {
	*content.Page
	Site *content.Site

	u *use
}

// Permalink returns the page's whole address, or "" when the site has no base URL.
func (p PageContext) Permalink() string { return p.Site.Permalink(p.Page) }

// RenderString is markdownify. Hugo's options may come first, and are ignored.
func (p PageContext) RenderString(args ...any) (template.HTML, error) {
	if len(args) == 0 {
		return "", errors.New("RenderString needs a text")
	}
	return p.u.markdownify(args[len(args)-1]), nil
}

// Store returns the store that all the page's shortcodes share.
func (p PageContext) Store() Store { return p.u.expander.store }

// Scratch is Store, under its older name.
func (p PageContext) Scratch() Store { return p.Store() }

// A Store lets shortcodes leave values for one another.
type Store map[string]any

// Get returns a value, or nil.
func (s Store) Get(key string) any { return s[key] }

// Set keeps a value, and prints nothing.
func (s Store) Set(key string, value any) string {
	s[key] = value
	return ""
}

// Add adds to a whole number, a text or a list, and prints nothing.
func (s Store) Add(key string, value any) (string, error) {
	switch old := s[key].(type) {
	case nil:
		return s.Set(key, value), nil
	case int:
		if more, ok := value.(int); ok {
			return s.Set(key, old+more), nil
		}
	case string:
		if more, ok := value.(string); ok {
			return s.Set(key, old+more), nil
		}
	case []any:
		if more, ok := value.([]any); ok {
			return s.Set(key, append(old, more...)), nil
		}
		return s.Set(key, append(old, value)), nil
	}
	return "", errors.New("only whole numbers, texts and lists can be added, each to its own kind")
}

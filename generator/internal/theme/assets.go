package theme

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/wander/wander/fault"
	"github.com/wander/wander/generator/internal/cache"
	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/generator/internal/libraries"
	"github.com/wander/wander/generator/internal/once"
)

// libraryPrefix names a file of the installed libraries in place of one of the theme's.
const libraryPrefix = "library:"

// A libraryError is a failure to install, which is no fault of the template that met it.
type libraryError struct{ error }

// Hashed returns name with a hash of content before its ending, so that a
// browser never keeps an old file under a current name.
func Hashed(name string, content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%s.%x%s", strings.TrimSuffix(name, path.Ext(name)), sum[:6], path.Ext(name))
}

// Files returns the assets that the pages so far have asked for, by their path in the site.
func (t *Theme) Files() map[string][]byte {
	files := map[string][]byte{}
	for name, content := range t.published.Range {
		files[name.(string)] = content.([]byte)
	}
	return files
}

// Has reports whether a path of the site is an asset that a page has asked for.
func (t *Theme) Has(name string) bool {
	_, ok := t.published.Load(name)
	return ok
}

// source returns a file of assets/, or of the libraries.
func (t *Theme) source(name string) ([]byte, error) {
	if library, ok := strings.CutPrefix(name, libraryPrefix); ok && libraries.Has(library) {
		content, err := t.libs.Read(t.ctx, library)
		if err != nil {
			return nil, libraryError{err}
		}
		return content, nil
	}
	if content, ok := t.files[assetsDir+name]; ok {
		return content, nil
	}
	var known []string
	for file := range t.files {
		if name, ok := strings.CutPrefix(file, assetsDir); ok {
			known = append(known, name)
		}
	}
	return nil, fault.New("the theme has no asset %q", name).Try("%s", fault.Suggest(name, known))
}

// asset publishes a file and returns its address. A script or a style is bundled first.
func (t *Theme) asset(name string) (string, error) {
	return once.Do(&t.made, "asset "+name, func() (string, error) {
		content, err := t.source(name)
		published, isLibrary := strings.CutPrefix(name, libraryPrefix)
		switch ext := path.Ext(name); {
		case err != nil:
		case isLibrary:
			var licences []byte
			licences, err = t.libs.Read(t.ctx, libraries.Licences)
			t.published.Store(assetsDir+libraries.Licences, licences)
		case ext == ".css" || ext == ".js" || ext == ".ts":
			var text string
			text, err = t.inline(name)
			// A style sheet's addresses are read from its own folder.
			text = strings.ReplaceAll(text, "url(/"+assetsDir, "url("+strings.Repeat("../", strings.Count(name, "/")))
			content, published = []byte(text), strings.TrimSuffix(name, ext)+strings.Replace(ext, ".ts", ".js", 1)
		}
		if err != nil {
			return "", err
		}
		published = Hashed(assetsDir+published, content)
		t.published.Store(published, content)
		return "/" + published, nil
	})
}

// A bundle is a script or a style with all it imports, and the assets that it points at.
type bundle struct {
	Text   string
	Assets []string
}

// inline returns the text of a bundle.
func (t *Theme) inline(name string) (string, error) {
	return once.Do(&t.made, "bundle "+name, func() (string, error) {
		b, err := cache.Recall(t.memo, cache.Key(t.assetsKey, name), func() (bundle, error) { return t.bundle(name) })
		for _, asset := range b.Assets {
			_, assetErr := t.asset(asset)
			err = errors.Join(err, assetErr)
		}
		return b.Text, err
	})
}

// browsers are the oldest that have :has() and container queries, which the theme needs.
var browsers = []api.Engine{{Name: api.EngineChrome, Version: "105"}, {Name: api.EngineSafari, Version: "16"}, {Name: api.EngineFirefox, Version: "121"}}

func (t *Theme) bundle(entry string) (bundle, error) {
	if _, err := t.source(entry); err != nil {
		return bundle{}, err
	}
	var pointedAt sync.Map // esbuild resolves in parallel
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Outdir: "out", Bundle: true, Format: api.FormatESModule, Engines: browsers, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LegalComments: api.LegalCommentsEndOfFile,
		Plugins: []api.Plugin{{Name: "theme", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return t.resolve(args, func(name string) { pointedAt.Store(name, true) })
			})
			build.OnLoad(api.OnLoadOptions{Filter: "."}, t.load)
		}}},
	})
	if len(result.Errors) > 0 {
		return bundle{}, t.bundleMistake(result.Errors[0])
	}
	b := bundle{Text: strings.TrimSpace(string(result.OutputFiles[0].Contents))}
	for name := range pointedAt.Range {
		b.Assets = append(b.Assets, name.(string))
	}
	return b, nil
}

// resolve finds an import among the theme's files, never on the disk. What a
// style points at with url() is published, and its name sent to pointedAt.
func (t *Theme) resolve(args api.OnResolveArgs, pointedAt func(string)) (api.OnResolveResult, error) {
	name := args.Path
	switch importer, inLibrary := strings.CutPrefix(args.Importer, libraryPrefix); {
	case strings.HasPrefix(name, libraryPrefix):
	case strings.ContainsAny(name, ":#") || path.IsAbs(name):
		return api.OnResolveResult{Path: name, External: true}, nil
	case inLibrary:
		name = libraryPrefix + name
	default:
		name = path.Join(path.Dir(importer), name)
	}
	if args.Kind == api.ResolveCSSURLToken && path.Ext(name) != ".css" {
		address, err := t.asset(name)
		pointedAt(name)
		return api.OnResolveResult{Path: address, External: true}, err
	}
	_, err := t.source(name)
	return api.OnResolveResult{Path: name, Namespace: "theme"}, err
}

func (t *Theme) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	content, err := t.source(args.Path)
	text := string(content)
	loaders := map[string]api.Loader{".css": api.LoaderCSS, ".ts": api.LoaderTS, ".json": api.LoaderJSON}
	return api.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, err
}

func (t *Theme) bundleMistake(m api.Message) error {
	cause, _ := m.Detail.(error)
	if _, ok := errors.AsType[libraryError](cause); ok || m.Location == nil {
		return cmp.Or(cause, errors.New(m.Text))
	}
	name := assetsDir + strings.TrimPrefix(m.Location.File, "theme:")
	at := (&diag.File{Path: path.Join(t.dir, name), Text: string(t.files[name])}).Line(m.Location.Line).Plus(m.Location.Column)
	if cause != nil {
		return at.Here(cause)
	}
	return at.Errorf("%s", m.Text).Try("mend the script or style here")
}

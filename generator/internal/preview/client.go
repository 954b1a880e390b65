package preview

import (
	_ "embed"
	"fmt"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"
)

var (
	//go:embed client.ts
	clientSource string
	//go:embed place.ts
	placeSource string
	//go:embed overlay.css
	overlayStyle string
)

// compileClient makes the script that each served page gets.
func compileClient() ([]byte, error) {
	style := api.Transform(overlayStyle, api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true})
	script := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: clientSource, Loader: api.LoaderTS},
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2020,
		Define: map[string]string{"OVERLAY_STYLE": strconv.Quote(string(style.Code))},
		Plugins: []api.Plugin{{Name: "the one import", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: args.Path, Namespace: "embedded"}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: "."}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: &placeSource, Loader: api.LoaderTS}, nil
			})
		}}},
	})
	if faults := append(style.Errors, script.Errors...); len(faults) > 0 {
		return nil, fmt.Errorf("compiling the preview's script: %s", faults[0].Text)
	}
	return script.OutputFiles[0].Contents, nil
}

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
	//go:embed overlay.css
	overlayStyle string
)

// compileClient makes the script that each served page gets.
func compileClient() ([]byte, error) {
	style := api.Transform(overlayStyle, api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true})
	script := api.Transform(clientSource, api.TransformOptions{
		Loader: api.LoaderTS, Format: api.FormatIIFE, Target: api.ES2020,
		Define: map[string]string{"OVERLAY_STYLE": strconv.Quote(string(style.Code))},
	})
	if faults := append(style.Errors, script.Errors...); len(faults) > 0 {
		return nil, fmt.Errorf("compiling the preview's script: %s", faults[0].Text)
	}
	return script.Code, nil
}

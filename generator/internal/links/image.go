package links

import (
	"bytes"
	"errors"
	"image"
	_ "image/gif" // these four register the formats that DecodeConfig knows
	_ "image/jpeg"
	_ "image/png"
	"path"
	"strconv"
	"strings"

	_ "golang.org/x/image/webp"
	"golang.org/x/net/html"
)

// dimensions returns an image's size in pixels, or zeros for a format that is not known here.
func dimensions(name string, file []byte) (width, height float64, err error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".svg":
		return svgDimensions(file)
	case ".png", ".jpg", ".jpeg", ".gif", ".webp":
		config, _, err := image.DecodeConfig(bytes.NewReader(file))
		return float64(config.Width), float64(config.Height), err
	}
	return 0, 0, nil
}

func svgDimensions(file []byte) (width, height float64, err error) {
	pixels := func(text string) float64 {
		x, _ := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64) // 0 for other units
		return x
	}
	for tokens := html.NewTokenizer(bytes.NewReader(file)); tokens.Next() != html.ErrorToken; {
		t := tokens.Token()
		if t.Data != "svg" || t.Type == html.TextToken {
			continue
		}
		attributes := map[string]string{}
		for _, a := range t.Attr {
			attributes[a.Key] = a.Val
		}
		width, height = pixels(attributes["width"]), pixels(attributes["height"])
		if box := strings.Fields(strings.ReplaceAll(attributes["viewbox"], ",", " ")); len(box) == 4 && width*height == 0 {
			width, height = pixels(box[2]), pixels(box[3])
		}
		return width, height, nil
	}
	return 0, 0, errors.New("it has no svg element")
}

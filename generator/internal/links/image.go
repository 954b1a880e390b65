package links

import (
	"bytes"
	"encoding/binary"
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
		config, format, err := image.DecodeConfig(bytes.NewReader(file))
		if format == "jpeg" && onItsSide(file) {
			config.Width, config.Height = config.Height, config.Width
		}
		return float64(config.Width), float64(config.Height), err
	}
	return 0, 0, nil
}

// onItsSide reports whether a JPEG's Exif orientation tells browsers to give it a
// quarter turn, as it does in a phone's upright photos.
func onItsSide(jpeg []byte) bool {
	const orientation, entrySize = 0x0112, 12
	_, tiff, _ := bytes.Cut(jpeg, []byte("Exif\x00\x00"))
	if len(tiff) < 8 {
		return false
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff)-2)):]
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == orientation {
			return order.Uint16(entries[8:]) >= 5
		}
	}
	return false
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

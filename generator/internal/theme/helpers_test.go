package theme

import (
	"html/template"
	"os"
	"strings"
	"testing"
)

func TestHelpersPrintWhatHugoPrints(t *testing.T) {
	read := func(name string) []string {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(string(text), "\n")
	}
	hugos := read("hugo.out")
	for i, line := range read("hugo.txt") {
		var got strings.Builder
		err := template.Must(template.New("").Funcs(helpers).Parse(line)).Execute(&got, struct{ Params map[string]any }{})
		if line != "" && (err != nil || got.String() != hugos[i]) {
			t.Errorf("%s\n got %s, %v\nwant %s", line, &got, err, hugos[i])
		}
	}
}

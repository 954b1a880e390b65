package engine

import (
	"strings"
	"testing"
)

func TestMarksAreFittedToTheirAxes(t *testing.T) {
	e := start(t)
	// A unit is 10 pixels, and the top left corner is at 0, 10.
	const grid = `{"grid": [{"left": "0", "right": "0", "top": "0", "bottom": "0"}], "xAxis": [{"min": 0, "max": 10}], "yAxis": [{"min": 0, "max": 10}], "series": [`
	for name, c := range map[string]struct{ series, want string }{
		"a line is cut where it leaves": {`"data": [[5, 5], [5, 20], [7, 5]]`, `d="M50 50L50 0M63.3 0L70 50" fill="none"`},
		"a fill is pressed to the edge": {`"fill": 0.5, "data": [[5, 5], [5, 20], [7, 20], [7, 5]]`, `d="M50 50L50 0L70 0L70 50" fill="red" fill-opacity="0.5"`},
		"a tall line spans the axis":    {`"tall": true, "data": [[2, 0], [2, 1], null, [12, 0], [12, 1]]`, `d="M20 100L20 0"`},
		"a dense path is its envelope":  {`"fill": 1, "envelope": 2, "data": [[1, 2], [2, 9], [3, 4], [6, 6], [7, 1]]`, `d="M0 10L50 40L50 90L0 80L0 10" fill="red"`},
	} {
		svg, err := e.SVG(t.Context(), grid+`{"type": "line", "color": "red", `+c.series+`}]}`, 100, 100)
		if err != nil || !strings.Contains(svg, c.want) {
			t.Errorf("%s: got %s, %v", name, svg, err)
		}
	}
}

func TestAPictureDoesNotHangOnThoseBeforeIt(t *testing.T) {
	const grid = `{"grid": [{"left": "9", "right": "5", "top": "7", "bottom": "3"}], "xAxis": [{"min": 0, "max": 10}], "yAxis": [{"min": 0, "max": 10}], "series": [`
	kinds := []string{
		`{"type": "line", "color": "red", "fill": 0.5, "data": [[1, 1], [5, 9], [7, 5]]}`,
		`{"type": "line", "color": "blue", "areaStyle": {}, "lineStyle": {"width": 2}, "data": [[2, 2], null, [3, 8], [9, 1]]}`,
		`{"type": "bar", "color": "red", "bin": 1, "data": [[1, 2], [2, 3]]}, {"type": "line", "color": "red", "data": []}`,
		`{"type": "scatter", "color": "red", "large": true, "data": [[1, 2], [2, 3], [4, 4]]}`,
		`{"type": "scatter", "color": "red", "label": {"show": true}, "data": [[6, 2]]}`,
	}
	draw := func(e *Engines, kind int) string {
		svg, err := e.SVG(t.Context(), grid+kinds[kind]+"]}", 100+50*kind, 400-60*kind)
		if err != nil {
			t.Fatal(err)
		}
		return svg
	}
	used := start(t)
	for kind := range kinds {
		alone := draw(start(t), kind)
		for before := range kinds {
			if draw(used, before); draw(used, kind) != alone {
				t.Errorf("%s is drawn otherwise after %s", kinds[kind], kinds[before])
			}
		}
		if _, err := used.SVG(t.Context(), grid+`{"type": "line", "coordinateSystem": "none", "data": [[1, 1]]}]}`, 100, 100); err == nil {
			t.Fatal("a line with no axes was drawn")
		}
		if draw(used, kind) != alone {
			t.Errorf("%s is drawn otherwise after a failure", kinds[kind])
		}
	}
}

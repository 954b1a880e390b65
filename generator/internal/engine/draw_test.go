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

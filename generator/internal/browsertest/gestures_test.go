package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// place scrolls to the first visible match, and returns the point on the screen at a share of its width, halfway down.
func (r *reader) place(selector string, across float64) (x, y float64) {
	r.Helper()
	await(r, true, `shown(%s).length > 0`, selector)
	point := get[[2]float64](r, `((element) => {
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		return [box.left + box.width * %s, box.top + box.height / 2];
	})(shown(%s)[0])`, across, selector)
	return point[0], point[1]
}

// tapAt taps, or on a desktop clicks, at a share of an element's width.
func (r *reader) tapAt(selector string, across float64) {
	r.Helper()
	x, y := r.place(selector, across)
	if !r.touch {
		r.do(chromedp.MouseClickXY(x, y))
		return
	}
	r.paint() // until then, a touch is dropped or lands on the old picture
	r.run(`(window.tapping = true, onclick = oninput = () => { tapping = false })`)
	// On a busy machine a finger can stay down so long that it would be a long press.
	const longestTap = 300 * time.Millisecond
	for {
		down := time.Now()
		r.finger(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
		if time.Since(down) < longestTap {
			break
		}
		r.finger(input.DispatchTouchEventTypeTouchCancel)
	}
	r.finger(input.DispatchTouchEventTypeTouchEnd)
	await(r, false, `window.tapping === true`)
}

func (r *reader) finger(kind input.DispatchTouchEventType, at ...*input.TouchPoint) {
	r.Helper()
	command(r, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, at...)})
}

func (r *reader) tap(selector string) {
	r.Helper()
	r.tapAt(selector, 0.5)
}

func (r *reader) hover(selector string, across float64) {
	r.Helper()
	x, y := r.place(selector, across)
	r.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
}

// swipe moves a finger from a point, by so many pixels.
func (r *reader) swipe(x, y, right, down float64) {
	r.Helper()
	const moves = 8
	r.paint()
	r.finger(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for i := 1.0; i <= moves; i++ {
		r.finger(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + right*i/moves, Y: y + down*i/moves})
	}
	r.finger(input.DispatchTouchEventTypeTouchEnd)
}

// press types keys into whatever has the focus.
func (r *reader) press(keys string) {
	r.Helper()
	r.do(chromedp.KeyEvent(keys))
}

func (r *reader) focus(selector string) {
	r.Helper()
	r.run(`shown(%s)[0].focus()`, selector)
}

// slide sets a slider to a value, which a finger could not do exactly.
func (r *reader) slide(selector string, value float64) {
	r.Helper()
	r.run(`Object.assign(shown(%s)[0], {value: %s}).dispatchEvent(new Event("input", {bubbles: true}))`, selector, value)
	r.settle()
}

// slideAll puts every visible slider at a share of its length.
func (r *reader) slideAll(share float64) {
	r.Helper()
	r.run(`shown("[type=range]").forEach((s) => Object.assign(s, {value: +s.min + (s.max - s.min) * %s}).dispatchEvent(new Event("input", {bubbles: true})))`, share)
	r.settle()
}

// answerAll picks the first choice of every question, or types 1, which opens every reveal.
func (r *reader) answerAll() {
	r.Helper()
	r.run(`$$(".ask").map((ask) => ask.querySelector("input")).forEach((first) => first.form ? (first.value = 1, first.form.requestSubmit()) : first.click())`)
}

// picture returns the shapes of the first visible chart in a figure.
func (r *reader) picture(figure string) string {
	r.Helper()
	return get[string](r, `shown(%s)[0].innerHTML`, figure+" svg")
}

// reads waits for entries of a figure's readout, given as name, text, name, text.
func (r *reader) reads(figure string, entries ...string) {
	r.Helper()
	for i := 0; i < len(entries); i += 2 {
		r.sees(figure+" [data-read="+entries[i]+"]", entries[i+1])
	}
}

// values returns the first n tips of a chart, as the arrow keys give them.
func (r *reader) values(plot string, n int) []string {
	r.Helper()
	r.settle()
	r.focus(plot)
	var tips []string
	for key := kb.Home; len(tips) < n; key = kb.ArrowRight {
		r.press(key)
		r.settle()
		tips = append(tips, get[string](r, `shown(%s)[0].textContent`, plot+" .tip"))
	}
	return tips
}

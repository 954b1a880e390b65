// Tells a chart's values on a tap, a hover or the arrow keys. It reads them from the
// option, so a still picture needs no ECharts for it.
import type { Axis, Grid, Series } from "../../../engine/option.ts";
import type { Handler, Measure, Panel, Point } from "./data.ts";
import { stepped, text } from "./format.ts";
import type { Plot } from "./plot.ts";

interface Mark {
  tip: Panel["tips"][number];
  point: Point;
  /** What it says in place of its numbers. */
  text: string | undefined;
  /** Its place, as shares of the chart's width and height. */
  left: number;
  top: number;
}

function marksOf({ option, panel }: Plot): Mark[] {
  return panel.tips.flatMap((tip) => {
    const series = option.series[tip.series];
    if (!series) return [];
    const on = series.xAxisIndex ?? 0;
    const [grid, x, y] = [option.grid[on], option.xAxis[on], option.yAxis[on]] as [Grid, Axis, Axis];
    const [left, top] = [Number(grid.left), Number(grid.top)];
    const [across, down] = [panel.width - left - Number(grid.right), panel.height - top - Number(grid.bottom)];
    return series.data.flatMap((point, i) => {
      if (!point) return [];
      const [along, below] = [(point[0] - x.min) / (x.max - x.min), (y.max - point[1]) / (y.max - y.min)];
      return { tip, point, text: tip.texts?.[i], left: (left + across * along) / panel.width, top: (top + down * below) / panel.height };
    });
  });
}

function nearest(marks: Mark[], distance: (mark: Mark) => number): Mark | undefined {
  return marks.reduce<Mark | undefined>((best, mark) => (best && distance(best) <= distance(mark) ? best : mark), undefined);
}

function describe({ panel, option }: Plot, mark: Mark, all: Mark[]): string {
  if (mark.text) return mark.text;
  const { bin = 0, xAxisIndex = 0 } = option.series[mark.tip.series] as Series;
  const [x, y] = panel.axes[xAxisIndex] as [Measure, Measure];
  const at = mark.point[0];
  const edge = (value: number) => text(stepped(x.format, bin), value);
  const where = bin > Number(x.whole ?? false) ? `${edge(at - bin / 2)} to ${edge(at + bin / 2)}` : text(x.format, at);
  const told = panel.cloud
    ? [mark]
    : panel.tips.map((tip) =>
        nearest(
          all.filter((m) => m.tip === tip),
          (m) => Math.abs(m.left - mark.left),
        ),
      );
  const lines = told.filter((m) => m !== undefined).map((m) => `${m.tip.label}: ${text(y.format, m.point[2] ?? m.point[1])}`);
  return [`${x.title}: ${where}`, ...lines].join("\n");
}

export function tips(plot: Plot): Handler {
  const { element } = plot;
  const tip = Object.assign(document.createElement("div"), { className: "tip", role: "status" });
  const spot = Object.assign(document.createElement("i"), { className: "spot" });
  element.append(tip);
  let shown = -1;

  function hide(): void {
    shown = -1;
    tip.textContent = "";
    spot.remove();
  }

  function show(choose: (marks: Mark[]) => number): void {
    const all = marksOf(plot);
    // Along x, the first series is the one to point at.
    const marks = all.filter((mark) => plot.panel.cloud || mark.tip === all[0]?.tip).sort((a, b) => a.left - b.left);
    shown = Math.min(Math.max(choose(marks), 0), marks.length - 1);
    const mark = marks[shown];
    if (!mark) {
      hide();
      return;
    }
    const [x, y] = [mark.left * element.clientWidth, mark.top * element.clientHeight];
    tip.textContent = describe(plot, mark, all);
    // Below its mark a tip hides the chart, so it rises past the chart's top if the screen has room.
    const above = y - tip.offsetHeight - 12;
    tip.style.left = `${Math.max(0, Math.min(x - tip.offsetWidth / 2, element.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${element.getBoundingClientRect().top + above >= 0 ? above : y + 12}px`;
    Object.assign(spot.style, { left: `${x}px`, top: `${y}px` });
    element.append(spot);
  }

  function point(event: MouseEvent): void {
    const box = element.getBoundingClientRect();
    const upright = plot.panel.cloud ? 1 : 0;
    const distance = (mark: Mark) =>
      Math.hypot(box.left + mark.left * box.width - event.clientX, upright * (box.top + mark.top * box.height - event.clientY));
    show((marks) => marks.indexOf(nearest(marks, distance) as Mark));
  }

  element.addEventListener("redrawn", hide);
  addEventListener("resize", hide);
  return (event) => {
    if (event.target !== element) return;
    const key = event.type === "keydown" ? (event as KeyboardEvent).key : "";
    const to = { ArrowRight: shown + 1, ArrowLeft: shown - 1, Home: 0, End: Number.POSITIVE_INFINITY }[key];
    if (to !== undefined) show(() => to);
    else if (event.type === "click" || event.type === "pointermove") point(event as MouseEvent);
    else if (key === "Escape" || event.type === "focusout" || event.type === "pointerout") hide();
  };
}

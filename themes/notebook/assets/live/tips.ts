// Tells a chart's values on a tap, a hover or the arrow keys. It reads them from the
// option, so a still picture needs no ECharts for it.
import type { Axis, Grid, Series } from "../../../engine/option.ts";
import { say } from "../page/words.ts";
import type { Handler, Measure, Panel, Point } from "./data.ts";
import { range, stepped, text } from "./format.ts";
import type { Plot } from "./plot.ts";

const fingerRadius = 6;

interface Mark {
  tip: Panel["tips"][number];
  point: Point;
  /** What it says in place of its numbers. */
  text: string | undefined;
  /** Its place, as shares of the chart's width and height. */
  left: number;
  top: number;
  grid: number;
  /** Half its symbol, in the chart's own pixels. */
  radius: number;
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
      if ([along, below].some((share) => Math.abs(share - 0.5) > 0.501)) return []; // it is not drawn
      const place = { left: (left + across * along) / panel.width, top: (top + down * below) / panel.height };
      return { tip, point, text: tip.texts?.[i], ...place, grid: on, radius: (series.symbolSize ?? 0) / 2 };
    });
  });
}

function nearest(marks: Mark[], distance: (mark: Mark) => number): Mark | undefined {
  return marks.reduce<Mark | undefined>((best, mark) => (best && distance(best) <= distance(mark) ? best : mark), undefined);
}

const line = (Label: string, Value: string) => say("tip", { Label, Value });

function describe({ panel, option }: Plot, mark: Mark, all: Mark[]): string {
  if (mark.text) return mark.text;
  const { bin = 0, single, xAxisIndex = 0 } = option.series[mark.tip.series] as Series;
  const [x, y] = panel.axes[xAxisIndex] as [Measure, Measure];
  const at = mark.point[0];
  const where = !single && bin > Number(x.whole ?? false) ? range(stepped(x.format, bin), at - bin / 2, at + bin / 2) : text(x.format, at);
  const told =
    panel.cloud || panel.rows
      ? [mark]
      : panel.tips.map((tip) =>
          nearest(
            all.filter((m) => m.tip === tip && m.grid === mark.grid),
            (m) => Math.abs(m.left - mark.left),
          ),
        );
  const lines = told.filter((m) => m !== undefined).map((m) => m.text ?? line(m.tip.label, text(y.format, m.point[2] ?? m.point[1])));
  return [line(x.title, where), ...lines].join("\n");
}

/** The marks to point at, in the order that the keys take them. Along x, they are those of each grid's first series. */
function targets(all: Mark[], { cloud, rows }: Panel): Mark[] {
  const leading = new Map([...all].reverse().map((mark) => [mark.grid, mark.tip]));
  return all
    .filter((mark) => cloud || rows || mark.tip === leading.get(mark.grid))
    .sort((a, b) => a.grid - b.grid || (rows ? a.top - b.top : 0) || a.left - b.left);
}

/** How far a mark is from a place, both in the chart's own pixels. */
function distance(mark: Mark, x: number, y: number, { panel, option }: Plot): number {
  const [across, down] = [Math.abs(mark.left * panel.width - x), Math.abs(mark.top * panel.height - y)];
  if (panel.rows) return down + across / 1000;
  if (!panel.cloud) {
    const { top, bottom } = option.grid[mark.grid] as Grid;
    return across + 1000 * Math.max(0, Number(top) - y, y - panel.height + Number(bottom)) * Number(option.grid.length > 1);
  }
  // A mark with words of its own, such as the true value, lies over the cloud, so a finger on it means it.
  const gap = Math.hypot(across, down) - mark.radius;
  return mark.text && mark.radius && gap < fingerRadius ? gap - 1000 : gap;
}

type Choice = (marks: Mark[]) => number;

/** Only one tip shows at a time. */
let hideShown = () => {};
addEventListener("resize", () => hideShown());

export function tips(plot: Plot): Handler {
  const { element } = plot;
  const tip = Object.assign(document.createElement("div"), { className: "tip" });
  tip.setAttribute("role", "status");
  const spot = Object.assign(document.createElement("i"), { className: "spot" });
  element.append(tip);
  let shown = -1;
  /** How the shown mark was chosen, so that the tip can follow a chart that is redrawn. */
  let chosen: Choice | undefined;

  function hide(): void {
    shown = -1;
    chosen = undefined;
    tip.textContent = "";
    spot.remove();
  }

  function show(choose: Choice): void {
    tip.setAttribute("aria-live", choose === chosen ? "off" : "polite"); // a screen reader could not keep up with playback
    const all = marksOf(plot);
    const marks = targets(all, plot.panel);
    if (hideShown !== hide) hideShown();
    hideShown = hide;
    chosen = choose;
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
    const scale = plot.panel.width / box.width;
    const [x, y] = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
    show((marks) => marks.indexOf(nearest(marks, (mark) => distance(mark, x, y, plot)) as Mark));
  }

  element.addEventListener("redrawn", () => chosen && show(chosen));
  return (event) => {
    if (event.target !== element) return;
    const key = event.type === "keydown" ? (event as KeyboardEvent).key : "";
    const to = { ArrowRight: shown + 1, ArrowLeft: shown - 1, Home: 0, End: Number.POSITIVE_INFINITY }[key];
    if (to !== undefined) show(() => to);
    else if (event.type === "click" || event.type === "pointermove") point(event as MouseEvent);
    else if (key === "Escape" || event.type === "focusout" || event.type === "pointerout") hide();
  };
}

// Tells a chart's values on a tap, a hover or the arrow keys. It reads them from the
// option, so a still picture needs no ECharts for it.
import type { Handler, Point } from "./data.ts";
import { stepped, text } from "./format.ts";
import { dataOf, type Plot } from "./plot.ts";

interface Mark {
  label: string;
  point: Point;
  /** Its place, as shares of the chart's width and height. */
  left: number;
  top: number;
}

function marksOf({ option, panel }: Plot): Mark[] {
  const [grid, x, y] = [option.grid[0], option.xAxis[0], option.yAxis[0]];
  const across = panel.width - Number(grid.left) - Number(grid.right);
  const down = panel.height - Number(grid.top) - Number(grid.bottom);
  return panel.tips.series.flatMap(([name, label]) =>
    dataOf(option, name)
      .filter((point) => point !== null)
      .map((point) => ({
        label,
        point,
        left: (Number(grid.left) + (across * (point[0] - x.min)) / (x.max - x.min)) / panel.width,
        top: (Number(grid.top) + (down * (y.max - point[1])) / (y.max - y.min)) / panel.height,
      })),
  );
}

function nearest(marks: Mark[], distance: (mark: Mark) => number): Mark | undefined {
  return marks.reduce<Mark | undefined>((best, mark) => (best && distance(best) <= distance(mark) ? best : mark), undefined);
}

function describe({ panel }: Plot, mark: Mark, all: Mark[]): string {
  const { x, y, bin, cloud, series } = panel.tips;
  const at = mark.point[0];
  const edge = (value: number) => text(stepped(x.format, bin ?? 1), value);
  const where = bin ? `${edge(at - bin / 2)} to ${edge(at + bin / 2)}` : text(x.format, at);
  const told = cloud
    ? [mark]
    : series.map(([, label]) =>
        nearest(
          all.filter((m) => m.label === label),
          (m) => Math.abs(m.left - mark.left),
        ),
      );
  const lines = told.filter((m) => m !== undefined).map((m) => `${m.label}: ${text(y.format, m.point[2] ?? m.point[1])}`);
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
    const marks = all.filter((mark) => plot.panel.tips.cloud || mark.label === all[0]?.label).sort((a, b) => a.left - b.left);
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
    const upright = plot.panel.tips.cloud ? 1 : 0;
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

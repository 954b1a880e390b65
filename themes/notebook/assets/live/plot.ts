import type { Series } from "../../../engine/option.ts";
import type { Draw, Option, Panel, Point } from "./data.ts";
import { ceiling, levelTicks, uprightTicks } from "./scale.ts";

/** One chart on the page. It is redrawn as the build drew it, at the same size, so nothing jumps. */
export class Plot {
  readonly element: HTMLElement;
  readonly svg: SVGElement;
  panel: Panel;
  /** What the chart shows now. */
  option: Option;
  /** Missing for a figure that never moves. */
  private readonly draw: Draw | undefined;
  /** As JSON, the option that is on the page and the one that should be. */
  private drawn: string;
  private wanted: string;

  constructor(element: HTMLElement, panel: Panel, draw: Draw | undefined) {
    this.element = element;
    this.svg = element.querySelector("svg") as SVGElement;
    this.panel = panel;
    this.option = panel.option;
    this.draw = draw;
    this.drawn = JSON.stringify(panel.option);
    this.wanted = this.drawn;
  }

  show(panel: Panel, option = panel.option): void {
    this.panel = panel;
    this.option = option;
    this.wanted = JSON.stringify(option);
  }

  get stale(): boolean {
    return this.wanted !== this.drawn;
  }

  paint(): void {
    const { panel } = this;
    if (!this.draw) return;
    this.drawn = this.wanted;
    const drawn = this.svg.cloneNode() as SVGElement;
    drawn.innerHTML = this.draw(this.drawn, panel.width, panel.height);
    const [old, shapes] = [[...this.svg.children], [...drawn.children]];
    shapes.forEach((shape, i) => {
      // A shape that has not changed stays, which spares the browser laying out the axes again.
      if (!old[i]) this.svg.append(shape);
      else if (!old[i].isEqualNode(shape)) old[i].replaceWith(shape);
    });
    for (const spare of old.slice(shapes.length)) spare.remove();
    this.svg.ariaLabel = this.option === panel.option ? panel.alt : (panel.movedAlt ?? panel.alt);
    this.element.dispatchEvent(new Event("redrawn"));
  }
}

export function dataOf(option: Option, series: number): (Point | null)[] {
  return option.series[series]?.data ?? [];
}

export function withSeries(option: Option, index: number, change: Partial<Series>): Option {
  return { ...option, series: option.series.map((series, i) => (i === index ? { ...series, ...change } : series)) };
}

/** Moves the ends of the horizontal axis. */
export function withSpan(panel: Panel, option: Option, min: number, max: number): Option {
  const ticks = levelTicks(min, max, panel.axes[0][0].format, Number(option.grid[0].left));
  return { ...option, xAxis: [{ ...option.xAxis[0], min, max, ticks }] };
}

/** Gives a series new bars, and the vertical axis the height for them. */
export function withBars(panel: Panel, option: Option, series: number, data: Point[], floor: number): Option {
  const max = ceiling(Math.max(floor, ...data.map(([, height]) => height)));
  const { format, whole = false } = panel.axes[0][1];
  return { ...withSeries(option, series, { data }), yAxis: [{ ...option.yAxis[0], max, ticks: uprightTicks(0, max, format, whole) }] };
}

/** Writes into a figure's readout. */
export function write(figure: HTMLElement, reads: Record<string, string | undefined>): void {
  for (const element of figure.querySelectorAll<HTMLElement>("[data-read]")) {
    const text = reads[element.dataset.read ?? ""];
    if (text !== undefined && text !== element.textContent) element.textContent = text;
  }
}

/** Where a chart's views differ in their legends, it has them all, one over another. This shows those of one view. */
export function showLegends(figure: HTMLElement, view: number): void {
  for (const legend of figure.querySelectorAll<HTMLElement>(".legend[data-views]")) {
    legend.classList.toggle("away", !legend.dataset.views?.split(" ").includes(String(view)));
  }
}

/** The readout at one stop or view. */
export function readsAt(reads: Record<string, string[]> | undefined, index: number): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(reads ?? {}).map(([name, texts]) => [name, texts[index]]));
}

/**
 * Returns a function that runs work at the next frame, once however often it is called, and paints what work shows.
 * Charts take turns, because two in one frame are too slow for a phone.
 */
export function perFrame(plots: Plot[], work: () => void): () => void {
  let waiting = false;
  let turn = 0;
  return function request() {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
      const stale = plots.filter((plot) => plot.stale);
      stale[turn++ % stale.length]?.paint();
      if (stale.length > 1) request();
    });
  };
}

import type { Axis } from "../../../engine/option.ts";
import type { Draw, Option, Panel, Point } from "./data.ts";
import { ceiling, type Tick, uprightTicks } from "./scale.ts";

const rehearsals = 3;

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
    // ECharts' first drawings are several times slower than the rest, so they are done while the figure loads.
    for (let i = 0; i < rehearsals; i++) draw?.(this.drawn, panel.width, panel.height);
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
    const parsed = document.createElement("template");
    // The theme's CSS sets the type, and ECharts' own style sheet is for hovering.
    parsed.innerHTML = this.draw(this.drawn, panel.width, panel.height).replace(/<style.*<\/style>/s, "");
    const shapes = parsed.content.querySelectorAll("svg > :is(path, text), g > :is(path, text)");
    const old = [...this.svg.children];
    shapes.forEach((shape, i) => {
      shape.removeAttribute("style");
      shape.removeAttribute("class");
      // A shape that has not changed stays, which spares the browser laying out the axes again.
      if (!old[i]) this.svg.append(shape);
      else if (!old[i].isEqualNode(shape)) old[i].replaceWith(shape);
    });
    for (const spare of old.slice(shapes.length)) spare.remove();
    this.svg.ariaLabel = `${panel.tips.y.title} against ${panel.tips.x.title}. Its numbers follow the chart.`;
    this.element.dispatchEvent(new Event("redrawn"));
  }
}

export function dataOf(option: Option, name: string): (Point | null)[] {
  return option.series.find((series) => series.name === name)?.data ?? [];
}

export function withData(option: Option, name: string, data: (Point | null)[]): Option {
  return { ...option, series: option.series.map((series) => (series.name === name ? { ...series, data } : series)) };
}

export function spanning(axis: Axis, min: number, max: number, ticks: Tick[]): [Axis] {
  return [{ ...axis, min, max, axisLabel: { formatter: JSON.stringify(ticks) } }];
}

/** Gives the pile new bars, and the axis the height for them. Marks that ran to the top still do. */
export function withBars(panel: Panel, option: Option, bars: Point[], floor: number): Option {
  const before = option.yAxis[0].max;
  const top = ceiling(Math.max(floor, ...bars.map(([, height]) => height)));
  let result = withData(option, "pile", bars);
  for (const mark of ["range", "mean", "truth"]) {
    result = withData(
      result,
      mark,
      dataOf(result, mark).map((point) => (point?.[1] === before ? [point[0], top] : point)),
    );
  }
  const { format, whole = false } = panel.tips.y;
  return { ...result, yAxis: spanning(option.yAxis[0], 0, top, uprightTicks(0, top, format, whole)) };
}

/** Writes into a figure's readout. */
export function write(figure: HTMLElement, reads: Record<string, string | undefined>): void {
  for (const element of figure.querySelectorAll<HTMLElement>("[data-read]")) {
    const text = reads[element.dataset.read ?? ""];
    if (text !== undefined && text !== element.textContent) element.textContent = text;
  }
}

/** The readout at one stop or view. */
export function readsAt(reads: Record<string, string[]> | undefined, index: number): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(reads ?? {}).map(([name, texts]) => [name, texts[index]]));
}

/** Shows a slider's value beside it, and to a screen reader. */
export function label(slider: HTMLInputElement, text: string): void {
  slider.ariaValueText = text;
  slider.parentElement?.querySelector("[data-shows]")?.replaceChildren(text);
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

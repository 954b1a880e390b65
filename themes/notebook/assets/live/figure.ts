import type { Data, Draw, Handler } from "./data.ts";
import { player } from "./player.ts";
import { Plot } from "./plot.ts";
import { predict } from "./predict.ts";
import { sweep } from "./sweep.ts";
import { tips } from "./tips.ts";

const controls = { player, predict, sweep };

export interface Figure {
  element: HTMLElement;
  plots: Plot[];
  handle: Handler;
}

/** Gives a figure its tips and its controls. */
export function enliven(element: HTMLElement, data: Data, draw: Draw | undefined): Figure {
  const places = element.querySelectorAll<HTMLElement>(".plot");
  const plots = (data.views[data.shown] ?? []).map((panel, i) => new Plot(places[i] as HTMLElement, panel, draw));
  const handlers = plots.map(tips);
  if (data.control) handlers.push(controls[data.control](element, data, plots));
  return {
    element,
    plots,
    handle(event) {
      for (const handle of handlers) void handle(event);
    },
  };
}

const rehearsals = 3;
const rehearsed = new Set<string>();
let rehearsing = Promise.resolve();

/**
 * ECharts' first drawings of each sort are several times slower than the rest, so they are done ahead and thrown
 * away. Each is a task of its own, which a touch can come between.
 */
export function rehearse(figures: Data[], draw: Draw): void {
  for (const { option, width, height } of figures.flatMap((data) => data.views[data.shown] ?? [])) {
    const sort = [...new Set(option.series.map((series) => series.type))].sort().join();
    const times = rehearsed.size ? Number(!rehearsed.has(sort)) : rehearsals;
    rehearsed.add(sort);
    for (let i = 0; i < times; i++) {
      rehearsing = rehearsing
        .then(() => new Promise((next) => setTimeout(next)))
        .then(() => void draw(JSON.stringify(option), width, height));
    }
  }
}

// What a figure does once it is touched. It never samples: it replays and
// summarises what the build computed.
import type { Data, Draw, Handler } from "./live/data.ts";
import { player } from "./live/player.ts";
import { Plot } from "./live/plot.ts";
import { predict } from "./live/predict.ts";
import { sweep } from "./live/sweep.ts";
import { tips } from "./live/tips.ts";

const controls = { player, predict, sweep };

export function start(figure: HTMLElement, data: Data, draw?: Draw): Handler {
  const elements = figure.querySelectorAll<HTMLElement>(".plot");
  const plots = (data.views[data.shown] ?? []).map((panel, i) => new Plot(elements[i] as HTMLElement, panel, draw));
  const handlers = plots.map(tips);
  if (data.control) handlers.push(controls[data.control](figure, data, plots));
  return (event) => {
    for (const handle of handlers) handle(event);
  };
}

// What a figure does once it is touched. It never samples: it replays and
// summarises what the build computed.
import type { Data, Draw, Handler } from "./live/data.ts";
import { player } from "./live/player.ts";
import { Plot } from "./live/plot.ts";
import { predict } from "./live/predict.ts";
import { sweep } from "./live/sweep.ts";
import { tips } from "./live/tips.ts";

export function start(figure: HTMLElement, data: Data, draw?: Draw): Handler {
  // The still picture is of the view that the controls started on.
  const slider = figure.querySelector<HTMLInputElement>(".sweep input");
  const drop = figure.querySelector<HTMLInputElement>("[name=drop]");
  const view = data.views[Number(slider?.defaultValue ?? drop?.defaultChecked ?? 0)] ?? [];
  const elements = figure.querySelectorAll<HTMLElement>(".plot");
  const plots = view.map((panel, i) => new Plot(elements[i] as HTMLElement, panel, draw));

  const handlers = plots.map(tips);
  if (data.stops) handlers.push(player(figure, data, plots));
  else if (data.predict && plots[0]) handlers.push(predict(figure, data.predict, plots[0]));
  else if (slider) handlers.push(sweep(figure, slider, data, plots));
  return (event) => {
    for (const handle of handlers) handle(event);
  };
}

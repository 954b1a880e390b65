import { label } from "../page/controls.ts";
import type { Data, Handler } from "./data.ts";
import { type Plot, perFrame, readsAt, showLegends, write } from "./plot.ts";

/** Shows the chain that the slider points at. */
export function sweep(figure: HTMLElement, data: Data, plots: Plot[]): Handler {
  const slider = figure.querySelector("input") as HTMLInputElement;
  const update = perFrame(plots, () => {
    const reads = readsAt(data.reads, slider.valueAsNumber);
    data.views[slider.valueAsNumber]?.forEach((panel, i) => {
      plots[i]?.show(panel);
    });
    showLegends(figure, slider.valueAsNumber);
    write(figure, reads);
    label(slider, reads.setting ?? "");
  });
  return (event) => {
    if (event.type === "input") update();
  };
}

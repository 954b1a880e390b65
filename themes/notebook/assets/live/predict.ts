import type { Handler, Point, Predictor } from "./data.ts";
import { range, text } from "./format.ts";
import { evaluate, type Names } from "./formula.ts";
import { label, type Plot, perFrame, spanning, withBars, withData, write } from "./plot.ts";
import { exactly, follow, levelTicks, quantile, shares } from "./scale.ts";

/** The formula's value at every kept step, in order of size. */
function pileOf(p: Predictor, inputs: Names): Float64Array {
  const values = evaluate(p.formula, { ...p.draws, ...inputs });
  const pile = new Float64Array(p.repeats.reduce((sum, n) => sum + n));
  let filled = 0;
  p.repeats.forEach((n, i) => {
    pile.fill(values[values.length > 1 ? i : 0] as number, filled, filled + n);
    filled += n;
  });
  return pile.sort();
}

/** Puts the kept draws through the model's formula at the sliders' values. */
export function predict(figure: HTMLElement, p: Predictor, plot: Plot): Handler {
  const still = plot.panel;
  const { format } = still.tips.x;
  let bins = p.bins;

  function readSliders(): Names {
    const inputs: Names = {};
    const outside: string[] = [];
    for (const input of p.inputs) {
      const slider = [...figure.querySelectorAll("input")].find(({ name }) => name === input.name);
      const value = slider?.valueAsNumber ?? input.value;
      if (slider) label(slider, text(input.format, value));
      if (value < input.span[0] || value > input.span[1]) outside.push(input.notice);
      inputs[input.name] = [value];
    }
    write(figure, { notice: outside.join("; ") });
    return inputs;
  }

  const update = perFrame([plot], () => {
    const pile = pileOf(p, readSliders());
    const mean = pile.reduce((sum, x) => sum + x) / pile.length;
    let option = still.option;
    if (!Number.isFinite(mean)) {
      write(figure, { mean: "–", range: "No value here" });
      plot.show(still, { ...option, series: [] });
      return;
    }
    const [low, high] = [quantile(pile, (1 - p.level) / 2), quantile(pile, (1 + p.level) / 2)];
    write(figure, { mean: text(format, mean), range: range(format, low, high) });

    bins = follow({ ...bins, width: p.bins.width }, quantile(pile, 0.001), quantile(pile, 0.999));
    const end = exactly(bins.low + bins.count * bins.width);
    const inside = (x: number) => Math.min(Math.max(x, bins.low), end);
    const top = option.yAxis[0].max;
    option = { ...option, xAxis: spanning(option.xAxis[0], bins.low, end, levelTicks(bins.low, end, format, Number(option.grid[0].left))) };
    option = withData(option, "range", [
      [inside(low), top],
      [inside(high), top],
    ]);
    option = withData(option, "mean", [
      [inside(mean), 0],
      [inside(mean), top],
    ]);
    const bars = shares(pile, bins).map((share, i): Point => [bins.low + (i + 0.5) * bins.width, share]);
    plot.show({ ...still, tips: { ...still.tips, bin: bins.width } }, withBars(still, option, bars, top));
  });
  return (event) => {
    if (event.type === "input") update();
  };
}

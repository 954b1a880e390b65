import { label } from "../page/controls.ts";
import { corrector, type Told } from "./anchors.ts";
import type { Data, Handler, Point, Predictor } from "./data.ts";
import { type Format, range, text } from "./format.ts";
import { evaluate } from "./formula.ts";
import { dataOf, type Plot, perFrame, withBars, withSeries, withSpan, write } from "./plot.ts";
import { exactly, follow, quantile, shares } from "./scale.ts";

/** The formula's value at every kept step, in order of size. */
function pileOf(p: Predictor, setting: number[]): Float64Array {
  const inputs = Object.fromEntries(p.inputs.map(({ name }, i) => [name, setting.slice(i, i + 1)]));
  const values = evaluate(p.formula, { ...p.draws, ...inputs });
  const pile = new Float64Array(p.repeats.reduce((sum, n) => sum + n));
  let filled = 0;
  p.repeats.forEach((n, i) => {
    pile.fill(values[values.length > 1 ? i : 0] as number, filled, filled + n);
    filled += n;
  });
  return pile.sort();
}

function tell(p: Predictor, pile: Float64Array): Told {
  const mean = pile.reduce((sum, x) => sum + x) / pile.length;
  const centre = p.median && Number.isFinite(mean) ? quantile(pile, 0.5) : mean;
  return [centre, quantile(pile, (1 - p.level) / 2), quantile(pile, (1 + p.level) / 2)];
}

/** The format for a range, whose numbers may be out by doubt. */
function formatOf(p: Predictor, low: number, high: number, doubt: number): Format {
  // Monte Carlo error shrinks with the pile, so a range a tenth as wide has one more digit.
  const more = p.width && high > low ? Math.round(Math.log10(p.width / (high - low))) : 0;
  const decimals = Math.min((p.format.decimals ?? 0) + more, 15);
  const placeOf = (x: number) => Math.floor(-Math.log10(x)) - (p.format.shift ?? 0);
  const [size, sure] = [Math.max(-low, high), placeOf(doubt)];
  if (p.format.exponent) return { ...p.format, decimals: Math.max(0, Math.min(decimals, sure - placeOf(size) - 1)) };
  return sure < (p.format.fixed ? decimals : placeOf(size) + 3) ? { ...p.format, fixed: true, decimals: sure } : { ...p.format, decimals };
}

/** Puts the kept draws through the model's formula at the sliders' values. */
export function predict(figure: HTMLElement, data: Data, plots: Plot[]): Handler {
  const [p, plot] = [data.predict as Predictor, plots[0] as Plot];
  const still = plot.panel;
  const correct = corrector(p, (setting) => tell(p, pileOf(p, setting)));
  let bins = p.bins;

  function readSliders(): number[] {
    const outside: string[] = [];
    const setting = p.inputs.map((input) => {
      const slider = [...figure.querySelectorAll("input")].find(({ name }) => name === input.name);
      const value = slider?.valueAsNumber ?? input.value;
      if (slider) label(slider, text(input.format, value));
      if (value < input.span[0] || value > input.span[1]) outside.push(input.notice);
      return value;
    });
    write(figure, { notice: outside.join("; ") });
    return setting;
  }

  const update = perFrame([plot], () => {
    const setting = readSliders();
    const pile = pileOf(p, setting);
    const [[mean, low, high], doubt] = correct(setting, tell(p, pile));
    if (!Number.isFinite(mean)) {
      write(figure, { mean: "–", range: p.undefined });
      plot.show(still, { ...still.option, series: [] });
      return;
    }
    const format = formatOf(p, low, high, doubt);
    write(figure, { mean: text(format, mean), range: range(format, low, high) });

    if (p.reach) bins = follow({ ...bins, width: p.bins.width }, quantile(pile, 0.001), quantile(pile, 0.999), p.reach);
    let option = withSpan(still, still.option, bins.low, exactly(bins.low + bins.count * bins.width));
    const bars = shares(pile, bins).map((share, i): Point => [bins.low + (i + 0.5) * bins.width, share]);
    for (const { kind, series } of still.tracks ?? []) {
      const [from = mean, to = mean] = kind === "range" ? [low, high] : [];
      if (kind === "pile") option = withBars(still, withSeries(option, series, { bin: bins.width }), series, bars, option.yAxis[0].max);
      else option = withSeries(option, series, { data: dataOf(option, series).map((end, i) => end && [i < 2 ? from : to, end[1]]) });
    }
    plot.show(still, option);
  });
  return (event) => {
    if (event.type === "input") update();
  };
}

// The twin of ticks.go in the Go package "chart". Both run themes/testdata/cases.json.
import type { Tick } from "../../../engine/option.ts";
import { type Format, power, stepped, text } from "./format.ts";

export interface Bins {
  low: number;
  width: number;
  count: number;
}

const mostBins = 40;
const chartWidth = 300;
const right = 25;

export function exactly(x: number): number {
  return Number(x.toPrecision(15));
}

function niceStep(rough: number): number {
  const unit = power(Math.floor(Math.log10(rough)));
  return exactly(([1, 2, 5].find((lead) => lead * unit >= rough * (1 - 1e-9)) ?? 10) * unit);
}

function textWidth(label: string): number {
  return [...label].reduce((sum, c) => sum + (",. \u00a0\u202f’".includes(c) ? 4 : "%M".includes(c) || c >= "\u2e80" ? 13 : 7.5), 0);
}

function ticksEvery(step: number, low: number, high: number, f: Format): Tick[] {
  const wordy = [f.prefix, f.suffix].some((unit) => [...(unit ?? "")].length > 3);
  const bare = { ...f, prefix: "", suffix: "", shift: 0, exponent: "", signed: false, ...(f.shift === 2 && { shift: 2, suffix: "%" }) };
  const format = stepped(wordy ? bare : f, step);
  const size = Math.max(-low, high);
  if (size * power(format.shift ?? 0) < 1e-6 && size < 100 * step) format.fixed = false;
  const ticks: Tick[] = [];
  for (let i = Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) {
    const value = exactly(i * step);
    const unscaled = value === 0 && (format.shift ?? 0) < 0; // not "0k"
    ticks.push([value, text(unscaled ? { ...format, suffix: "", decimals: 0, exponent: "" } : format, value)]);
  }
  return ticks;
}

export function uprightTicks(low: number, high: number, f: Format, whole: boolean): Tick[] {
  return ticksEvery(Math.max(niceStep((high - low) / 5), whole ? 1 : 0), low, high, f);
}

export function levelTicks(low: number, high: number, f: Format, left: number): Tick[] {
  const perUnit = (chartWidth - right - left) / (high - low);
  let crowded: Tick[] = [];
  for (let step = niceStep((high - low) / 6); ; step = niceStep(step * 1.5)) {
    const ticks = ticksEvery(step, low, high, f).filter(([value, label]) => {
      const x = left + (value - low) * perUnit;
      return x >= textWidth(label) / 2 && x + textWidth(label) / 2 <= chartWidth;
    });
    if (ticks.length < 2) {
      const [first, last] = [crowded[0], crowded.at(-1)];
      if (!first || !last) return ticks;
      return (textWidth(first[1]) + textWidth(last[1])) / 2 > (last[0] - first[0]) * perUnit ? [first] : [first, last];
    }
    if (ticks.every(([, label]) => textWidth(label) + 8 <= step * perUnit)) return ticks;
    crowded = ticks;
  }
}

/** The top of an axis that starts at 0 and must hold tallest. */
export function ceiling(tallest: number): number {
  const step = niceStep(tallest / 5);
  return exactly(Math.ceil(tallest / step - 1e-9) * step);
}

function widened(low: number, high: number): [number, number] {
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low > size * 1e-11 && high - low > 1e-290) return [low, high];
  const margin = size < 1e-290 ? 1 : size / 10;
  return [low - margin, high + margin];
}

/** Bins for a pile that has moved to from..to: as near to b as they can be, and no further out than its reach. */
export function follow(b: Bins, from: number, to: number, reach: [number, number]): Bins {
  const [least, most] = widened(Math.min(reach[0], from), Math.max(reach[1], to));
  const [low, high] = widened(from, to).map((end) => Math.min(Math.max(end, least), most)) as [number, number];
  const width = Math.min(Math.max(b.width, niceStep((high - low) / (mostBins - 2))), niceStep((high - low) / 8));
  const [below, above] = [(x: number) => Math.floor(x / width + 1e-9), (x: number) => Math.ceil(x / width - 1e-9)];
  const count = Math.min(mostBins, above(most) - below(least));
  const first = Math.min(Math.max(Math.round(b.low / width), above(high) - count, below(least)), below(low), above(most) - count);
  return { low: exactly(first * width), width, count };
}

/** The share of the values in each bin. The last bin holds its upper edge too. */
export function shares(values: ArrayLike<number>, b: Bins): number[] {
  const counts = new Float64Array(b.count);
  for (let i = 0; i < values.length; i++) {
    const at = ((values[i] as number) - b.low) / b.width + 1e-9;
    if (at >= 0 && at <= b.count + 2e-9) (counts[Math.min(Math.floor(at), b.count - 1)] as number)++;
  }
  return Array.from(counts, (count) => count / values.length);
}

/** NumPy's default quantile, of values that are in order. */
export function quantile(sorted: ArrayLike<number>, q: number): number {
  const at = (sorted.length - 1) * q;
  const below = sorted[Math.floor(at)] as number;
  return below + ((sorted[Math.ceil(at)] as number) - below) * (at % 1);
}

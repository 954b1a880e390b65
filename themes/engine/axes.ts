// Writes a grid's rules, ticks and titles. The package "chart" has settled where each of them
// goes, so ECharts' own axes, a third of a chart's cost, would only lay them out again.
import { format } from "echarts/core";
import type { Axis, Grid } from "./option.ts";

const lineHeight = 13;

const tenths = (pixels: number) => Math.round(pixels * 10) / 10;

/** The middle of a pixel, so that a thin line is sharp. */
const sharp = (pixels: number) => Math.floor(pixels) + 0.5;

/** Lines of text, of which the share `above` lies over y. */
function words(text: string, x: number, y: number, anchor: string, above: number): string {
  return text
    .split("\n")
    .map((line, i, lines) => {
      const middle = y + lineHeight * (i + 0.5 - above * lines.length);
      return line && `<text x="${tenths(x)}" y="${tenths(middle)}" text-anchor="${anchor}">${format.encodeHTML(line)}</text>`;
    })
    .join("");
}

function strokes(path: string, colour: string): string {
  return path && `<path d="${path}" fill="none" stroke="var(--${colour})"/>`;
}

function placed({ min, max, ticks = [] }: Axis, from: number, to: number) {
  return ticks
    .filter(([value]) => value >= min && value <= max)
    .map(([value, label]) => ({ at: from + ((value - min) / (max - min)) * (to - from), label }));
}

/** Returns what lies under a grid's marks. */
export function axes(grid: Grid, x: Axis, y: Axis, width: number, height: number): string {
  const [left, top] = [Number(grid.left), Number(grid.top)];
  const [right, bottom] = [width - Number(grid.right), height - Number(grid.bottom)];
  const [across, upright] = [placed(x, left, right), placed(y, bottom, top)];
  const rule = (at: number) => `M${left} ${sharp(at)}H${right}`;
  return [
    strokes(upright.map(({ at }) => rule(at)).join(""), "rule"),
    strokes(rule(bottom) + across.map(({ at }) => `M${sharp(at)} ${bottom}v4`).join(""), "soft"),
    '<g fill="var(--soft)">',
    y.indented ? words(y.name ?? "", left, top - 3, "start", 1) : words(y.name ?? "", 1, top - 12, "start", 1),
    ...upright.map(({ at, label }) => words(label, left - 6, at, "end", 0.5)),
    ...across.map(({ at, label }) => words(label, at, bottom + 6, "middle", 0)),
    words(x.name ?? "", (left + right) / 2, bottom + 25, "middle", 0),
    "</g>",
  ].join("");
}

import type { Option, Panel, Point } from "./data.ts";
import { dataOf, spanning, withBars, withData } from "./plot.ts";
import { levelTicks } from "./scale.ts";

/** What a chart shows at a stop, which is so many steps in. Before hop reaches 1, a walker that moved is still in the air. */
export function frame(panel: Panel, stop: number, step: number, hop: number): Option {
  const singly = stop === step;
  let option = panel.option;
  for (const reel of panel.reels ?? []) {
    const whole = dataOf(panel.option, reel.series);
    const points = reel.points?.[stop] ?? [];
    if (reel.counts) {
      const total = reel.totals?.[stop] || 1;
      const bars = whole.map((bar, i): Point => [bar?.[0] ?? 0, (reel.counts?.[stop]?.[i] ?? 0) / total]);
      option = withBars(panel, option, bars, reel.floor ?? 1);
    } else if (reel.ends) {
      // The whole path is thinned. While every step is a stop, the places of its head are the path in full.
      const path = singly ? (reel.points ?? []).slice(0, stop + 1).flat() : [...whole.slice(0, reel.ends[stop]), ...points];
      option = withData(withData(option, reel.series, path), `${reel.series} head`, points);
    } else {
      const [from, to] = [reel.points?.[stop - 1]?.[0], points[0]];
      const airborne = reel.hops && hop < 1 && from && to && from[0] !== to[0];
      option = withData(option, reel.series, airborne ? [arc(from, to, hop, panel.option.yAxis[0].max / 8)] : points);
    }
  }
  return panel.zooms && singly ? closeUp(panel, option, step <= 50 ? 50 : Math.ceil(step / 100) * 100) : option;
}

function arc(from: Point, to: Point, t: number, rise: number): Point {
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t + 4 * rise * t * (1 - t)];
}

/** Ends a trace's axis early: on the whole of it, a single step is a fraction of a pixel. */
function closeUp(panel: Panel, option: Option, end: number): Option {
  if (end >= option.xAxis[0].max) return option;
  return {
    ...option,
    xAxis: spanning(option.xAxis[0], 0, end, levelTicks(0, end, panel.tips.x.format, Number(option.grid[0].left))),
    series: option.series.map((series) => ({ ...series, data: series.data.map((p): Point | null => p && [Math.min(p[0], end), p[1]]) })),
  };
}

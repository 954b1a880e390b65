import type { Option, Panel, Point } from "./data.ts";
import { dataOf, withBars, withData } from "./plot.ts";

/** What a chart shows at a stop. Before hop reaches 1, a walker that moved is still in the air. */
export function frame(panel: Panel, stop: number, hop: number): Option {
  let option = panel.option;
  for (const reel of panel.reels ?? []) {
    const whole = dataOf(panel.option, reel.series);
    if (reel.counts) {
      const total = reel.totals?.[stop] || 1;
      const bars = whole.map((bar, i): Point => [bar?.[0] ?? 0, (reel.counts?.[stop]?.[i] ?? 0) / total]);
      option = withBars(panel, option, bars, reel.floor ?? 1);
    } else if (reel.ends) {
      option = withData(option, reel.series, whole.slice(0, reel.ends[stop]));
    } else {
      const points = reel.points?.[stop] ?? [];
      const [from, to] = [reel.points?.[stop - 1]?.[0], points[0]];
      const airborne = reel.hops && hop < 1 && from && to && from[0] !== to[0];
      option = withData(option, reel.series, airborne ? [arc(from, to, hop, panel.option.yAxis[0].max / 8)] : points);
    }
  }
  return option;
}

function arc(from: Point, to: Point, t: number, rise: number): Point {
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t + 4 * rise * t * (1 - t)];
}

import type { Option, Panel, Point } from "./data.ts";
import { dataOf, withBars, withSeries, withSpan } from "./plot.ts";

/** What a chart shows at a stop, which is so many steps in. Before hop reaches 1, a walker that moved is still in the air. */
export function frame(panel: Panel, stop: number, step: number, hop: number): Option {
  const singly = stop === step;
  let option = panel.option;
  for (const track of panel.tracks ?? []) {
    const whole = dataOf(panel.option, track.series);
    if (track.kind === "counts") {
      const total = track.totals?.[stop] || 1;
      const bars = whole.map((bar, i): Point => [bar?.[0] ?? 0, (track.counts[stop]?.[i] ?? 0) / total]);
      option = withBars(panel, option, track.series, bars, track.floor);
    } else if (track.kind === "path") {
      const head = track.points[stop] ?? [];
      // The whole path is thinned. While every step is a stop, the places of its head are the path in full.
      const path = singly ? track.points.slice(0, stop + 1).flat() : [...whole.slice(0, track.ends[stop]), ...head];
      option = withSeries(withSeries(option, track.series, { data: path }), track.series + 1, { data: head });
    } else if ("points" in track) {
      const points = track.points[stop] ?? [];
      const [from, to] = [track.points[stop - 1]?.[0], points[0]];
      const airborne = track.kind === "hops" && hop < 1 && from && to && from[0] !== to[0];
      option = withSeries(option, track.series, { data: airborne ? [arc(from, to, hop, panel.option.yAxis[0].max / 8)] : points });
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
  const series = option.series.map((s) => ({ ...s, data: s.data.map((p): Point | null => p && [Math.min(p[0], end), p[1]]) }));
  return withSpan(panel, { ...option, series }, 0, end);
}

import type { Option, Panel, Point, Stops } from "./data.ts";
import { dataOf, withBars, withSeries, withSpan } from "./plot.ts";

/** What a chart shows at a stop, which is so many steps in. Before hop reaches 1, the step is still under way. */
export function frame(panel: Panel, stop: number, step: number, hop: number): Option {
  const singly = stop === step;
  let option = panel.option;
  let stops: Stops["points"] = [];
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
    } else {
      const { kind, points, earlier = 0, follows = 0 } = track as Stops;
      stops = points ?? stops ?? [];
      const [before, now] = [stops[stop - 1] ?? [], stops[stop] ?? []];
      let data = [...stops.slice(Math.max(0, stop - earlier), stop).flat(), ...(kind === "unrolls" ? unrolled(now, hop) : now)];
      if (hop < 1 && kind === "arrives") data = stops.slice(Math.max(0, stop - earlier - 1), stop).flat();
      if (hop < 1 && kind === "leads") data = [dataOf(option, track.series - follows).findLast(Boolean) ?? before[0] ?? null];
      if (hop < 1 && kind === "hops" && before[0] && now[0] && before[0][0] !== now[0][0])
        data = [arc(before[0], now[0], hop, option.yAxis[0].max / 8)];
      option = withSeries(option, track.series, { data });
    }
  }
  return panel.zooms && singly ? closeUp(panel, option, step <= 50 ? 50 : Math.ceil(step / 100) * 100) : option;
}

/** The first share of a line, each piece of which takes the same time. */
function unrolled(line: (Point | null)[], share: number): (Point | null)[] {
  const points = line.filter((point) => point !== null);
  const pieces = share * (points.length - 1);
  const [from, to] = [points[Math.floor(pieces)], points[Math.floor(pieces) + 1]];
  return from && to ? [...points.slice(0, Math.floor(pieces) + 1), arc(from, to, pieces % 1, 0)] : line;
}

function arc(from: Point, to: Point, t: number, rise: number): Point {
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t + 4 * rise * t * (1 - t)];
}

/** Ends a trace's axis early: on the whole of it, a single step is a fraction of a pixel. */
function closeUp(panel: Panel, option: Option, end: number): Option {
  return end < option.xAxis[0].max ? withSpan(panel, option, 0, end) : option;
}

// Fits the points of a series to its axes. It is done here, not in Go, because the browser moves both.
import type { Axis, Point, Series } from "./option.ts";

export type Points = (Point | null)[];

/** The outline of a dense path: along the highest point of each column, and back along the lowest. */
function envelope(points: Points, columns: number, x: Axis, y: Axis, down: number): Points {
  const [highs, lows]: [Point[], Point[]] = [[], []];
  for (const point of points) {
    if (!point) continue;
    const at = x.min + (Math.floor(((point[0] - x.min) * columns) / (x.max - x.min)) * (x.max - x.min)) / columns;
    const [high, low] = [highs[highs.length - 1], lows[lows.length - 1]];
    if (high?.[0] === at && low) {
      high[1] = Math.max(high[1], point[1]);
      low[1] = Math.min(low[1], point[1]);
    } else {
      highs.push([at, point[1]]);
      lows.push([at, point[1]]);
    }
  }
  // On a thick band nobody sees a fraction of a pixel, and whole ones take a third fewer bytes.
  const pixel = (y.max - y.min) / down;
  highs.forEach((high, i) => {
    const low = lows[i] as Point;
    if (high[1] - low[1] > 3 * pixel) for (const p of [high, low]) p[1] = y.min + Math.round((p[1] - y.min) / pixel) * pixel;
  });
  // The corners of a level stretch are enough, as where an unknown of 0 or 1 fills its axis.
  const corners = (edge: Point[]) => edge.filter((p, i) => p[1] !== edge[i - 1]?.[1] || p[1] !== edge[i + 1]?.[1]);
  return [...corners(highs), ...corners(lows).reverse(), ...highs.slice(0, 1)];
}

/** Adds a point wherever a line crosses an end of an axis. */
function split(points: Points, x: Axis, y: Axis): Points {
  return points.flatMap((to, i) => {
    const from = points[i - 1];
    if (!from || !to) return [to];
    const [across, up] = [to[0] - from[0], to[1] - from[1]];
    const crossings = [(x.min - from[0]) / across, (x.max - from[0]) / across, (y.min - from[1]) / up, (y.max - from[1]) / up];
    const along = crossings.filter((t) => t > 0 && t < 1).sort((a, b) => a - b);
    return [...along.map((t): Point => [from[0] + t * across, from[1] + t * up]), to];
  });
}

/** The points to draw, on a grid so many pixels down. Beyond the axes a fill is pressed against their ends, and all else is cut off. */
export function fitted(series: Series, x: Axis, y: Axis, down: number): Points {
  let points = series.data;
  if (series.label || series.bin) return points;
  if (series.tall) points = points.map((p) => p && [p[0], y.min + p[1] * (y.max - y.min)]);
  if (series.envelope) points = envelope(points, series.envelope, x, y, down);
  const [slackX, slackY] = [(x.max - x.min) / 1000, (y.max - y.min) / 1000];
  const inside = (p: Point | null) =>
    !p || (p[0] >= x.min - slackX && p[0] <= x.max + slackX && p[1] >= y.min - slackY && p[1] <= y.max + slackY);
  if (points.every(inside)) return points;
  if (series.type !== "line") return points.filter(inside);
  const clamp = (value: number, axis: Axis) => Math.min(Math.max(value, axis.min), axis.max);
  return split(points, x, y).map((p) => (inside(p) ? p : p && (series.fill || series.areaStyle) ? [clamp(p[0], x), clamp(p[1], y)] : null));
}

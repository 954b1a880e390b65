// The part of an ECharts option that the figure package writes.

/** The third number, if any, is told in place of y. */
export type Point = [x: number, y: number, told?: number];

export interface Axis {
  min: number;
  max: number;
  name?: string;
  /** formatter is the ticks, as JSON: a list of [value, label]. */
  axisLabel: { formatter: string };
}

export interface Series {
  type: string;
  /** The name by which a live control finds the series. */
  name: string;
  /** A null lifts the pen. */
  data: (Point | null)[];
}

export interface Option {
  grid: [{ left: string; right: string; top: string; bottom: string }];
  xAxis: [Axis];
  yAxis: [Axis];
  series: Series[];
}

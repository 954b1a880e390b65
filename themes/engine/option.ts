// An ECharts option, as the Go package "chart" writes it.

/** The third number, if any, is told in place of y. */
export type Point = [x: number, y: number, told?: number];

export type Tick = [value: number, label: string];

export interface Axis {
  min: number;
  max: number;
  name?: string;
  ticks?: Tick[];
  /** The title of a vertical axis starts at its grid, not at the edge of the chart. */
  indented?: boolean;
}

export interface Series {
  type: string;
  color: string;
  lineStyle?: { width?: number };
  areaStyle?: object;
  itemStyle?: object;
  /** Set when its points are texts. */
  label?: object;
  /** A null lifts the pen. */
  data: (Point | null)[];
  /** The grid that it is drawn on, if not the first. */
  xAxisIndex?: number;
  symbolSize?: number;
  /** Each y runs from 0 at the foot of the vertical axis to 1 at its top. */
  tall?: boolean;
  /** How far apart bars stand. */
  bin?: number;
  /** Each bar stands for its own x, not for the range round it. */
  single?: boolean;
  /** A line is filled, with this opacity. */
  fill?: number;
  /** A line is drawn as the band between its lowest and highest point in each of so many columns. */
  envelope?: number;
}

export interface Grid {
  left: string;
  right: string;
  top: string;
  bottom: string;
}

type Some<T> = [T, ...T[]];

/** Each grid has the axes at its own index. */
export interface Option {
  grid: Some<Grid>;
  xAxis: Some<Axis>;
  yAxis: Some<Axis>;
  series: Series[];
}

// A figure's data file, as the Go packages "figure" and "chart" write it.
import type { Option, Point } from "../../../engine/option.ts";
import type { Load } from "../page/load.ts";
import type { Told } from "./anchors.ts";
import type { Format } from "./format.ts";
import type { Term } from "./formula.ts";
import type { Bins } from "./scale.ts";

export type { Option, Point };

/** It returns a promise if the event has to wait for the network. */
export type Handler = (event: Event) => Promise<void> | void;

/** What the page gives a figure that it has loaded. */
export interface Tools {
  /** Missing if nothing in it moves as yet. */
  draw: Draw | undefined;
  load: Load;
  loadDraw: () => Promise<Draw>;
  /** The reader is not waiting for it. */
  idle: boolean;
}

/** ECharts: an option, as JSON, to what goes inside an svg element. */
export type Draw = (option: string, width: number, height: number) => string;

export interface Data {
  /** The sets of charts that a toggle or a slider chooses among, and which of them the still picture shows. */
  views: Panel[][];
  shown: number;
  /** What moves the charts, if anything does. */
  control?: "player" | "predict" | "sweep";
  /** The step counts that playback can show. */
  stops?: number[];
  /** How many milliseconds a single step takes, if the walker travels. */
  animated?: number;
  /** Each readout's text per stop, or per view when there are no stops. */
  reads?: Record<string, string[]>;
  predict?: Predictor;
}

export interface Panel {
  option: Option;
  width: number;
  height: number;
  /** The text alternative of the option as it is here, and once a control has changed it. */
  alt: string;
  movedAlt?: string;
  /** The two axes of each grid. */
  axes: [[x: Measure, y: Measure], ...[x: Measure, y: Measure][]];
  /** The series that tell their values. With texts, a point tells its own text instead. */
  tips: { series: number; label: string; texts?: string[] }[];
  /** A tap finds the nearest point in both directions, not only along x. */
  cloud?: boolean;
  /** A tap finds the nearest point along y, and the keys go from the top down. */
  rows?: boolean;
  tracks?: Track[];
  /** Playback shows the first steps up close. */
  zooms?: boolean;
}

export interface Measure {
  title: string;
  format: Format;
  whole?: boolean;
}

/** The heights of bars at each stop, as shares of totals if there are any. Their axis is at least floor high. */
interface Counts {
  kind: "counts";
  counts: number[][];
  totals?: number[];
  floor: number;
}

/** How many of a path's points show at each stop, and the place of its head, which the next series marks. */
interface Path {
  kind: "path";
  ends: number[];
  points: Point[][];
}

/**
 * The points of each stop, or without them those of the track before. Those of so many earlier stops stay.
 * While a step is under way, its points are there at once, or arrive at its end, or are a line that unrolls.
 * One point may also hop from where it was, or lead the line that it follows, which is so many series before it.
 */
export interface Stops {
  kind: "points" | "arrives" | "unrolls" | "hops" | "leads";
  points?: (Point | null)[][];
  earlier?: number;
  follows?: number;
}

/** How the controls change one series. A pile, its mean and its range are those of a forecast. */
export type Track = { series: number } & (Counts | Path | Stops | { kind: "pile" | "mean" | "range" });

export interface Predictor {
  formula: Term;
  draws: Record<string, number[]>;
  repeats: number[];
  inputs: { name: string; value: number; format: Format; span: [number, number]; notice: string; anchored?: number[] }[];
  /** If the draws are only a sample, the whole chain's numbers at every combination of the inputs' anchored values. */
  anchors?: (Told | null)[];
  level: number;
  bins: Bins;
  /** The tails allow no mean, so the median stands in its place. */
  median?: boolean;
  /** The format of the readout. With a width, its digits are those that Monte Carlo error leaves of a range that wide. */
  format: Format;
  width?: number;
  /** The least and the most that the sliders can make of it. Without these the author has fixed the axis. */
  reach?: [number, number];
  /** What to say where the formula has no value. */
  undefined: string;
}

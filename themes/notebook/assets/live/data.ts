// A figure's data file, as the Go package "figure" writes it.
import type { Option, Point } from "../../../engine/option.ts";
import type { Format } from "./format.ts";
import type { Term } from "./formula.ts";
import type { Bins } from "./scale.ts";

export type { Option, Point };

export type Handler = (event: Event) => void;

/** ECharts: an option, as JSON, to SVG text. */
export type Draw = (option: string, width: number, height: number) => string;

export interface Data {
  views: Panel[][];
  stops?: number[];
  reads?: Record<string, string[]>;
  predict?: Predictor;
}

export interface Panel {
  option: Option;
  width: number;
  height: number;
  tips: {
    x: Measure;
    y: Measure;
    series: [name: string, label: string][];
    bin?: number;
    cloud?: boolean;
  };
  reels?: Reel[];
  zooms?: boolean;
}

export interface Measure {
  title: string;
  format: Format;
  whole?: boolean;
}

/** How one series changes from stop to stop. */
export interface Reel {
  series: string;
  counts?: number[][];
  totals?: number[];
  floor?: number;
  ends?: number[];
  points?: Point[][];
  hops?: boolean;
}

export interface Predictor {
  formula: Term;
  draws: Record<string, number[]>;
  repeats: number[];
  inputs: { name: string; value: number; format: Format; span: [number, number]; notice: string }[];
  level: number;
  bins: Bins;
}

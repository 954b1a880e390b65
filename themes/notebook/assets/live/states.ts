// The states of a steered block, as the Go package "shortcode" writes them: so many to a file,
// numbered through every combination of the knobs, with the last knob turning fastest.
import type { Load } from "../page/load.ts";
import type { Data } from "./data.ts";
import { power } from "./format.ts";

export interface State {
  /** Pieces of the block's HTML, with its charts left empty. An impossible state has none. */
  html: string[];
  figures: Data[];
  notice: string;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** An object changes an object or a list key by key, where null deletes. Anything else replaces. */
function patched(base: unknown, patch: unknown): unknown {
  if (!isObject(patch) || Array.isArray(patch) || !isObject(base)) return patch;
  const result = (Array.isArray(base) ? [...base] : { ...base }) as Record<string, unknown>;
  for (const [key, change] of Object.entries(patch)) {
    if (change === null && !Array.isArray(base)) delete result[key];
    else result[key] = patched(base[key], change);
  }
  return result;
}

/** Restores the lists of points that the Go package "patch" packs. */
function unpacked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpacked);
  if (!isObject(value)) return value;
  if (typeof value.packed !== "string") return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpacked(part)]));
  const [decimalsX = 0, decimalsY = 0, ...steps] = value.packed.split(",").map(Number);
  let [x, y] = [0, 0];
  return Array.from({ length: steps.length / 2 }, (_, i) => {
    x += steps[2 * i] as number;
    y += steps[2 * i + 1] as number;
    return [x / power(decimalsX), y / power(decimalsY)];
  });
}

export class States {
  private readonly files = new Map<number, unknown[]>();
  private readonly address: string;
  private readonly per: number;
  private readonly load: Load;
  /** Counts calls of fetchAround, so that a newer one ends an older. */
  private round = 0;

  /** address is that of the file which holds the page's own state, and first is that file. */
  constructor(address: string, per: number, own: number, first: unknown[], load: Load) {
    this.address = address;
    this.per = per;
    this.load = load;
    this.files.set(this.fileOf(own), first);
  }

  private fileOf(state: number): number {
    return Math.floor(state / this.per);
  }

  /** Returns a state if its file has come. Each entry of a file is a patch on the one before. */
  get(state: number): State | undefined {
    const entries = this.files.get(this.fileOf(state))?.slice(0, (state % this.per) + 1);
    return unpacked(entries?.reduce(patched)) as State | undefined;
  }

  async fetch(state: number): Promise<void> {
    const file = this.fileOf(state);
    if (!this.files.has(file)) this.files.set(file, await this.load(this.address.replace(/\d+(?=\.json$)/, String(file))));
  }

  /** Fetches states in the order given, a few at a time, which leaves the browser a connection for a state that is needed now. */
  fetchAround(states: number[]): void {
    const round = ++this.round;
    const files = [...new Set(states.map((state) => this.fileOf(state)))];
    const work = async () => {
      for (let file = files.shift(); file !== undefined && round === this.round; file = files.shift()) await this.fetch(file * this.per);
    };
    for (let i = 0; i < 4; i++) work().catch(() => {}); // a knob that reaches one tries again, and says so if it fails
  }
}

// A long chain sends only a sample of its draws, with the whole chain's numbers at some settings of the sliders: its anchors.
// At an anchor those are what shows. Between anchors, the sample's numbers are corrected by how far out they are at the nearest ones.
import type { Predictor } from "./data.ts";

/** A pile's centre, and the ends of its range. */
export type Told = [centre: number, low: number, high: number];

interface Corner {
  /** Its place in the list of anchors, where the last input turns fastest. */
  index: number;
  setting: number[];
  weight: number;
}

/** The anchors round a setting, weighted by their nearness. */
function cornersOf(p: Predictor, setting: number[]): Corner[] {
  let corners: Corner[] = [{ index: 0, setting: [], weight: 1 }];
  for (const [i, { anchored = [] }] of p.inputs.entries()) {
    const x = setting[i] as number;
    const at = Math.max(0, anchored.filter((place) => place <= x).length - 1);
    const [below = x, above] = anchored.slice(at);
    const share = above === undefined ? 0 : Math.max(0, (x - below) / (above - below));
    corners = corners.flatMap(({ index, setting, weight }) =>
      [1 - share, share].flatMap((part, side) =>
        part > 1e-9
          ? { index: index * anchored.length + at + side, setting: [...setting, side ? (above ?? x) : below], weight: weight * part }
          : [],
      ),
    );
  }
  return corners;
}

/** Errors are measured in this, since a pile may be many times wider at one anchor than at the next. */
const scaleOf = ([centre, low, high]: Told) => high - low || Math.abs(centre - low);

/**
 * Returns a function that corrects a sample's numbers, and says how far they may still be from the whole chain's.
 * tell gives the sample's numbers at any setting.
 */
export function corrector(p: Predictor, tell: (setting: number[]) => Told): (setting: number[], rough: Told) => [Told, doubt: number] {
  const known = new Map<number, number[]>();

  function errorsAt({ index, setting }: Corner): number[] {
    if (!known.has(index)) {
      const rough = tell(setting);
      const errors = rough.map((x, k) => ((p.anchors?.[index]?.[k] ?? x) - x) / scaleOf(rough));
      known.set(index, errors.every(Number.isFinite) ? errors : [0, 0, 0]);
    }
    return known.get(index) as number[];
  }

  return (setting, rough) => {
    if (!p.anchors) return [rough, 0];
    const corners = cornersOf(p, setting);
    const anchor = corners.find((corner) => corner.setting.every((place, i) => place === setting[i]));
    if (anchor) return [p.anchors[anchor.index] ?? [Number.NaN, Number.NaN, Number.NaN], 0];
    const scale = scaleOf(rough);
    const told = rough.map((x, k) => {
      const shift = scale * corners.reduce((sum, corner) => sum + corner.weight * (errorsAt(corner)[k] as number), 0);
      return x + (k > 0 && Number.isInteger(x) ? Math.round(shift) : shift); // a count's range stays whole
    });
    // A sample's own standard error, at the ends of a range, is about 0.64 of the range over the root of its size.
    return [told as Told, (0.64 * scale) / Math.sqrt(p.repeats.length)];
  };
}

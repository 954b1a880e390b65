// Evaluates a model's formula, which the build sends as a tree, once per draw.

export interface Term {
  op: string;
  value?: number;
  name?: string;
  args?: Term[];
}

type Operation = (a: number, b: number, c: number) => number;

/** A verdict on a NaN is a NaN, as in Go's package "formula", so that nothing hides a value that does not exist. */
function verdict(holds: (a: number, b: number) => boolean): Operation {
  return (a, b) => (Number.isNaN(a) || Number.isNaN(b) ? Number.NaN : Number(holds(a, b)));
}

/** ln Γ(x) for a positive x: Stirling's series, once x has been stepped up to where that is exact. */
function lgamma(x: number): number {
  if (!(x > 0 && Number.isFinite(x))) return Number.NaN;
  if (x < 15) return lgamma(x + 1) - Math.log(x);
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / 1680 / x ** 2) / x ** 2) / x ** 2) / x;
  return (x - 0.5) * (Math.log(x) - 1) + (Math.log(2 * Math.PI) - 1) / 2 + series;
}

/** The standard normal CDF, by its series. */
function Phi(z: number): number {
  if (Math.abs(z) > 8.5) return Number(z > 0);
  let sum = z;
  for (let term = z, n = 3; Math.abs(term) > 1e-17 * Math.abs(sum); n += 2) {
    term *= (z * z) / n;
    sum += term;
  }
  return Math.max(0, Math.min(1, 0.5 + (sum * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI)));
}

const operations: Record<string, Operation> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => (Number.isNaN(a) ? a : Number.isInteger(b) ? a ** b : Math.exp(b * Math.log(a))),
  "<": verdict((a, b) => a < b),
  "<=": verdict((a, b) => a <= b),
  ">": verdict((a, b) => a > b),
  ">=": verdict((a, b) => a >= b),
  "==": verdict((a, b) => a === b),
  "!=": verdict((a, b) => a !== b),
  and: verdict((a, b) => a !== 0 && b !== 0),
  or: verdict((a, b) => a !== 0 || b !== 0),
  not: verdict((a) => a === 0),
  if: (a, b, c) => (Number.isNaN(a) ? a : a !== 0 ? b : c),
  neg: (a) => 0 - a,
  abs: Math.abs,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  floor: Math.floor,
  lgamma,
  Phi,
  logit: (a) => Math.log(a / (1 - a)),
  inv_logit: (a) => 1 / (1 + Math.exp(-a)),
  round: (a) => Math.sign(a) * Math.round(Math.abs(a)) + 0,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
};

/** A name stands for one number, or for one per draw. */
export type Names = Record<string, ArrayLike<number>>;

export function evaluate(term: Term, names: Names): ArrayLike<number> {
  if (term.op === "number") return [term.value ?? 0];
  if (term.op === "name") return names[term.name ?? ""] ?? [Number.NaN];
  const operate = operations[term.op] as Operation;
  const [a = [0], b = [0], c = [0]] = (term.args ?? []).map((arg) => evaluate(arg, names));
  const result = new Float64Array(Math.max(a.length, b.length, c.length));
  const [ia, ib, ic] = [a, b, c].map((operand) => Number(operand.length > 1)) as [number, number, number];
  for (let i = 0; i < result.length; i++) {
    result[i] = operate(a[i * ia] as number, b[i * ib] as number, c[i * ic] as number);
  }
  return result;
}

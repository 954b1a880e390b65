// Evaluates a model's formula, which the build sends as a tree, once per draw.

export interface Term {
  op: string;
  value?: number;
  name?: string;
  args?: Term[];
}

type Operation = (a: number, b: number, c: number) => number;

const operations: Record<string, Operation> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  "==": (a, b) => Number(a === b),
  "!=": (a, b) => Number(a !== b),
  neg: (a) => -a,
  and: (a, b) => Number(a !== 0 && b !== 0),
  or: (a, b) => Number(a !== 0 || b !== 0),
  not: (a) => Number(a === 0),
  if: (a, b, c) => (a !== 0 ? b : c),
  abs: Math.abs,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  logit: (a) => Math.log(a / (1 - a)),
  inv_logit: (a) => 1 / (1 + Math.exp(-a)),
  round: (a) => Math.sign(a) * Math.round(Math.abs(a)),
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

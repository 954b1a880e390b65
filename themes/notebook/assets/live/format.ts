// The twin of the Go package "numfmt". Both run themes/testdata/cases.json.

export interface Format {
  prefix?: string;
  suffix?: string;
  fixed?: boolean;
  decimals?: number;
  ungrouped?: boolean;
  shift?: number;
  point?: string;
  group?: string;
  zero?: string;
  lakhs?: boolean;
  spacedPercent?: boolean;
  span?: string;
}

const significant = 3;
const mostDecimals = 15;

/** 10 to a whole power, exactly as written, which ** does not promise. */
export function power(exponent: number): number {
  return Number(`1e${exponent}`);
}

function magnitude(x: number): number {
  return Number(x.toExponential(14).split("e")[1]);
}

function round(size: number, decimals: number): string {
  const scaled = size * power(decimals);
  return (scaled < 1e14 ? Math.round(Number(scaled.toPrecision(15))) / power(decimals) : size).toFixed(decimals);
}

function trimZeros(digits: string): string {
  return digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits;
}

/** Rewrites English digits, points and commas as the language has them. */
function spell(f: Format, english: string): string {
  const zero = (f.zero ?? "0").codePointAt(0) ?? 0;
  return english.replace(/[\d.,]/g, (c) =>
    c === "." ? (f.point ?? c) : c === "," ? (f.group ?? c) : String.fromCodePoint(zero + Number(c)),
  );
}

export function text(f: Format, x: number, digits = significant): string {
  const size = Math.abs(x) * power(f.shift ?? 0);
  const gaps = f.lakhs ? /\B(?=(\d{2})*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const group = (body: string) => (f.ungrouped ? body : body.replace(/^\d+/, (whole) => whole.replace(gaps, ",")));
  let body = "0";
  if (f.fixed && size < 1e21) {
    body = group(round(size, f.decimals ?? 0));
  } else if (size >= 1e21 || (size > 0 && size < 1e-6)) {
    const [mantissa = "", exponent] = size.toExponential(digits - 1).split("e");
    body = `${trimZeros(mantissa)}e${Number(exponent)}`;
  } else if (size > 0) {
    body = group(trimZeros(round(size, Math.max(0, digits - 1 - magnitude(size)))));
  }
  const prefix = f.prefix ?? "";
  const signed = x < 0 && /[1-9]/.test(body) ? prefix.replace(/(\p{Lu}{0,3}\p{Sc}\p{Z}?)?$/u, "-$&") : prefix;
  const suffix = f.suffix ?? "";
  return signed + spell(f, body) + (f.spacedPercent ? suffix.replace(/^%/, "\u00a0%") : suffix);
}

export function range(f: Format, low: number, high: number): string {
  let digits = significant;
  while (!f.fixed && low !== high && digits < mostDecimals && text(f, low, digits) === text(f, high, digits)) digits++;
  return (f.span ?? "{0} to {1}").replace(/\{[01]\}/g, (end) => text(f, end === "{0}" ? low : high, digits));
}

/** The format for ticks that lie step apart. */
export function stepped(f: Format, step: number): Format {
  const units = !f.suffix && step >= 1e4 ? { ...f, ...(step >= 1e6 ? { suffix: "M", shift: -6 } : { suffix: "k", shift: -3 }) } : f;
  const decimals = Math.max(0, -magnitude(step) - (units.shift ?? 0));
  return { ...units, decimals, fixed: decimals <= mostDecimals };
}

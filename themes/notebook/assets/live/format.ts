// The twin of the Go package "numfmt". Both run themes/testdata/cases.json.

export interface Format {
  prefix?: string;
  suffix?: string;
  fixed?: boolean;
  decimals?: number;
  ungrouped?: boolean;
  shift?: number;
  exponent?: string;
  signed?: boolean;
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
  if (decimals < 0) return round(size / power(-decimals), 0).replace(/^[1-9].*/, `$&${"0".repeat(-decimals)}`);
  const scaled = size * power(decimals);
  return (scaled < 1e14 ? Math.round(Number(scaled.toPrecision(15))) / power(decimals) : size).toFixed(decimals);
}

function scientific(size: number, decimals: number): [mantissa: string, tens: number] {
  const tens = magnitude(size);
  const mantissa = round(size / power(tens), decimals);
  return mantissa.startsWith("10") ? [round(1, decimals), tens + 1] : [mantissa, tens];
}

/** Writes a power of ten as a pattern such as "E+00" does. */
function exponent(pattern: string, tens: number): string {
  const sign = tens < 0 ? "-" : pattern.includes("+") ? "+" : "";
  return pattern[0] + sign + String(Math.abs(tens)).padStart(pattern.replace(/[^0]/g, "").length, "0");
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
  if (f.exponent) {
    const [mantissa, tens] = scientific(size, f.decimals ?? 0);
    body = mantissa + exponent(f.exponent, tens);
  } else if (f.fixed && size < 1e21) {
    body = group(round(size, f.decimals ?? 0));
  } else if (size >= 1e21 || (size > 0 && size < 1e-6)) {
    const [mantissa, tens] = scientific(size, digits - 1);
    body = trimZeros(mantissa) + exponent("e0", tens);
  } else if (size > 0) {
    const to = (x: number) => round(size, Math.max(0, digits - 1 - magnitude(x)));
    const trimmed = trimZeros(to(size));
    // 0.99996 is "1.00": a bare "1" would say that it is whole.
    body = group(trimmed.includes(".") || Math.abs(size - Math.round(size)) < 1e-6 * size ? trimmed : to(Number(trimmed)));
  }
  const prefix = f.prefix ?? "";
  const sign = x < 0 ? "-" : f.signed ? "+" : "";
  const signed = /[1-9]/.test(body) ? prefix.replace(/(\p{Lu}{0,3}\p{Sc}\p{Z}?|%)?$/u, `${sign}$&`) : prefix;
  const suffix = f.suffix ?? "";
  return signed + spell(f, body) + (f.spacedPercent ? suffix.replace(/^%/, "\u00a0%") : suffix);
}

export function range(f: Format, low: number, high: number): string {
  let digits = significant;
  const rounded = (x: number) => Number(text({ shift: f.shift ?? 0, ungrouped: true }, x, digits));
  while (!f.fixed && low !== high && digits < mostDecimals && rounded(low) === rounded(high)) digits++;
  return (f.span ?? "{0} to {1}").replace(/\{[01]\}/g, (end) => text(f, end === "{0}" ? low : high, digits));
}

/** The format for ticks that lie step apart. */
export function stepped(f: Format, step: number): Format {
  if (f.exponent) return f;
  const units =
    !f.suffix && !f.shift && step >= 1e4 ? { ...f, ...(step >= 1e6 ? { suffix: "M", shift: -6 } : { suffix: "k", shift: -3 }) } : f;
  const decimals = Math.max(0, -magnitude(step) - (units.shift ?? 0));
  return { ...units, decimals, fixed: decimals <= mostDecimals };
}

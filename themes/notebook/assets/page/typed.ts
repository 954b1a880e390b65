// Reads a number as people type it, whatever the page's language.
import { zero } from "./words.ts";

/** What grades a typed answer. It is key in the Go package "shortcode". */
export interface Key {
  low: number;
  high: number;
  /** The words round the printed answer, and the power of ten that they stand for: 2 for %. */
  units: string[];
  shift: number;
}

/** Every number that digits with points and commas could be: "1,025" is two, and "0,125" one. */
function numbers(digits: string): number[] {
  return [
    [".", ","],
    [",", "."],
  ].flatMap(([point = "", group = ""]) =>
    new RegExp(`^(\\d*|[1-9]\\d{0,2}([${group}]\\d{2,3})*[${group}]\\d{3})([${point}]\\d*)?(e[-+]?\\d+)?$`, "i").test(digits)
      ? Number(digits.replaceAll(group, "").replace(point, "."))
      : [],
  );
}

const tidy = (text: string) => text.normalize("NFKC").replace(/[\s'’]/g, "");

/** A gap between digits that is not before a group of three: "1 1/2" is not 11/2, nor 5'11 511. */
const strayGap = /\d[\s'’]+(?!\d{3}(?!\d))\d/;

const hour = /h(?:ours?|eures?|oras?|rs?)?|st(?:d\.?|unden?)/.source;

/** Where the answer is in hours, any word for them will do, and 9h30 or 9:30 is 9.5. */
function inHours(text: string): string {
  const [, hours, minutes] = new RegExp(`^(\\d+)(?:${hour}|:)([0-5]\\d)(?:min|mn|m)?$`, "i").exec(text) ?? [];
  return hours ? `${60 * Number(hours) + Number(minutes)}/60` : text.replace(new RegExp(`(?:${hour})$`, "i"), "");
}

/** Takes the units off a number's ends. Within it, as in 9€50, a unit stays, and makes it no number. */
function bare(text: string, units: string[]): string {
  const [, before = "", number = "", after = ""] = /^(\D*)(.*?)(\D*)$/.exec(text) ?? [];
  const unit = units.map(tidy).find((unit) => /\d/.test(unit) && (text.startsWith(unit) || text.endsWith(unit))); // as m² is
  if (unit) return bare(text.startsWith(unit) ? text.slice(unit.length) : text.slice(0, -unit.length), units);
  const without = (end: string) => units.reduce((rest, unit) => rest.replace(tidy(unit), ""), end).replace(/\p{Sc}/u, "");
  return (without(before) + number + without(after)).replace(/^(-?)[A-Z]{1,3}|[A-Z]{3}$/, "$1"); // US$5, R$5, EUR 5, 5 USD
}

/** The values that a reader may have meant. There are none if it is no number. */
function readings(typed: string, key: Key): number[] {
  const ascii = [...typed.normalize("NFKC")]
    .map((c) => {
      const digit = (c.codePointAt(0) ?? 0) - zero;
      return digit >= 0 && digit <= 9 ? digit : ({ "٫": ".", "٬": ",", "٪": "%", "−": "-", "–": "-" }[c] ?? c);
    })
    .join("");
  if (strayGap.test(ascii)) return [];
  const timed = new RegExp(`^(?:${hour})$`, "i").test(tidy(key.units[1] ?? ""));
  const text = bare(timed ? inHours(tidy(ascii)) : tidy(ascii), key.units);
  const [, sign, digits = "", under = "1", unit] = /^([-+]?)([\d.,]*\d[\d.,]*(?:e[-+]?\d+)?)(?:\/([1-9]\d*))?([%kKM]?)$/.exec(text) ?? [];
  // With no unit it may be in the printed answer's. And an answer past 1 that is not printed as a share may itself be a percentage.
  const scales = { "%": key.shift !== 2 && Math.abs(key.low + key.high) > 2 ? [0.01, 1] : [0.01], k: [1e3], K: [1e3], M: [1e6] }[
    unit ?? ""
  ];
  if (!digits) return [];
  return numbers(digits).flatMap((x) =>
    // Asked for a percentage, nobody means 100% by "1".
    (scales ?? (key.shift === 2 && /^\d+$/.test(digits) && under === "1" ? [0.01] : [1, 10 ** -key.shift])).map(
      (scale) => ((sign === "-" ? -x : x) * scale) / Number(under),
    ),
  );
}

/** Grades a typed answer. It is right if any way to read it is. */
export function verdict(typed: string, key: Key): "right" | "wrong" | "unread" {
  const meant = readings(typed, key);
  return meant.some((x) => x >= key.low && x <= key.high) ? "right" : meant.length ? "wrong" : "unread";
}

// What scripts say: the messages of the theme's i18n files whose ids start with "script_".
import type { Format } from "../live/format.ts";

interface Words {
  messages: Record<string, Record<string, string>>;
  symbols: Format;
}

// The template function "script" sets this ahead of the page's own script.
declare const wanderWords: Words;

/** How the page's language writes numbers. */
export const symbols = wanderWords.symbols;

/** The code point of the language's zero, which its other digits follow. */
export const zero = (symbols.zero ?? "0").codePointAt(0) ?? 0;

/** Fills in a message. A number is a small count; the one named Count, or else count, picks the plural form. */
export function say(id: string, values: Record<string, string | number> = {}, count = Number(values.Count)): string {
  const forms = wanderWords.messages[id] ?? {};
  // Plural rules take a phone some milliseconds to load.
  const form = new Set(Object.values(forms)).size > 1 ? new Intl.PluralRules(document.documentElement.lang).select(count) : "other";
  return (forms[form] ?? forms.other ?? id).replace(/\{\{\.(\w+)\}\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "string" ? value : String(value).replace(/\d/g, (digit) => String.fromCodePoint(zero + Number(digit)));
  });
}

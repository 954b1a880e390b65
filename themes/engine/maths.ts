import temml from "temml";

/** Turns TeX into MathML, and throws when it cannot. */
export function mathml(tex: string, displayMode: boolean): string {
  return temml.renderToString(tex, { displayMode, throwOnError: true });
}

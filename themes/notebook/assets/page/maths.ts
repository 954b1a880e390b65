import type { Need } from "./near.ts";

/** Marks each formula as it nears the screen, which lets maths.css fetch the font if that formula needs it. */
export function mathsNeeds(): Need[] {
  addEventListener("beforeprint", () => document.body.toggleAttribute("data-near", true));
  return Array.from(document.querySelectorAll<HTMLElement>("math"), (element) => ({
    element,
    cue: element,
    rank: () => Number.POSITIVE_INFINITY, // the font would hold up every figure
    // A steered block's formulas come and go.
    meet: async () => (element.closest(".steer") ?? element).toggleAttribute("data-near", true),
  }));
}

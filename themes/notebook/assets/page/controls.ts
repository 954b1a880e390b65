// What controls do before a figure's own code has come.
import { say } from "./words.ts";

/** Lets the keyboard reach the charts in a part of the page. Without a script they would have nothing to tell it. */
export function makeFocusable(part: ParentNode): void {
  for (const plot of part.querySelectorAll(".plot")) {
    for (const [name, value] of Object.entries({ tabindex: "0", role: "group", "aria-label": say("chart") }))
      plot.setAttribute(name, value);
  }
}

/** Shows a slider's value beside it, and to a screen reader. */
export function label(slider: HTMLInputElement, text: string): void {
  slider.setAttribute("aria-valuetext", text);
  slider.parentElement?.querySelector("[data-shows]")?.replaceChildren(text);
}

/** A knob carries the texts of its values. */
export function labelKnob(knob: HTMLInputElement): void {
  label(knob, knob.dataset.texts?.split("\n")[knob.valueAsNumber] ?? "");
}

/** A slider jumps to a finger as it lands. If the finger was only scrolling the page, the slider goes back. */
export function ignoreScrolling(): void {
  let before = "";
  addEventListener("pointerdown", (event) => {
    before = (event.target as HTMLInputElement).value;
  });
  addEventListener("pointercancel", (event) => {
    const slider = event.target as HTMLInputElement;
    if (slider.type !== "range" || slider.value === before) return;
    slider.value = before;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// Loads a figure's code and data when the reader first touches it, and then hands
// it every event, starting with the ones that came while it loaded.
import type { Handler } from "../live/data.ts";
import { say } from "./words.ts";

const scripts = document.querySelector<HTMLElement>("[data-live-href]")?.dataset;
let failures = 0;

// A browser remembers a failed import, so a new try needs a new address.
function load(address = "") {
  return import(new URL(address + (failures ? `?${failures}` : ""), location.href).href);
}

async function wake(figure: HTMLElement): Promise<Handler> {
  const [live, charts, data] = await Promise.all([
    load(scripts?.liveHref) as Promise<typeof import("../live.ts")>,
    // Only a figure that moves needs ECharts; a still one just tells its values.
    figure.querySelector("input") ? load(scripts?.chartsHref) : undefined,
    fetch(figure.dataset.href ?? "").then((response) => response.json()),
  ]);
  return live.start(figure, data, charts?.still);
}

/** A slider jumps to a finger as it lands. If the finger was only scrolling the page, the slider goes back. */
function ignoreScrolling(slider: HTMLInputElement): void {
  let before = slider.value;
  slider.addEventListener("pointerdown", () => {
    before = slider.value;
  });
  slider.addEventListener("pointercancel", () => {
    if (slider.value === before) return;
    slider.value = before;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function watch(figure: HTMLElement): void {
  const status = Object.assign(document.createElement("p"), { className: "status", role: "status" });
  figure.querySelector(".plots")?.append(status);
  let awake: Promise<Handler | undefined> | undefined;
  let failed = false;

  function begin(): Promise<Handler | undefined> {
    figure.ariaBusy = "true";
    status.textContent = say("loading");
    return wake(figure)
      .then(
        (handler) => {
          status.textContent = "";
          return handler;
        },
        () => {
          failures++;
          failed = true;
          awake = undefined;
          status.textContent = say("failed");
          // The controls go back to what the still picture shows.
          for (const input of figure.querySelectorAll("input")) {
            input.value = input.defaultValue;
            input.checked = input.defaultChecked;
          }
          return undefined;
        },
      )
      .finally(() => {
        figure.ariaBusy = null;
      });
  }

  function pass(event: Event): void {
    const target = event.target as Element;
    const passing = event.type.startsWith("pointer") || event.type === "focusout";
    // A finger that moves over a figure is scrolling the page.
    if ((event as PointerEvent).pointerType === "touch" && passing) return;
    if (!target.closest(".plot, .player, .slider") || (!awake && passing && (failed || event.type !== "pointermove"))) return;
    if (target.matches(".plot") && /^(Arrow(Left|Right)|Home|End)$/.test((event as KeyboardEvent).key)) event.preventDefault();
    awake ??= begin();
    void awake.then((handle) => handle?.(event));
  }

  for (const type of ["click", "input", "keydown", "focusin", "focusout", "pointermove", "pointerout"]) {
    figure.addEventListener(type, pass);
  }
  figure.querySelectorAll<HTMLInputElement>("[type=range]").forEach(ignoreScrolling);
  for (const plot of figure.querySelectorAll(".plot")) {
    Object.assign(plot, { tabIndex: 0, role: "group", ariaLabel: say("chart") });
  }
}

export function wakeOnTouch(): void {
  document.querySelectorAll<HTMLElement>("figure[data-href]").forEach(watch);
}

import { say, symbols } from "../page/words.ts";
import type { Data, Handler } from "./data.ts";
import { text } from "./format.ts";
import { frame } from "./frame.ts";
import { type Plot, perFrame, readsAt, showLegends, write } from "./plot.ts";

/** With reduced motion, playback is a few still pictures a second. */
const calmFrameMs = 400;
/** Steps a second, while every step is a stop: at the start, and at most, which is one for each frame. */
const [gentlest, briskest] = [20, 60];

/** Step, play, pause, scrub and reset. */
export function player(figure: HTMLElement, data: Data, plots: Plot[]): Handler {
  const stops = data.stops ?? [];
  const last = stops.length - 1;
  const steps = stops[last] ?? 0;
  const scrub = figure.querySelector("[name=scrub]") as HTMLInputElement;
  const stepper = figure.querySelector("[name=step]") as HTMLButtonElement;
  const oneStep = stepper.textContent;
  const drop = figure.querySelector<HTMLInputElement>("[name=drop]");
  const readout = figure.querySelector(".reads") as HTMLElement;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const hopMs = data.animated ?? 0;
  const hops = hopMs > 0;
  const stopAt = (step: number) => stops.findLastIndex((stop) => stop <= step);
  const dropped = () => (drop?.checked ? Number(drop.value) : 0);

  let stop = stopAt(Number(scrub.defaultValue));
  /** While playing, the step that the clock has reached. */
  let clock: number | undefined;
  let hopStart = Number.NEGATIVE_INFINITY;
  let lastFrame = 0;
  const redraw = perFrame(plots, tick);

  /** Steps a second: slow enough to follow at first, then faster, for some fifteen seconds in all. */
  function pace(step: number): number {
    const singly = stops[stop + 1] === stop + 1;
    const least = hops ? Math.min(2, 750 / hopMs) : Math.min(steps / 60, singly ? gentlest : steps);
    return Math.max(least, Math.min(step * 0.6, steps / 5, singly ? briskest : steps));
  }

  /** A dropped stretch shows nothing, so playback begins after it. At the end, it begins again. */
  const departure = () => (stop === last ? stopAt(dropped()) : Math.max(stop, stopAt(dropped())));

  /** Late in a chain the stops are several steps apart, and the button says how many. */
  function labelStepper(): void {
    const from = departure();
    const stride = (stops[from + 1] ?? 0) - (stops[from] ?? 0);
    const values = { Count: text({ ...symbols, fixed: true }, stride) };
    const words = stride > 1 ? say("stride", values) : oneStep;
    if (words === stepper.textContent) return;
    stepper.textContent = words;
    if (stride > 1) stepper.setAttribute("aria-label", say("stride_name", values, stride));
    else stepper.removeAttribute("aria-label");
  }

  function go(to: number, hop: boolean): void {
    if (hop && hops && !calm.matches && stops[to] === (stops[stop] ?? 0) + 1) hopStart = performance.now();
    else if (to !== stop) hopStart = Number.NEGATIVE_INFINITY;
    stop = to;
    scrub.value = String(stops[stop]);
    write(figure, readsAt(data.reads, stop));
    labelStepper();
    redraw();
  }

  function play(on: boolean): void {
    clock = on ? (stops[stop] ?? 0) : undefined;
    lastFrame = performance.now();
    figure.classList.toggle("playing", on);
    readout.setAttribute("aria-live", on ? "off" : "polite"); // a screen reader could not keep up
  }

  function tick(): void {
    if (!scrub.isConnected) return; // the figure was started afresh
    const now = performance.now();
    if (clock !== undefined && (!calm.matches || now - lastFrame >= calmFrameMs)) {
      const speed = pace(clock - dropped());
      clock += (speed * Math.min(now - lastFrame, calmFrameMs)) / 1000;
      lastFrame = now;
      go(stopAt(clock), speed * hopMs < 1000);
      if (stop === last || figure.offsetParent === null) play(false);
    }
    const hop = hops ? Math.min((now - hopStart) / hopMs, 1) : 1;
    const view = Number(drop?.checked ?? 0);
    showLegends(figure, view);
    data.views[view]?.forEach((panel, i) => {
      plots[i]?.show(panel, frame(panel, stop, stops[stop] ?? 0, Math.max(hop, 0)));
    });
    if (clock !== undefined || hop < 1) redraw();
  }

  /** The stop for a scrubbed step. A key moves one step, which must still reach the next stop. */
  function scrubbed(step: number): number {
    return step === (stops[stop] ?? 0) + 1 ? stop + 1 : stopAt(step);
  }

  /** Takes one step at once, so that the picture changes under the finger and is never left empty. */
  function setOff(playing: boolean): void {
    stop = departure();
    go(Math.min(stop + 1, last), true);
    play(playing && stop < last);
  }

  labelStepper();
  return (event) => {
    const control = (event.target as Element).closest<HTMLInputElement | HTMLButtonElement>("input, button");
    if (event.type !== (control instanceof HTMLInputElement ? "input" : "click") || !control) return;
    const playing = clock !== undefined;
    const first = stopAt(dropped());
    if (control.name === "drop") return drop?.checked && stop <= first ? setOff(playing) : go(stop, false);
    if (control.name === "step" || (control.name === "play" && !playing)) return setOff(control.name === "play");
    play(false);
    go({ end: last, reset: first, scrub: scrubbed(scrub.valueAsNumber) }[control.name] ?? stop, false);
  };
}

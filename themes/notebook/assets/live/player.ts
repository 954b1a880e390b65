import type { Data, Handler } from "./data.ts";
import { frame } from "./frame.ts";
import { type Plot, perFrame, readsAt, write } from "./plot.ts";

const hopMs = 260;
/** With reduced motion, playback is a few still pictures a second. */
const calmFrameMs = 400;

/** Step, play, pause, scrub and reset. */
export function player(figure: HTMLElement, data: Data, plots: Plot[]): Handler {
  const stops = data.stops ?? [];
  const last = stops.length - 1;
  const steps = stops[last] ?? 0;
  const scrub = figure.querySelector("[name=scrub]") as HTMLInputElement;
  const drop = figure.querySelector<HTMLInputElement>("[name=drop]");
  const readout = figure.querySelector(".reads") as HTMLElement;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const hops = data.animated;
  const stopAt = (step: number) => stops.findLastIndex((stop) => stop <= step);
  const dropped = () => (drop?.checked ? Number(drop.value) : 0);

  let stop = stopAt(Number(scrub.defaultValue));
  /** While playing, the step that the clock has reached. */
  let clock: number | undefined;
  let hopStart = Number.NEGATIVE_INFINITY;
  let lastFrame = 0;
  const redraw = perFrame(plots, tick);

  /** Steps a second: slow enough to follow at first, then faster, for some ten seconds in all. */
  const pace = (step: number) => Math.max(hops ? 2 : steps / 60, Math.min(step * 0.6, steps / 5));

  function go(to: number, hop: boolean): void {
    if (hop && hops && !calm.matches && stops[to] === (stops[stop] ?? 0) + 1) hopStart = performance.now();
    else if (to !== stop) hopStart = Number.NEGATIVE_INFINITY;
    stop = to;
    scrub.value = String(stops[stop]);
    write(figure, readsAt(data.reads, stop));
    redraw();
  }

  function play(on: boolean): void {
    clock = on ? (stops[stop] ?? 0) + 1 : undefined;
    lastFrame = performance.now();
    figure.classList.toggle("playing", on);
    readout.ariaLive = on ? "off" : "polite"; // a screen reader could not keep up
  }

  function tick(): void {
    const now = performance.now();
    if (clock !== undefined && (!calm.matches || now - lastFrame >= calmFrameMs)) {
      const speed = pace(clock - dropped());
      clock += (speed * Math.min(now - lastFrame, calmFrameMs)) / 1000;
      lastFrame = now;
      go(stopAt(clock), speed < 1000 / hopMs);
      if (stop === last || figure.offsetParent === null) play(false);
    }
    const hop = Math.min((now - hopStart) / hopMs, 1);
    data.views[Number(drop?.checked ?? 0)]?.forEach((panel, i) => {
      plots[i]?.show(panel, frame(panel, stop, stops[stop] ?? 0, Math.max(hop, 0)));
    });
    if (clock !== undefined || hop < 1) redraw();
  }

  /** The stop for a scrubbed step. A key moves one step, which must still reach the next stop. */
  function scrubbed(step: number): number {
    return step === (stops[stop] ?? 0) + 1 ? stop + 1 : stopAt(step);
  }

  return (event) => {
    const control = (event.target as Element).closest<HTMLInputElement | HTMLButtonElement>("input, button");
    if (event.type !== (control instanceof HTMLInputElement ? "input" : "click") || !control) return;
    if (control.name === "drop") return go(stop, false);
    const playing = clock !== undefined;
    play(false);
    // A dropped stretch shows nothing, so playback begins after it. At the end, it begins again.
    const first = stopAt(dropped());
    if ((stop === last || stop < first) && (control.name === "step" || control.name === "play")) stop = first;
    if (control.name === "play") play(!playing);
    const to = { step: stop + 1, end: last, reset: first, scrub: scrubbed(scrub.valueAsNumber) }[control.name];
    go(to ?? stop, control.name === "step");
  };
}

// Brings figures and steered blocks to life: as they near the screen, or else at the first touch.
// Each then gets every event, starting with those that came while it loaded.
import type { Draw, Handler } from "../live/data.ts";
import { ignoreScrolling, labelKnob, makeFocusable } from "./controls.ts";
import { load } from "./load.ts";
import { distance, type Need, savesData } from "./near.ts";
import { say } from "./words.ts";

/** A steered block looks after the figures in it. */
const selector = ".steer, figure[data-href]:not(.steer *)";

interface Life {
  /** The HTML that the page gave it. */
  still: string;
  status: HTMLElement;
  early: Event[];
  /** What its sliders' labels said, while they wait for the text of a new value. */
  blanked: Map<Element, string | null>;
  starting?: Promise<void> | undefined;
  handle?: Handler;
  awaited?: Promise<void>;
  failed?: boolean;
}

const lives = new Map<HTMLElement, Life>();

function lifeOf(figure: HTMLElement): Life {
  let life = lives.get(figure);
  if (!life) {
    life = { still: figure.innerHTML, status: document.createElement("p"), early: [], blanked: new Map() };
    life.status.className = "status";
    life.status.setAttribute("role", "status");
    (figure.querySelector(".knobs") ?? figure).append(life.status);
    lives.set(figure, life);
  }
  return life;
}

function unblank(life: Life): void {
  for (const [label, text] of life.blanked) label.textContent = text;
  life.blanked.clear();
}

function wake(figure: HTMLElement): Promise<void> {
  const life = lifeOf(figure);
  const { liveHref = "", chartsHref = "" } = document.querySelector<HTMLElement>("[data-live-href]")?.dataset ?? {};
  const loadDraw = () => load<{ still: Draw }>(chartsHref).then((charts) => charts.still);
  life.starting ??= Promise.all([
    load<typeof import("../live.ts")>(liveHref),
    load(figure.dataset.href ?? ""),
    // Only a chart that moves needs ECharts; a still one just tells its values.
    figure.querySelector("input") && figure.querySelector(".plot") ? loadDraw() : undefined,
  ]).then(
    ([{ start, replay }, data, draw]) => {
      if (lives.get(figure) !== life) return; // the reader started over
      unblank(life);
      life.handle = start(figure, data, { draw, load, loadDraw, idle: life.early.length === 0 });
      return replay(life.early.splice(0), life.handle);
    },
    (error) => {
      life.starting = undefined;
      if (life.early.splice(0).length) goBack(figure, life);
      throw error;
    },
  );
  return life.starting;
}

/** Puts the controls back to what the still picture shows. */
function goBack(figure: HTMLElement, life: Life): void {
  unblank(life);
  for (const input of figure.querySelectorAll<HTMLInputElement>("input:not([type=radio])")) {
    input.value = input.defaultValue;
    input.checked = input.defaultChecked;
    if (input.dataset.texts) labelKnob(input);
  }
}

/** Says, just above a control, that it is waiting or has failed. A pointer that is only passing is told nothing. */
function wait(figure: HTMLElement, life: Life, control: Element | undefined, work: Promise<void>): void {
  const { status } = life;
  const tell = (text: string) => {
    if (!control) return;
    const top = control.getBoundingClientRect().top - (status.parentElement?.getBoundingClientRect().top ?? 0);
    status.style.top = `${control.matches(".plot") ? top + 30 : top}px`;
    status.textContent = text;
  };
  const end = (failed: boolean) => () => {
    if (life.awaited !== work) return;
    figure.removeAttribute("aria-busy");
    life.failed = failed;
    if (failed) tell(say("failed"));
    else status.textContent = "";
  };
  life.awaited = work;
  figure.setAttribute("aria-busy", "true");
  tell(say("loading"));
  work.then(end(false), end(true));
}

function pass(event: Event): void {
  const target = event.target as HTMLInputElement;
  const control = target.closest?.(".plot, .player, .slider, .knobs button");
  const figure = control?.closest<HTMLElement>(selector);
  const passing = /^(pointer|focus)/.test(event.type);
  // A finger that moves over a figure is scrolling the page.
  if (!control || !figure || (passing && (event as PointerEvent).pointerType === "touch")) return;
  // A slider has moved before its click comes, which must not undo what the move has to say.
  if (event.type === "click" && (target.type === "range" || control.matches(".slider"))) return;
  if (target === control && /^(Arrow(Left|Right)|Home|End)$/.test((event as KeyboardEvent).key)) event.preventDefault();
  const life = lifeOf(figure);
  const slid = event.type === "input" && target.type === "range";
  if (slid && target.dataset.texts) labelKnob(target);
  if (life.handle) {
    const work = life.handle(event);
    if (work) wait(figure, life, control, work);
    else if (!passing && life.status.textContent) wait(figure, life, undefined, Promise.resolve());
    return;
  }
  if (!life.starting && passing && (life.failed || event.type.endsWith("out"))) return;
  const label =
    slid && !target.dataset.texts && (control.querySelector("[data-shows]") ?? target.closest("figure")?.querySelector("[data-read=step]"));
  if (label && !life.blanked.has(label)) {
    life.blanked.set(label, label.textContent);
    label.textContent = "…";
  }
  life.early.push(event);
  wait(figure, life, passing ? undefined : control, wake(figure));
}

/** Starts listening. */
export function wakeOnTouch(): void {
  for (const type of ["click", "input", "keydown", "focusin", "focusout", "pointermove", "pointerout"]) addEventListener(type, pass);
  ignoreScrolling();
  addEventListener("startover", () => {
    for (const [figure, { still }] of [...lives]) {
      lives.delete(figure);
      figure.innerHTML = still;
      figure.removeAttribute("aria-busy");
      figure.classList.remove("playing");
      makeFocusable(figure);
      wake(figure).catch(() => {}); // a touch tries again, and says so if it fails
    }
  });
}

/** Has each figure ready before it is touched, unless the reader saves data. */
export function figureNeeds(): Need[] {
  return Array.from(savesData() ? [] : document.querySelectorAll<HTMLElement>(selector), (element) => {
    const cue = element.querySelector("button, input");
    // A still figure can wait for those with controls.
    return { element, cue, rank: () => distance(element) + (cue ? 0 : 2), meet: () => wake(element) };
  });
}

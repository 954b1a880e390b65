// A steered block: its knobs choose among states that the build computed and checked.
import { labelKnob, makeFocusable } from "../page/controls.ts";
import { savesData } from "../page/near.ts";
import { announcer } from "./announce.ts";
import type { Handler, Tools } from "./data.ts";
import { enliven, type Figure, rehearse } from "./figure.ts";
import { morph } from "./morph.ts";
import type { Plot } from "./plot.ts";
import { type State, States } from "./states.ts";

/** first is the file that holds the page's own state. */
export function steer(block: HTMLElement, first: unknown[], tools: Tools): Handler {
  const part = (selector: string) => block.querySelector(selector) as HTMLElement;
  const [body, notice] = [part(".steered"), part(".knobs .caveat")];
  const knobs = [...block.querySelectorAll<HTMLInputElement>(".knobs input")];
  const own = knobs.map((knob) => Number(knob.defaultValue));
  const setting = () => knobs.map((knob) => knob.valueAsNumber);
  /** The number of the state in which each knob is at its place. */
  const numberOf = (places: number[]) => knobs.reduce((number, knob, i) => number * (Number(knob.max) + 1) + (places[i] as number), 0);
  const states = new States(block.dataset.href ?? "", Number(block.dataset.per), numberOf(own), first, tools.load);
  const announce = announcer(body, part(".knobs .spoken"));
  let { draw } = tools;
  let shown = own;
  let figures = enlivenAll(states.get(numberOf(own)) as State);
  let unpainted: Plot[] = [];
  let frame = 0;

  function enlivenAll(state: State): Figure[] {
    return [...body.querySelectorAll<HTMLElement>("figure[data-href]")].flatMap((element, i) => {
      const data = state.figures[i];
      return data ? enliven(element, data, draw) : [];
    });
  }

  /** Fetches every state that one move of one knob can reach, the nearest first. */
  function lookAround(): void {
    if (savesData()) return;
    const moves = knobs.flatMap((knob, i) =>
      Array.from({ length: Number(knob.max) + 1 }, (_, to) => ({ i, to, far: Math.abs(to - (shown[i] as number)) })),
    );
    states.fetchAround(moves.sort((a, b) => a.far - b.far).map(({ i, to }) => numberOf(shown.map((place, k) => (k === i ? to : place)))));
  }

  function show(state: State): void {
    const impossible = state.html.length === 0;
    notice.textContent = state.notice;
    body.classList.toggle("impossible", impossible);
    if (impossible) return;
    const before = figures.map(({ element, plots }) => ({ plots, moved: movedIn(element), controls: controlsOf(element) }));
    const model = Object.assign(document.createElement("template"), { innerHTML: state.html.join("") });
    makeFocusable(model.content);
    // The block speaks for its figures, until the reader turns to one.
    for (const readout of model.content.querySelectorAll("[aria-live]")) readout.setAttribute("aria-live", "off");
    for (const { element } of figures) element.classList.remove("playing");
    morph(body, model.content);
    figures = enlivenAll(state);
    const outdated = figures.flatMap((figure, i) => {
      const was = before.length === figures.length ? before[i] : before.find(({ controls }) => controls === controlsOf(figure.element));
      if (was && before.length !== figures.length) was.controls = ""; // it is taken
      if (was) carryOver(was.moved, figure);
      return figure.plots.filter((plot, n) => {
        // The old shapes stand in until the new are drawn, and those that do not change stay.
        const old = was?.plots[n];
        plot.svg.append(...(old?.svg.children ?? []));
        return !old || old.stale || unpainted.includes(old) || JSON.stringify(old.option) !== JSON.stringify(plot.option);
      });
    });
    block.dispatchEvent(new Event("steered"));
    unpainted = outdated.sort((a, b) => seen(b.element) - seen(a.element));
  }

  /** One chart a frame, because two are too slow for a phone. */
  function tick(): void {
    const state = states.get(numberOf(setting()));
    if (state && (draw || state.figures.length === 0) && numberOf(setting()) !== numberOf(shown)) {
      shown = setting();
      show(state);
      announce(state.notice);
      lookAround();
      // A figure whose own controls were moved needs a frame to follow them.
      if (figures.some(({ element }) => movedIn(element).length)) {
        frame = requestAnimationFrame(tick);
        return;
      }
    }
    unpainted.shift()?.paint();
    frame = unpainted.length ? requestAnimationFrame(tick) : 0;
  }

  function turn(places: number[]): void {
    for (const [i, knob] of knobs.entries()) {
      knob.value = String(places[i]);
      labelKnob(knob);
    }
  }

  async function fetchDraw(): Promise<void> {
    draw = await tools.loadDraw();
  }

  function follow(): Promise<void> | undefined {
    const number = numberOf(setting());
    const state = states.get(number);
    if (state && (draw || state.figures.length === 0)) {
      if (!frame) frame = requestAnimationFrame(tick);
      return undefined;
    }
    const coming = state ? fetchDraw() : states.fetch(number);
    return coming.then(follow, (error) => {
      if (numberOf(setting()) === number) turn(shown); // the knobs go back to what is shown
      throw error;
    });
  }

  if (tools.idle && draw) rehearse(states.get(numberOf(own))?.figures ?? [], draw);
  lookAround();

  return (event) => {
    const target = event.target as Element;
    if (event.type === "click" && target.closest(".knobs button")) turn(own);
    else if (event.type !== "input" || !target.closest(".knobs")) {
      const figure = figures.find(({ element }) => element.contains(target));
      if (event.type === "focusin") figure?.element.querySelector("[aria-live]")?.setAttribute("aria-live", "polite");
      return figure?.handle(event);
    }
    return follow();
  };
}

/** How many pixels of an element's height are on the screen. It is negative for one that is off it, and least for one that is hidden. */
function seen(element: HTMLElement): number {
  const { top, bottom } = element.getBoundingClientRect();
  return element.offsetParent ? Math.min(bottom, innerHeight) - Math.max(top, 0) : -1e9;
}

/** Tells a figure from the others, when one has come or gone. */
function controlsOf(figure: Element): string {
  return [figure.classList[0], ...[...figure.querySelectorAll("input")].map(({ name, min, max }) => [name, min, max])].join();
}

function movedIn(figure: Element): HTMLInputElement[] {
  return [...figure.querySelectorAll("input")].filter((input) =>
    input.type === "range" ? input.value !== input.defaultValue : input.checked !== input.defaultChecked,
  );
}

/** Sets a figure's own controls as the reader had them in the state before. */
function carryOver(moved: HTMLInputElement[], { element, handle }: Figure): void {
  for (const input of element.querySelectorAll("input")) {
    const was = moved.find(({ name }) => name === input.name);
    if (!was) continue;
    Object.assign(input, input.type === "range" ? { value: was.value } : { checked: was.checked });
    input.addEventListener("input", handle, { once: true });
    input.dispatchEvent(new Event("input"));
  }
}

// Notes where the author was in a page, and finds the same place in its next version.

/** A question, a set of tabs, a figure, a steered block or a details element, as the author left it. */
interface Part {
  /** What it is known by, from the surest to the least sure. */
  names: string[];
  open: boolean;
  /** Its inputs, each with its setting if that is not as the page gave it. */
  inputs: { name: string; setting: string | null }[];
}

export interface Place {
  left: number;
  top: number;
  /** For each kind, its parts in order. */
  parts: Part[][];
}

// A steered block comes before the figures, which it redraws.
const kinds = [".ask", ".tabs", ".steer", "figure", "details"];

function namesOf(element: Element): string[] {
  const title = element.querySelector("summary, figcaption, .prompt, .tab, .knob span");
  return [element.id || (element.textContent ?? ""), `${element.className} ${title?.textContent}`];
}

function inputsOf(element: Element): HTMLInputElement[] {
  return [...element.querySelectorAll("input")].filter((input) => input.closest(kinds.join()) === element);
}

function isTicked(input: HTMLInputElement): boolean {
  return input.type === "radio" || input.type === "checkbox";
}

/** A choice or a tab goes by its words, since others may be put before it. */
function nameOf(input: HTMLInputElement): string {
  return input.type === "radio" ? (input.parentElement?.textContent ?? "") : (input.getAttribute("aria-label") ?? input.name);
}

function settingOf(input: HTMLInputElement): string {
  return isTicked(input) ? String(input.checked) : input.value;
}

function isChanged(input: HTMLInputElement): boolean {
  return isTicked(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
}

function note(element: Element, names: string[]): Part {
  const inputs = inputsOf(element).map((input) => ({ name: nameOf(input), setting: isChanged(input) ? settingOf(input) : null }));
  return { names, open: element.hasAttribute("open"), inputs };
}

function restore(element: Element, part: Part): void {
  if (element instanceof HTMLDetailsElement) element.open = part.open;
  const inputs = inputsOf(element);
  const was = pair(
    part.inputs.map(({ name }) => [name]),
    inputs.map((input) => [nameOf(input)]),
  );
  for (const [i, input] of inputs.entries()) {
    const setting = part.inputs[was[i] ?? -1]?.setting ?? settingOf(input);
    if (setting === settingOf(input)) continue;
    Object.assign(input, isTicked(input) ? { checked: setting === "true" } : { value: setting });
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/**
 * Returns, for each thing of the new page, the index of the old one that it is, if any. Those that no
 * name settles were edited, if as many lie between the same neighbours as did before.
 */
function pair(before: string[][], after: string[][]): (number | undefined)[] {
  const was: (number | undefined)[] = after.map(() => undefined);
  function settle(oldKey: (i: number) => unknown, newKey: (i: number) => unknown, anyCount: boolean): void {
    const olds = [...before.keys()].filter((i) => !was.includes(i)).map((i) => ({ i, key: oldKey(i) }));
    const news = [...after.keys()].filter((i) => was[i] === undefined).map((i) => ({ i, key: newKey(i) }));
    for (const key of new Set(news.map((one) => one.key))) {
      const [from = [], to = []] = [olds, news].map((all) => all.filter((one) => one.key === key));
      if (anyCount || from.length === to.length) for (const [n, { i }] of to.entries()) was[i] = from[n]?.i;
    }
  }
  for (const level of after[0]?.keys() ?? []) {
    settle(
      (i) => before[i]?.[level],
      (i) => after[i]?.[level],
      level === 0,
    );
  }
  settle(
    (i) => [...before.keys()].findLast((earlier) => earlier < i && was.includes(earlier)),
    (i) => was.slice(0, i).findLast((old) => old !== undefined),
    false,
  );
  return was;
}

/** Goes back to a place, if there is one, and returns the function that notes the present one. */
export function placeKeeper(last: Place | null): () => Place | null {
  // Names are taken as the page arrives, since a figure's words change as it plays.
  let found: { element: Element; names: string[] }[][] | undefined;
  const scrollBack = () => last && scrollTo({ left: last.left, top: last.top, behavior: "instant" });
  document.addEventListener("DOMContentLoaded", () => {
    found = kinds.map((kind) => Array.from(document.querySelectorAll(kind), (element) => ({ element, names: namesOf(element) })));
    for (const [k, parts] of last?.parts.entries() ?? []) {
      const now = found[k] ?? [];
      const was = pair(
        parts.map((part) => part.names),
        now.map((part) => part.names),
      );
      for (const [i, { element }] of now.entries()) {
        const part = parts[was[i] ?? -1];
        if (part) restore(element, part);
      }
    }
    scrollBack();
  });
  addEventListener("load", () => {
    scrollBack(); // again, now that the fonts have had their say
    history.scrollRestoration = "auto";
  });
  return () =>
    found ? { left: scrollX, top: scrollY, parts: found.map((all) => all.map(({ element, names }) => note(element, names))) } : last;
}

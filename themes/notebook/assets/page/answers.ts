// Keeps a reader's first call on each question, and the tally of them. Later picks get their feedback and count for nothing.
//
// The stored form, which every later release must read: under the key
// "wander:answers:" + the page's path, {"version": 1, "answers": {question: call}}.
// A question's name is a hash of its words; a call is a choice's position, from 0, or the text typed.
import { verdict } from "./typed.ts";
import { say } from "./words.ts";

type Calls = Record<string, string>;

const key = `wander:answers:${location.pathname.replace(/index\.html$/, "")}`;

let calls: Calls = {};

function load(): Calls {
  try {
    const { answers } = JSON.parse(localStorage.getItem(key) ?? "{}");
    return Object.fromEntries(Object.entries(answers).map(([name, call]) => [name, String(call)]));
  } catch {
    return {}; // storage is empty, blocked or damaged; the questions work without it
  }
}

function save(): void {
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, answers: calls }));
  } catch {
    // as above
  }
}

const questions = () => [...document.querySelectorAll(".ask")];
const nameOf = (ask: Element) => ask.id.slice("ask:".length);
// A reveal may hold further questions.
const choicesOf = (ask: Element) => [...ask.querySelectorAll<HTMLInputElement>(":scope > .choices > .choice > input")];
const formOf = (ask: Element) => ask.querySelector<HTMLFormElement>(":scope > .typed");

/** Grades a call. One that is missing, or that the question has no place for, is unread. */
function grade(ask: Element, call = ""): string {
  const form = formOf(ask);
  if (form) return verdict(call, JSON.parse(form.dataset.key ?? ""));
  const choice = choicesOf(ask).find((input) => input.value === call);
  return choice ? (choice.matches(".right > *") ? "right" : "wrong") : "unread";
}

/** Shows a question with a pick, or unanswered, and marks the first call if that was another. */
function show(ask: Element, pick?: string): void {
  const first = calls[nameOf(ask)];
  const mark = (element: HTMLElement | null, text: string | false) => {
    if (text && pick !== first) element?.setAttribute("data-first", text);
    else element?.removeAttribute("data-first");
  };
  for (const input of choicesOf(ask)) {
    input.name = nameOf(ask);
    input.checked = input.value === pick;
    mark(input.parentElement, input.value === first && say("first"));
  }
  const form = formOf(ask);
  if (!form) return;
  form.call.value = pick ?? "";
  form.shown.checked = grade(ask, first) !== "unread";
  form.dataset.verdict = pick === undefined ? "" : grade(ask, pick);
  mark(form, first !== undefined && say("first_typed", { Call: first }));
}

function count(): void {
  const grades = questions().map((ask) => grade(ask, calls[nameOf(ask)]));
  const [Answered, Total] = [grades.filter((g) => g !== "unread").length, grades.length];
  const Count = grades.filter((g) => g === "right").length;
  const tally = document.querySelector(".tally");
  const [status, text] = [tally?.querySelector("p"), say(Answered ? "score" : "tally", { Answered, Total, Count })];
  if (status && status.textContent !== text) status.textContent = text;
  tally?.querySelector("button")?.toggleAttribute("disabled", Answered === 0);
  tally?.querySelectorAll("i").forEach((mark, i) => {
    mark.classList.toggle("done", grades[i] !== "unread");
  });
}

function answer(ask: Element, pick: string): void {
  calls = { ...calls, ...load() }; // another tab may have answered a moment ago
  if (grade(ask, calls[nameOf(ask)]) === "unread" && grade(ask, pick) !== "unread") {
    calls[nameOf(ask)] = pick;
    save();
  }
  show(ask, pick);
  count();
}

/** Takes up another set of calls, and shows each that differs. */
function adopt(next: Calls): void {
  const before = calls;
  calls = next;
  for (const ask of questions()) if (before[nameOf(ask)] !== calls[nameOf(ask)]) show(ask, calls[nameOf(ask)]);
  count();
}

function startOver(): void {
  calls = {};
  save();
  for (const ask of questions()) show(ask);
  count();
  dispatchEvent(new Event("startover"));
  // On the question itself: on a choice, Space would answer it.
  const first = questions().find((ask) => ask.getClientRects().length);
  first?.setAttribute("tabindex", "-1");
  (first as HTMLElement | undefined)?.focus();
}

/** In a group of radio buttons an arrow key picks. Here it only moves, or after a click, scrolls. */
function tameArrows(): void {
  let clicked: EventTarget | null = null;
  addEventListener("click", (event) => {
    clicked = event.detail ? event.target : null;
  });
  addEventListener("keydown", (event) => {
    const input = event.target as HTMLInputElement;
    const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Enter: 0 }[event.key];
    if (way === undefined) clicked = null;
    if (way === undefined || !input.matches(".choice > input") || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const choices = choicesOf(input.closest(".ask") as Element);
    if (way === 0) input.click();
    else if (input === clicked && /Up|Down/.test(event.key)) scrollBy(0, 40 * way);
    else choices.at((choices.indexOf(input) + way) % choices.length)?.focus();
  });
}

/** Starts listening. It returns the function to call once the whole page is there. */
export function keepAnswers(): () => void {
  tameArrows();
  const on = <T extends Element>(type: string, selector: string, handle: (target: T) => void) =>
    addEventListener(type, (event) => {
      const target = (event.target as Element).closest<T>(selector);
      if (target) handle(target);
    });
  on<HTMLInputElement>("change", ".choice > input", (input) => answer(input.closest(".ask") as Element, input.value));
  on<HTMLFormElement>("submit", ".typed", (form) => answer(form.closest(".ask") as Element, form.call.value.trim()));
  on("input", ".typed", (form) => form.removeAttribute("data-verdict")); // it was about other digits
  on("click", ".tally button", startOver);
  return () => {
    // Storage is left alone until now, because opening it would hold up the first paint.
    calls = { ...calls, ...load() };
    addEventListener("storage", (event) => (event.key ?? key) === key && adopt(load()));
    // A page that Back brings out of memory has heard nothing meanwhile.
    addEventListener("pageshow", (event) => event.persisted && adopt(load()));
    for (const ask of questions()) {
      const [picked, first] = [choicesOf(ask).find((input) => input.checked)?.value, calls[nameOf(ask)]];
      if (picked !== undefined) answer(ask, picked);
      else if (!formOf(ask)?.call.value) show(ask, grade(ask, first) === "unread" ? undefined : first);
    }
    count();
  };
}

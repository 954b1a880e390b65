// Runs in each previewed page: reloads it in place when the site changes, and
// shows mistakes over it.

export {};

/** The text of overlay.css, put here when the script is compiled. */
declare const OVERLAY_STYLE: string;

/** What the server pushes. It is status in board.go. */
interface Status {
  version: string;
  mistakes: string;
  busy: boolean;
}

/** Where the reader was. All by position, since an edited question changes its name. */
interface Place {
  left: number;
  top: number;
  picked: Record<string, number[]>;
  open: boolean[];
}

const { events = "", version = "", mistakes = "" } = document.currentScript?.dataset ?? {};
const placeKey = `wander-preview:${location.pathname}`;
const groupKinds = [".ask", ".tabs"];

/** The radio buttons of each question or set of tabs, without those of one nested in it. */
function groups(kind: string): HTMLInputElement[][] {
  return Array.from(document.querySelectorAll(kind), (group) =>
    Array.from(group.querySelectorAll<HTMLInputElement>("input[type=radio]")).filter((radio) => radio.closest(groupKinds.join()) === group),
  );
}

function reloadInPlace(): void {
  const place: Place = {
    left: scrollX,
    top: scrollY,
    picked: Object.fromEntries(groupKinds.map((kind) => [kind, groups(kind).map((radios) => radios.findIndex((radio) => radio.checked))])),
    open: Array.from(document.querySelectorAll("details"), (details) => details.open),
  };
  try {
    sessionStorage.setItem(placeKey, JSON.stringify(place));
    history.scrollRestoration = "manual";
  } catch {
    // With storage blocked, the browser still restores the scroll position.
  }
  location.reload();
}

function takePlace(): Place | null {
  try {
    const saved = sessionStorage.getItem(placeKey);
    sessionStorage.removeItem(placeKey);
    return JSON.parse(saved ?? "null");
  } catch {
    return null;
  }
}

function restore(place: Place): void {
  for (const kind of groupKinds) {
    for (const [i, radios] of groups(kind).entries()) {
      const radio = radios[place.picked[kind]?.[i] ?? -1];
      if (radio && !radio.checked) {
        radio.checked = true;
        radio.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
  }
  for (const [i, details] of Array.from(document.querySelectorAll("details")).entries()) {
    details.open = place.open[i] ?? details.open;
  }
  scrollTo({ left: place.left, top: place.top, behavior: "instant" });
}

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** One mistake of a report: its first line, then its source line, caret and remedy, all indented. */
function card(mistake: string): HTMLElement {
  const [first = "", ...rest] = mistake.trimEnd().split("\n");
  const [, where = "", what = first] = /^(.+?): (.*)$/.exec(first) ?? [];
  const lines = rest.map((line) => line.replace(/^ {4}/, ""));
  const excerpt = lines[1]?.trim() === "^" ? lines.splice(0, 2) : [];
  const item = element("li", "", element("p", "where", where), element("p", "what", what));
  if (excerpt.length > 0) item.append(element("pre", "", `${excerpt[0]}\n`, element("b", "", excerpt[1] ?? "")));
  if (lines.length > 0) item.append(element("p", "remedy", lines.join("\n")));
  return item;
}

// In a shadow root, neither the theme's styles nor the overlay's reach the other.
const host = document.createElement("wander-preview");
const overlay = element("dialog", "");
const badge = element("p", "badge");
overlay.setAttribute("aria-label", "Mistakes in the site");
badge.setAttribute("role", "status");
host.attachShadow({ mode: "open" }).append(element("style", "", OVERLAY_STYLE), overlay, badge);
document.documentElement.append(host);

let shown = "";
let dismissed = false;

function showMistakes(report: string): void {
  if (report === shown) return;
  shown = report;
  dismissed = false;
  if (report === "") {
    overlay.close();
    overlay.replaceChildren();
    return;
  }
  const cards = report.split(/\n(?=\S)/).map(card);
  const header = element("header", "", element("h1", "", cards.length > 1 ? `${cards.length} mistakes` : "A mistake"));
  if (version !== "") {
    const close = element("button", "", "Show the last good page");
    close.addEventListener("click", () => overlay.close());
    header.append(close);
  }
  overlay.replaceChildren(header, element("ol", "", ...cards), element("footer", "", "Save a fix and this page updates."));
  overlay.classList.toggle("alone", version === "");
  if (!overlay.open) overlay.showModal();
}

/** Says why the page may be out of date, if it may. */
function showBadge(reason = dismissed ? "Out of date: the site has mistakes" : ""): void {
  badge.textContent = reason;
}

overlay.addEventListener("close", () => {
  dismissed = shown !== "" && !overlay.open;
  showBadge();
});

let stream: EventSource | undefined;

/** Listens only while the page is in view: a browser has few connections for all its tabs. */
function listen(): void {
  stream?.close();
  if (document.hidden) return;
  let heard = false;
  stream = new EventSource(events);
  stream.addEventListener("message", (event: MessageEvent<string>) => {
    const status: Status = JSON.parse(event.data);
    heard = true;
    if (status.version !== "" && status.version !== version) {
      stream?.close();
      reloadInPlace();
      return;
    }
    showMistakes(status.mistakes);
    showBadge(status.busy ? "Building…" : undefined);
  });
  stream.addEventListener("error", () => {
    // The server also hangs up on a stream it has no room for, but only after a message.
    if (!heard) showBadge("wander serve has stopped");
    heard = false;
  });
}

const place = takePlace();
if (place) {
  // Before the first paint, and again once the theme's scripts and the fonts have had their say.
  restore(place);
  addEventListener("load", () => {
    restore(place);
    history.scrollRestoration = "auto";
  });
}
showMistakes(mistakes);
// A reload before then would save a place that is not yet restored.
addEventListener("pageshow", listen);
addEventListener("pagehide", () => stream?.close());
document.addEventListener("visibilitychange", listen);

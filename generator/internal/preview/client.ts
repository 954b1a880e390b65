// Runs in each previewed page: reloads it in place when the site changes, and
// shows mistakes over it.

import { type Place, placeKeeper } from "./place.ts";

/** The text of overlay.css, put here when the script is compiled. */
declare const OVERLAY_STYLE: string;

/** What the server pushes. It is status in board.go. */
interface Status {
  version: string;
  mistakes: string;
  busy: boolean;
}

const script = document.currentScript as HTMLScriptElement;
const { version = "", mistakes = "" } = script.dataset;
// Made whole now, before a base element of the page can change its meaning.
const events = new URL(script.dataset.events ?? "", script.src);
const placeKey = `wander-preview:${location.pathname}`;
const place = placeKeeper(takePlace());

function reloadInPlace(): void {
  try {
    sessionStorage.setItem(placeKey, JSON.stringify(place()));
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

showMistakes(mistakes);
listen();
addEventListener("pageshow", (event) => event.persisted && listen());
addEventListener("pagehide", () => stream?.close());
document.addEventListener("visibilitychange", listen);

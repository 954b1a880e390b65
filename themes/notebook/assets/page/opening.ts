// Paints the top of a page before the rest is laid out, which takes a phone longer than the top does.

const root = document.documentElement.classList;
const frame = () => new Promise(requestAnimationFrame);
const loading = () => document.readyState === "loading";

/** Whether the reader starts at the top, with no place further down that the browser must find. */
function startsAtTheTop(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "navigate" && !location.hash && !document.hidden;
}

/** Holds back what frame.css says until the first figure, or else the whole page, has been painted. */
async function paintTheTop(): Promise<void> {
  root.add("opening");
  // A script of the author's may measure what is held back. An observer hears of it before it runs; :has() would slow every later change of style.
  const scripts = new MutationObserver(() => document.querySelector("main script, script[src]") && root.remove("opening"));
  scripts.observe(document, { childList: true, subtree: true });
  do await frame();
  while (loading() && !document.querySelector(".prose > :is(figure[data-href], .pair, .steer, .tabs) + *"));
  await frame();
  await new Promise((done) => setTimeout(done));
  scripts.disconnect();
  root.remove("opening");
}

const painted = loading() && startsAtTheTop() && paintTheTop();

/** Calls arrived once the whole page is there and shown. */
export function onArrival(arrived: () => void): void {
  // Before DOMContentLoaded, so that saved answers are back before the browser restores a scroll position.
  if (loading()) document.addEventListener("readystatechange", () => (painted ? painted.then(arrived) : arrived()), { once: true });
  else arrived();
}

// Paints the top of a page before the rest is laid out, which takes a phone three times as long.

const root = document.documentElement.classList;
const frame = () => new Promise(requestAnimationFrame);

/** Whether the reader starts at the top, with no place further down that the browser must find. */
function startsAtTheTop(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "navigate" && !location.hash && !document.hidden;
}

/** Holds back what frame.css says until the first figure, or else the whole page, has been painted. */
async function paintTheTop(): Promise<void> {
  root.add("opening");
  do await frame();
  while (document.readyState === "loading" && !document.querySelector(".plot"));
  await frame();
  await new Promise((done) => setTimeout(done));
  root.remove("opening");
}

/** Calls arrived once the whole page is there and shown. */
export function openPage(arrived: () => void): void {
  if (document.readyState !== "loading") {
    arrived();
    return;
  }
  const painted = startsAtTheTop() && paintTheTop();
  // Before DOMContentLoaded, so that saved answers are back before the browser restores a scroll position.
  document.addEventListener("readystatechange", () => (painted ? painted.then(arrived) : arrived()), { once: true });
}

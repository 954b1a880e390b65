// Finds the figures that a reader may soon touch.

export function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData ?? false;
}

/**
 * Calls prepare for each as it nears the screen, the nearest first and one at a time, so that none waits for another's data.
 * A reader who has not yet moved pays only for controls that they can see, and one who saves data for nothing.
 */
export function whenNear(figures: HTMLElement[], prepare: (figure: HTMLElement) => Promise<unknown>): void {
  if (savesData()) return;
  const waiting = new Set<HTMLElement>();
  let working = false;

  function distance(figure: HTMLElement): number {
    const hidden = !figure.offsetParent;
    const { top, bottom } = ((hidden && anchor(figure)) || figure).getBoundingClientRect();
    // A still figure needs little, and can wait for those with controls.
    return Math.max(top - innerHeight, -bottom, 0) + Number(hidden) + (figure.querySelector("input") ? 0 : 2);
  }

  async function work(): Promise<void> {
    if (working) return;
    working = true;
    while (waiting.size) {
      const next = [...waiting].reduce((a, b) => (distance(b) < distance(a) ? b : a));
      waiting.delete(next);
      await prepare(next).catch(() => {}); // a touch tries again, and says so if it fails
    }
    working = false;
  }

  function watch(watched: (figure: HTMLElement) => Element | null, rootMargin: string): void {
    const pairs = figures.map((figure) => [watched(figure), figure] as const);
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          for (const [element, figure] of pairs) if (element === target) waiting[isIntersecting ? "add" : "delete"](figure);
        }
        void work();
      },
      { rootMargin },
    );
    for (const [element] of pairs) if (element) observer.observe(element);
  }

  watch((figure) => figure.querySelector("button, input"), "0px");
  const moved = new AbortController();
  for (const type of ["scroll", "pointerdown", "keydown"]) {
    addEventListener(
      type,
      () => {
        moved.abort();
        watch((figure) => anchor(figure) ?? figure, "100% 0px");
      },
      { signal: moved.signal },
    );
  }
}

/** A figure in a closed reveal or tab is one tap from the screen when its question or its tabs are on it. */
function anchor(figure: Element): Element | null {
  let closed = figure.closest(".ask, .tabs, details");
  while (closed && !closed.getClientRects().length) closed = closed.parentElement?.closest(".ask, .tabs, details") ?? null;
  return closed;
}

// Fetches what a part of the page needs as it nears the screen.

export interface Need {
  element: HTMLElement;
  /** What must be in view for it to be met before the reader has moved. */
  cue: Element | null;
  /** Of the needs that are near, the least is met first. */
  rank(): number;
  meet(): Promise<unknown>;
}

export function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData ?? false;
}

/** What is in a closed reveal or tab is one tap from the screen when its question or its tabs are on it. */
function anchor(element: Element): Element {
  let closed = element.closest(".ask, .tabs, details");
  while (closed && !closed.getClientRects().length) closed = closed.parentElement?.closest(".ask, .tabs, details") ?? null;
  return closed ?? element;
}

/** How many pixels an element is from the screen. */
export function distance(element: HTMLElement): number {
  const hidden = !element.offsetParent;
  const { top, bottom } = (hidden ? anchor(element) : element).getBoundingClientRect();
  return Math.max(top - innerHeight, -bottom, 0) + Number(hidden);
}

/** Meets needs one at a time, so that none waits for a farther one's data. A reader who has not yet moved pays only for what they see. */
export function whenNear(needs: Need[]): void {
  const waiting = new Set<Need>();
  let working = false;

  async function work(): Promise<void> {
    if (working) return;
    working = true;
    while (waiting.size) {
      const next = [...waiting].reduce((a, b) => (b.rank() < a.rank() ? b : a));
      waiting.delete(next);
      await next.meet().catch(() => {}); // a touch tries again, and says so if it fails
    }
    working = false;
  }

  function watch(watched: (need: Need) => Element | null, rootMargin: string): IntersectionObserver {
    const pairs = needs.map((need) => [watched(need), need] as const);
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          for (const [element, need] of pairs) if (element === target) waiting[isIntersecting ? "add" : "delete"](need);
        }
        void work();
      },
      { rootMargin },
    );
    for (const [element] of pairs) if (element) observer.observe(element);
    return observer;
  }

  const atRest = watch((need) => need.cue, "0px");
  const moved = new AbortController();
  function widen(): void {
    moved.abort();
    atRest.disconnect();
    watch((need) => anchor(need.element), "100% 0px");
  }
  for (const type of ["scroll", "pointerdown", "keydown"]) addEventListener(type, widen, { signal: moved.signal });
}

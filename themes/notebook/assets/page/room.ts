// Holds a steered block's figures, and whatever follows the block, in place while the words between them grow and shrink.

/** The children that hold charts or tables. */
function anchors(body: Element): HTMLElement[] {
  return [...body.querySelectorAll<HTMLElement>(":scope > :is(figure, :has(figure))")];
}

/** The distances from the body's top to its first anchor, on to each next one, and to its bottom. */
function gaps(body: Element): number[] {
  const { top, bottom } = body.getBoundingClientRect();
  const edges = [top, ...anchors(body).map((anchor) => anchor.getBoundingClientRect().top), bottom];
  return edges.slice(1).map((edge, i) => edge - (edges[i] as number));
}

/** Makes room for a block's longest state, and for more whenever a "steered" event shows the need. It returns the function that follows the block's width. */
function room(block: HTMLElement): () => void {
  const bodyOf = () => block.querySelector(".steered") as HTMLElement; // starting over replaces it
  /** The widest that each gap has been, at this width of the screen. */
  let widest: number[] = [];
  let [height, width] = [0, 0];

  function note(body: Element): number[] {
    const now = gaps(body);
    widest = now.map((gap, i) => Math.max(gap, now.length === widest.length ? (widest[i] as number) : 0));
    return now;
  }

  function hold(): void {
    const body = bodyOf();
    const held = anchors(body);
    body.style.minHeight = "";
    for (const anchor of held) anchor.style.paddingTop = "";
    const now = note(body);
    for (const [i, anchor] of held.entries()) {
      const short = (widest[i] as number) - (now[i] as number);
      if (short > 0) anchor.style.paddingTop = `calc(${getComputedStyle(anchor).paddingTop} + ${short}px)`;
    }
    height = Math.max(
      height,
      widest.reduce((sum, gap) => sum + gap),
    );
    body.style.minHeight = `${height}px`;
  }

  block.addEventListener("steered", hold);
  return () => {
    if (!block.clientWidth || block.clientWidth === width) return;
    const body = bodyOf();
    // In a form of its own, its tabs leave the real ones alone.
    const probe = Object.assign(document.createElement("form"), { className: "probe", innerHTML: block.dataset.longest });
    body.after(probe);
    [widest, height, width] = [[], probe.offsetHeight, block.clientWidth];
    note(probe);
    probe.remove();
    hold();
  };
}

const rooms = new Map<HTMLElement, () => void>();

/** Fits each block that has arrived whole, and shows. */
export function makeRoom(): void {
  for (const block of document.querySelectorAll<HTMLElement>(".steer")) {
    if (!rooms.has(block) && (block.nextSibling || document.readyState !== "loading")) rooms.set(block, room(block));
    rooms.get(block)?.();
  }
}

/** Has each block fitted before the frame that first shows it: as the page arrives, as a reveal or a tab opens, and as the screen turns. */
export function keepRoom(): void {
  const soon = () => requestAnimationFrame(makeRoom);
  for (const type of ["click", "change", "submit", "storage", "resize"]) addEventListener(type, soon);
  (function look() {
    makeRoom();
    if (document.readyState === "loading") requestAnimationFrame(look);
  })();
}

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

export class Room {
  private readonly body: HTMLElement;
  /** The widest that each gap has been, at this width of the screen. */
  private widest: number[] = [];
  private height = 0;
  private width = 0;
  private longest = "";

  constructor(body: HTMLElement) {
    this.body = body;
    // Not on the body, whose height it changes. It also fires when a closed reveal opens.
    const gauge = document.createElement("div");
    body.before(gauge);
    new ResizeObserver(() => gauge.clientWidth !== this.width && requestAnimationFrame(() => this.measure())).observe(gauge);
  }

  /** Makes room for some HTML before it shows. */
  expect(html: string): void {
    this.longest = html;
    this.measure();
  }

  private measure(): void {
    const { body } = this;
    if (body.clientWidth !== this.width) [this.widest, this.height, this.width] = [[], 0, body.clientWidth];
    // In a form of its own, its tabs leave the real ones alone.
    const probe = Object.assign(document.createElement("form"), { className: `${body.className} probe`, innerHTML: this.longest });
    body.after(probe);
    if (anchors(probe).length === anchors(body).length) this.note(gaps(probe));
    this.height = Math.max(this.height, probe.offsetHeight);
    probe.remove();
    const { top, bottom } = body.getBoundingClientRect();
    this.hold();
    // For a reader who is already past the block, what follows it stays put.
    const grown = body.getBoundingClientRect().bottom - bottom;
    if (top < 0 && bottom < innerHeight && grown) scrollBy(0, grown);
  }

  private note(now: number[]): void {
    this.widest = now.map((gap, i) => Math.max(gap, now.length === this.widest.length ? (this.widest[i] as number) : 0));
  }

  /** Pads the body as it now is. */
  hold(): void {
    const { body } = this;
    const held = anchors(body);
    body.style.minHeight = "";
    for (const anchor of held) anchor.style.paddingTop = "";
    const now = gaps(body);
    this.note(now);
    for (const [i, anchor] of held.entries()) {
      const short = (this.widest[i] as number) - (now[i] as number);
      if (short > 0) anchor.style.paddingTop = `calc(${getComputedStyle(anchor).paddingTop} + ${short}px)`;
    }
    this.height = Math.max(
      this.height,
      this.widest.reduce((sum, gap) => sum + gap),
    );
    body.style.minHeight = `${this.height}px`;
  }
}

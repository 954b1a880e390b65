/** The knobs must rest this long before a screen reader is told what changed. */
const restMs = 500;

/** Returns a function that has a block's changes spoken once: its notice, and its changed sentences or else its changed pictures. */
export function announcer(body: HTMLElement, voice: HTMLElement): (notice: string) => void {
  const sentences = () => [...body.querySelectorAll("p, li, tr, figcaption")].filter((e) => !e.matches(".legend *, :has(p, li)"));
  const pictures = () => [...body.querySelectorAll(".plot > svg")];
  const wordsOf = (e: Element) =>
    e.getAttribute("aria-label") ?? Array.from(e.matches("tr") ? e.children : [e], (cell) => cell.textContent).join(" ");
  const all = () => [...sentences(), ...pictures()].map(wordsOf);
  let heard = all();
  let timer = 0;
  return (notice) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const changed = (elements: Element[]) =>
        elements.filter((e) => e.getClientRects().length && !heard.includes(wordsOf(e))).map(wordsOf);
      const impossible = body.matches(".impossible");
      const news = impossible ? [] : ([sentences(), pictures()].map(changed).find((texts) => texts.length) ?? []);
      heard = impossible ? [] : all();
      voice.textContent = [notice, ...news].join(" ").trim();
    }, restMs);
  };
}

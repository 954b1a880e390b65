// Lists what is wrong with the layout of the page as it stands, on a screen of this width.
window.layoutFaults = (width) => {
  const faults = [];
  const shown = (selector, within = document) => [...within.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const named = (e) => `${e.closest("figure")?.className ?? ""} ${e.localName} "${e.textContent.trim() || e.name}"`;

  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");

  for (const target of shown("a, button, input, summary")) {
    const box = target.getBoundingClientRect();
    const inSentence = getComputedStyle(target).display === "inline" && target.closest(".prose");
    if (!inSentence && Math.min(box.width, box.height) < 43.99) faults.push(`${named(target)} is ${box.width} by ${box.height} px`);
  }

  for (const text of shown("figure :is(text, li, dt, dd, figcaption, td, th)")) {
    const size = Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
    if (size < 11) faults.push(`${named(text)} is set in ${size} px`);
  }

  for (const read of shown(".reads, .reads > div")) {
    if (read.scrollWidth > read.clientWidth + 1 || read.scrollHeight > read.clientHeight + 1) faults.push(`${named(read)} overflows`);
  }

  for (const svg of shown(".plot svg")) {
    const frame = svg.getBoundingClientRect();
    const labels = shown("text", svg)
      .filter((text) => text.textContent)
      .map((text) => {
        const { left, right, top, bottom, height } = text.getBoundingClientRect();
        // A line's box is taller than its ink.
        return { text, left, right, top: top + height / 6, bottom: bottom - height / 6 };
      });
    for (const [i, a] of labels.entries()) {
      const beyond = Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top, a.bottom - frame.bottom);
      if (beyond > 1) faults.push(`${named(a.text)} is ${beyond} px outside its chart`);
      for (const b of labels.slice(i + 1)) {
        const overlap = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        if (overlap) faults.push(`${named(a.text)} overlaps "${b.text.textContent}"`);
      }
    }
    if (/NaN|Infinity|undefined/.test(svg.innerHTML)) faults.push(`"${svg.ariaLabel}" holds something that is no number`);
  }
  return faults;
};

// Makes a part of the page like other HTML while touching as little as it can, so that the reader's tabs and open details stay.

/** What tells an element from its siblings. One that a reader can open or choose in must not be taken for another. */
function nameOf(element: Element): string {
  if (!element.matches(".tabs, details")) return element.getAttribute("class") ?? "";
  const tabs = element.querySelector<HTMLInputElement>(":scope > .tab > input")?.name;
  const summary = element.querySelector(":scope > summary")?.textContent?.replace(/\P{L}/gu, "");
  return [element.getAttribute("class"), tabs, summary].join();
}

function alike(a: Node, b: Node): boolean {
  return a.nodeName === b.nodeName && (!(a instanceof Element) || nameOf(a) === nameOf(b as Element));
}

/** Changes target's children into model's, which it uses up. The inside of a figure is replaced whole. */
export function morph(target: Element, model: ParentNode): void {
  const old = [...target.childNodes].filter((node) => !(node instanceof HTMLButtonElement && target.matches(".code")));
  const wanted = [...model.childNodes];
  // Matching from both ends lets a paragraph come or go in the middle.
  let head = 0;
  while (old[head] && wanted[head] && alike(old[head] as Node, wanted[head] as Node)) head++;
  const tail = old.length - wanted.length;
  const kept = wanted.map((node, i) => {
    const was = i < head ? old[i] : i + tail >= head ? old[i + tail] : undefined;
    return was && alike(was, node) ? update(was, node) : node;
  });
  for (const node of old) if (!kept.includes(node)) node.remove();
  kept.forEach((node, i) => {
    if (target.childNodes[i] !== node) target.insertBefore(node, target.childNodes[i] ?? null);
  });
}

function update(node: ChildNode, model: ChildNode): ChildNode {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || (name === "id" && node instanceof HTMLHeadingElement) || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (node.matches("figure[data-href]")) node.replaceChildren(...model.childNodes);
  else morph(node, model);
  return node;
}

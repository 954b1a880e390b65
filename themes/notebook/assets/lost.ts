// A site with no base URL does not know where it is published, and its 404 page
// is served at any depth. So the page looks for the folder that holds its icon.
const probe = document.querySelector<HTMLElement>("[data-probe-href]")?.dataset.probeHref;
const folders = location.pathname.split("/").slice(0, -1);

async function findHome(): Promise<void> {
  for (let depth = 1; depth <= folders.length; depth++) {
    const root = location.origin + folders.slice(0, depth).join("/");
    if ((await fetch(root + probe, { method: "HEAD" })).ok) {
      for (const link of document.querySelectorAll('[href^="/"]:not([href^="//"])')) {
        link.setAttribute("href", root + link.getAttribute("href"));
      }
      return;
    }
  }
}

void findHome();

export {};

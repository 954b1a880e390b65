// The script of every page. It is inlined ahead of the content, so that it hears a reader
// who acts while the page is still arriving. Figures load their own code as they near the screen.
import { keepAnswers } from "./page/answers.ts";
import { addCopyButtons } from "./page/copy.ts";
import { wakeFigures } from "./page/wake.ts";

const whenWhole = [keepAnswers(), wakeFigures(), addCopyButtons];

function arrived(): void {
  for (const finish of whenWhole) finish();
}

// Before DOMContentLoaded, so that saved answers are back before the browser restores the scroll position.
if (document.readyState === "loading") document.addEventListener("readystatechange", arrived, { once: true });
else arrived();

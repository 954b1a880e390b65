// The script of every page. It is inlined ahead of the content, so that it hears a reader
// who acts while the page is still arriving. Figures load their own code as they near the screen.
import { keepAnswers } from "./page/answers.ts";
import { makeFocusable } from "./page/controls.ts";
import { addCopyButtons } from "./page/copy.ts";
import { mathsNeeds } from "./page/maths.ts";
import { whenNear } from "./page/near.ts";
import { figureNeeds, wakeOnTouch } from "./page/wake.ts";

const showAnswers = keepAnswers();
wakeOnTouch();

function arrived(): void {
  showAnswers();
  addCopyButtons();
  makeFocusable(document);
  whenNear([...figureNeeds(), ...mathsNeeds()]);
}

// Before DOMContentLoaded, so that saved answers are back before the browser restores the scroll position.
if (document.readyState === "loading") document.addEventListener("readystatechange", arrived, { once: true });
else arrived();

// The script of every page. It is inlined ahead of the content, so that it hears a reader
// who acts while the page is still arriving. Figures load their own code as they near the screen.
import { keepAnswers } from "./page/answers.ts";
import { makeFocusable } from "./page/controls.ts";
import { addCopyButtons } from "./page/copy.ts";
import { mathsNeeds } from "./page/maths.ts";
import { whenNear } from "./page/near.ts";
import { openPage } from "./page/opening.ts";
import { figureNeeds, wakeOnTouch } from "./page/wake.ts";

const showAnswers = keepAnswers();
wakeOnTouch();
openPage(() => {
  showAnswers();
  addCopyButtons();
  makeFocusable(document);
  whenNear([...figureNeeds(), ...mathsNeeds()]);
});

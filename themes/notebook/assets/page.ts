// The script of every page. It is inlined, so that saved answers are back before
// the browser restores the scroll position. Figures load their own code when touched.
import { keepAnswers } from "./page/answers.ts";
import { addCopyButtons } from "./page/copy.ts";
import { wakeOnTouch } from "./page/wake.ts";

keepAnswers();
addCopyButtons();
wakeOnTouch();

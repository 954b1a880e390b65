// The script of every page. It is inlined ahead of the content, so that it hears a reader
// who acts while the page is still arriving. Figures load their own code as they near the screen.
import { makeFocusable } from "./page/controls.ts";
import { addCopyButtons } from "./page/copy.ts";
import { mathsNeeds } from "./page/maths.ts";
import { whenNear } from "./page/near.ts";
import { onArrival } from "./page/opening.ts";
import { keepRoom, makeRoom } from "./page/room.ts";
import { openTarget } from "./page/tabs.ts";
import { figureNeeds, wakeOnTouch } from "./page/wake.ts";

keepRoom();
wakeOnTouch();
addEventListener("hashchange", openTarget);
addEventListener("steered", addCopyButtons, true);
onArrival(() => {
  makeRoom();
  addCopyButtons();
  openTarget();
  makeFocusable(document);
  whenNear([...figureNeeds(), ...mathsNeeds()]);
});

// The script of a page that has questions, in place of page.ts.
import "./page.ts";
import { keepAnswers } from "./page/answers.ts";
import { onArrival } from "./page/opening.ts";
import { makeRoom } from "./page/room.ts";

const showAnswers = keepAnswers();
onArrival(() => {
  showAnswers();
  makeRoom(); // in the reveals that saved answers have opened
});

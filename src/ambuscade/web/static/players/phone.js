import { live, onPiece, run } from "../js/shell.js";
import "./keypad.js";

const title = document.title;
let call = "";
/** @type {string | null} */
let endedTurn = null;

/** @param {string | null} turn */
function showEnded(turn) {
  endedTurn = turn === live.data.get("turn") ? turn : null;
  document.body.toggleAttribute("data-ended", endedTurn !== null);
}

// While an unseen creature acts, the table goes on showing the last turn. Only this phone knows that it ended its own.
document.addEventListener("click", async (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-id=end]"))) return;
  event.preventDefault();
  const turn = live.data.get("turn");
  if ((await run("next")).ok) showEnded(turn);
}, true);
document.addEventListener("done", () => showEnded(null));
onPiece("turn", () => showEnded(endedTurn));

document.addEventListener("drawn", () => {
  const before = call;
  call = document.querySelector(".ask") ? "Roll!" : document.querySelector(".banner.lit") ? "Your turn!" : "";
  document.title = `${call} ${title}`;
  if (call && call !== before && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
});

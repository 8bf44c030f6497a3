import { live, onPiece } from "../js/shell.js";
import "./keypad.js";

const title = document.title;
let call = "";
/** @type {string | null} */
let endedTurn = null;
/** @type {string | null} */
let turnAtTap = null;

/** @param {string | null} turn */
function showEnded(turn) {
  endedTurn = turn === live.data.get("turn") ? turn : null;
  document.body.toggleAttribute("data-ended", endedTurn !== null);
}

// While an unseen creature acts, the table goes on showing the last turn. Only this phone knows that it ended its own.
document.addEventListener("click", () => (turnAtTap = live.data.get("turn")), true);
document.addEventListener("done", ({ target }) => {
  showEnded(target instanceof Element && target.matches("[data-id=end], [data-id=delay]") ? turnAtTap : null);
});
onPiece("turn", () => showEnded(endedTurn));

document.addEventListener("drawn", () => {
  const before = call;
  call = document.querySelector(".ask") ? "Roll!" : document.querySelector(".banner.lit") ? "Your turn!" : "";
  document.title = `${call} ${title}`;
  if (call && call !== before && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
});

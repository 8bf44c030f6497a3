import { live } from "../js/shell.js";
import "./keypad.js";

const title = document.title;
let call = "";

/** While an unseen creature acts, the table goes on showing the last turn. Its player is told that it is over. */
function isTurnOver() {
  const turnsBefore = document.querySelector("[data-turns-before]")?.getAttribute("data-turns-before");
  return Boolean(turnsBefore) && live.data.get("turns-ended") > Number(turnsBefore);
}

document.addEventListener("drawn", () => {
  const before = call;
  const isOver = document.body.classList.toggle("ended", isTurnOver());
  call = document.querySelector(".ask") ? "Roll!" : document.querySelector(".banner.lit") && !isOver ? "Your turn!" : "";
  document.title = `${call} ${title}`;
  if (call && call !== before && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
});

document.body.toggleAttribute("data-started", "HTMLDialogElement" in window && CSS.supports("selector(:has(a))"));

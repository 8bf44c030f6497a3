import { live, onPiece, run } from "../js/shell.js";
import "./keypad.js";

const title = document.title;
let call = "";

// While an unseen creature acts, the table goes on showing the last turn. Only this phone knows that it ended its own.
document.addEventListener("click", async (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-id=end]"))) return;
  event.preventDefault();
  const turn = live.data.get("turn");
  if ((await run("next")).ok) document.body.toggleAttribute("data-ended", turn === live.data.get("turn"));
}, true);
document.addEventListener("done", () => delete document.body.dataset.ended);
onPiece("turn", () => delete document.body.dataset.ended);

document.addEventListener("drawn", () => {
  const before = call;
  call = document.querySelector(".ask") ? "Roll!" : document.querySelector(".banner.lit") ? "Your turn!" : "";
  document.title = `${call} ${title}`;
  if (call && call !== before && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
});

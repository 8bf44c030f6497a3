import { live } from "../js/shell.js";
import "./keypad.js";
import "./menu.js";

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
  // A question that is off the screen, or under a menu, would hold the table up.
  if (call === "Roll!" && call !== before) {
    for (const dialog of document.querySelectorAll("dialog")) if (!dialog.contains(document.activeElement?.closest("input") ?? null)) dialog.close();
    scrollTo({ top: 0 });
  }
  document.title = `${call} ${title}`;
  if (call && call !== before && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
});

document.body.toggleAttribute("data-started", "HTMLDialogElement" in window && CSS.supports("selector(:has(a))"));

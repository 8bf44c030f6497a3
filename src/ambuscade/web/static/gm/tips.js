// data-tip="text" shows a summary or a figure's reasons, under the pointer or the keyboard's focus.
import { placeBeside } from "../js/shell.js";
import { byId } from "./dom.js";

const PAUSE = 250;
const tip = byId("tip");
/** @type {HTMLElement | null} */
let subject = null;
let timer = 0;

function show() {
  const text = subject?.isConnected && subject.dataset.tip;
  tip.togglePopover(false);
  if (!subject || !text) return;
  tip.textContent = text;
  tip.showPopover();
  placeBeside(tip, subject);
}

/** @param {EventTarget | null} target */
function attendTo(target) {
  const found = /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-tip]") : null);
  if (found === subject) return;
  subject?.removeAttribute("aria-describedby");
  subject = found;
  subject?.setAttribute("aria-describedby", tip.id);
  clearTimeout(timer);
  if (tip.matches(":popover-open")) show();
  else timer = setTimeout(show, PAUSE);
}

document.addEventListener("pointerover", ({ target }) => attendTo(target));
document.addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(":focus-visible") && attendTo(target));
for (const type of ["keydown", "pointerdown", "scroll"]) addEventListener(type, () => attendTo(null), true);
document.addEventListener("drawn", () => tip.matches(":popover-open") && show());

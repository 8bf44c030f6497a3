// Shortcuts. `data-key="d"` presses or focuses its element; several keys are separated by spaces.
// Of two elements with one key, the one inside `data-keys-first` gets it, and otherwise the first.
// An element that is not shown has no key, unless it is in a menu with `data-keys-while-closed`.
// Keys are named as in "Space", "Enter", "ArrowUp", "?", "d", "Shift+d" and "Ctrl+Shift+z". Ctrl is also the Mac's Command.
import { isBusy, settled } from "./requests.js";

const FIELDS = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=button], [type=submit])";
const PRESSABLE = "button, a[href], summary, input, [role=button]";

/** @type {Map<string, (event: KeyboardEvent) => void>} */
const handlers = new Map();
/** @type {Promise<unknown>} */
let waiting = Promise.resolve();
let held = 0;
let lastKey = "";
let isFocusFromKeys = false;
/** @type {EventTarget | null} */
let clicked = null;

/** Handle a key that no element claims, outside fields and dialogs. @param {string} key @param {(event: KeyboardEvent) => void} handler */
export function onKey(key, handler) {
  handlers.set(key, handler);
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isSymbol = key.length === 1 && key === key.toUpperCase();
  const isAltGraph = event.getModifierState("AltGraph");
  const ctrl = (event.ctrlKey || event.metaKey) && !isAltGraph;
  return `${ctrl ? "Ctrl+" : ""}${event.altKey && !isAltGraph ? "Alt+" : ""}${event.shiftKey && !isSymbol ? "Shift+" : ""}${key}`;
}

const openDialog = () => [...document.querySelectorAll("dialog:modal")].pop();

/** @param {Element} element */
const isWithinReach = (element) => element.getClientRects().length > 0 || element.closest("[data-keys-while-closed]") !== null;

/** @param {string} key */
function claimant(key) {
  const claims = [...(openDialog() ?? document).querySelectorAll(`[data-key~="${CSS.escape(key)}"]:not(:disabled)`)];
  const shown = /** @type {HTMLElement[]} */ (claims.filter((element) => isWithinReach(element) && !element.closest("[inert]")));
  return shown.find((element) => element.closest("[data-keys-first]")) ?? shown[0];
}

/** @param {HTMLElement | undefined} element */
function press(element) {
  if (!element?.matches(FIELDS)) return element?.click();
  element.focus();
  if (element instanceof HTMLInputElement) element.select();
}

/** @param {string} key @param {Element} target */
function belongsTo(key, target) {
  // A field keeps the focus for a moment after its window has closed.
  if (!target.getClientRects().length) return false;
  // A list that was set with the mouse is done with.
  if (target.matches("select") && !isFocusFromKeys && !target.closest("dialog, [popover]")) return false;
  if (target.matches(FIELDS)) return !(key.startsWith("Ctrl+") && target instanceof HTMLInputElement && !target.value && key !== "Ctrl+v");
  // After a click, Space still means the likely next step. After Tab, it presses what has the focus.
  return (key === "Space" || key === "Enter") && isFocusFromKeys && target.matches(PRESSABLE);
}

/** A click leaves the focus on its button, and so does a window that closes. No key means to press that again. @param {string} key @param {EventTarget | null} target */
function wouldPressAgain(key, target) {
  if ((key !== "Enter" && key !== "Space") || !(target instanceof Element) || !target.matches("button, select")) return false;
  return target.closest("dialog, [popover]") ? target === clicked && !isFocusFromKeys : true;
}

addEventListener("pointerdown", ({ target }) => {
  lastKey = "";
  clicked = target instanceof Element ? target.closest("button") : null;
  // The button may have the focus already, and then no focusin follows.
  isFocusFromKeys = false;
}, true);
addEventListener("keydown", (event) => (lastKey = event.key), true);
addEventListener("focusin", ({ target }) => {
  // A dialog that closes hands the focus back to its button, and Space must not open it again.
  const isInside = target instanceof Element && target.closest("dialog, [popover]") !== null;
  isFocusFromKeys = lastKey === "Tab" || (lastKey !== "" && isInside);
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || !event.key) return;
  const key = nameOf(event);
  if (event.repeat && (key === "Enter" || key === "Space") && !(event.target instanceof Element && event.target.matches(FIELDS))) return event.preventDefault();
  if (event.target instanceof Element && belongsTo(key, event.target)) return;
  if (key === "Escape" && (openDialog() || document.querySelector("[popover]:not([popover=manual]):popover-open"))) return;
  const element = claimant(key);
  if (!element && key === "Enter" && isBusy() && !openDialog()) return afterTheRequests(key, event);
  if (!element) {
    const handler = openDialog() ? undefined : handlers.get(key);
    if (handler || wouldPressAgain(key, event.target)) event.preventDefault();
    return handler?.(event);
  }
  event.preventDefault();
  if (event.repeat) return;
  if (!held && !(isBusy() && element.matches("[data-command], [data-command] button, [data-tell]"))) return press(element);
  afterTheRequests(key, event);
});

/** The command under way may change what a key means, so it is looked up again afterwards. @param {string} key @param {KeyboardEvent} event */
function afterTheRequests(key, event) {
  event.preventDefault();
  held++;
  waiting = waiting.then(settled).then(() => {
    held--;
    press(claimant(key));
  });
}

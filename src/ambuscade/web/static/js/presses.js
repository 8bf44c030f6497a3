// One intention, one action: the second half of a double click or a double tap does nothing.
// It is dropped if the first half sent a request or opened something, or if another control has slid under the pointer.
// A second press on a control that only counts (a digit, "one more", zoom) goes through, and so does any inside `data-repeats`.

/** How soon a second press in the same place must follow to be part of the first, in milliseconds. */
const DOUBLE_PRESS = 500;
const CONTROLS = "button, a[href], summary, label, [role=button]";
const OPENERS = "a[href], [data-open], [data-close], [data-dialog], [popovertarget]";
/** How far a pointer drifts between two presses that were meant for one place, in pixels. */
const DRIFT = { mouse: 5, finger: 20 };

/**
 * @typedef {object} Press
 * @property {PointerEvent} event
 * @property {Element | null} control
 * @property {DOMRect | undefined} box Where the control was.
 * @property {number} until
 * @property {number} unanswered Its requests that are still under way.
 * @property {boolean} acted
 */

/** @type {Press | null} */
let last = null;
let isDropping = false;
let isFirstOnPage = true;

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Press} press @param {PointerEvent} event */
function isAtPlaceOf({ event: first, box }, { clientX: x, clientY: y }) {
  const drift = first.pointerType === "mouse" ? DRIFT.mouse : DRIFT.finger;
  const isInBox = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return isInBox || Math.hypot(x - first.clientX, y - first.clientY) <= drift;
}

/** @param {PointerEvent} event */
function isSecondHalf(event) {
  if (!last || event.button !== last.event.button || !isAtPlaceOf(last, event)) return false;
  if (event.timeStamp > last.until && !last.unanswered) return false;
  const control = controlOf(event);
  if (control === last.control && event.target instanceof Element && event.target.closest("[data-repeats]")) return false;
  // A key beside the first one was there all along, and is not one that slid under the finger.
  const hasSlid = last.control && control !== last.control && !isStillAt(last);
  return last.acted || Boolean(hasSlid);
}

/** @param {Press} press */
function isStillAt({ control, event }) {
  return Boolean(control?.contains(document.elementFromPoint(event.clientX, event.clientY)));
}

/** The latest press has sent a request. Until it is answered, that place takes no other. @param {Promise<unknown>} answered */
export function noteRequest(answered) {
  const press = last;
  if (!press) return;
  press.acted = true;
  press.unanswered++;
  answered.then(() => press.unanswered--);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  isDropping = isSecondHalf(event);
  if (isDropping) return drop(event);
  const control = controlOf(event);
  const acted = Boolean(control?.matches(OPENERS));
  last = { event, control, box: control?.getBoundingClientRect(), until: Infinity, unanswered: 0, acted };
}, true);

addEventListener("pointerup", (event) => {
  if (isDropping) drop(event);
  else if (last) last.until = event.timeStamp + DOUBLE_PRESS;
}, true);

addEventListener("click", (event) => {
  // A key or a script makes a click with no count. On a new page, a count of two began on the page before.
  if (event.detail > 0 && (isDropping || (isFirstOnPage && event.detail > 1))) drop(event);
  if (event.detail > 0) isFirstOnPage = false;
}, true);

// Whoever moves away, drags or takes to the keys has finished that press.
addEventListener("pointermove", (event) => {
  if (last && !isAtPlaceOf(last, event)) last = null;
}, true);
for (const type of ["pointercancel", "keydown"]) addEventListener(type, () => (last = null), true);

// Mouse and touch. One pointer works the tool in hand, or pans where the tool has no use for it; two pinch.

/** @import { Point } from "./shapes.js" */
/** @typedef {{move: (point: Point, held: {shiftKey: boolean}) => void, drop: (point: Point, held: {shiftKey: boolean}) => void}} Drag */
/**
 * @typedef {object} Tool
 * @property {(point: Point, target: Element, event: MouseEvent) => Drag | null} [drag] A drag begins, from that point.
 * @property {(point: Point, target: Element, event: MouseEvent) => void} tap
 * @property {(point: Point, target: Element, event: MouseEvent) => void} [hover]
 * @property {() => void} [leave]
 * @property {() => void} [enter] The Enter key.
 * @property {() => void} [refresh] The table has changed.
 * @property {() => boolean} [cancel] Drops whatever is half done, and says whether there was anything.
 */

const SLOP = 5;
const IDLE = { drag: () => null, hover() {}, leave() {} };

/** @param {import("./board.js").Board} board @param {() => Tool} inHand */
export function listen(board, inHand) {
  const { view, camera } = board;
  const tool = () => ({ ...IDLE, ...inHand() });
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {{first: PointerEvent, target: Element, closesMenu: boolean, drag?: Drag | null} | null} Its `drag` is null for a pan. */
  let press = null;
  const isOnMap = (/** @type {Event} */ { target }) => board.isShown && (target === view || board.sheet.contains(/** @type {Node} */ (target)));
  const abandon = () => {
    if (press && press.drag) board.unmark();
    if (press) press.drag = null;
  };

  view.addEventListener("pointerdown", (event) => {
    if (!isOnMap(event)) return;
    const closesMenu = board.closeMenu();
    pointers.set(event.pointerId, event);
    view.setPointerCapture(event.pointerId);
    if (pointers.size > 1) abandon();
    else press = { first: event, target: /** @type {Element} */ (event.target), closesMenu };
  });

  view.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !press) {
      if (event.pointerType === "touch") return;
      return isOnMap(event) ? tool().hover(camera.pointAt(event), /** @type {Element} */ (event.target), event) : tool().leave();
    }
    if (press.drag === undefined) {
      if (apart(event, press.first) < SLOP) return;
      press.drag = press.first.button ? null : tool().drag(camera.pointAt(press.first), press.target, event);
      if (!press.drag) tool().leave();
    }
    pointers.set(event.pointerId, event);
    if (press.drag) return press.drag.move(camera.pointAt(event), event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.pointAt(other));
    camera.pan((event.clientX - last.clientX) / pointers.size, (event.clientY - last.clientY) / pointers.size);
  });

  view.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size || !press) return;
    const { drag, first, closesMenu } = press;
    // A browser sends a finger to the nearest button, which would make the door beside a token hard to tap.
    const target = document.elementFromPoint(first.clientX, first.clientY) || view;
    press = null;
    if (drag) drag.drop(camera.pointAt(event), event);
    else if (drag === undefined && first.button !== 1 && !closesMenu) tool().tap(camera.pointAt(event), target, event);
  });

  view.addEventListener("pointercancel", (event) => {
    abandon();
    pointers.delete(event.pointerId);
  });
  view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || tool().leave());
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
    const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoom(Math.exp(-Math.max(-150, Math.min(150, turned)) / 600), camera.pointAt(event));
  }, { passive: false });

  /** Lets go of a drag, and says whether there was one. */
  return () => {
    const wasDragging = Boolean(press && press.drag);
    abandon();
    return wasDragging;
  };
}

/** @param {MouseEvent} a @param {MouseEvent} b */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

// Which part of the map is in view. Until the user pans or zooms, it keeps what matters framed.

/** @import { Four, Point } from "./shapes.js" */

const MARGIN = 16;
const LARGEST = 160;
const LARGEST_FRAMED = 72;
/** A close-up shows about this many rows. */
const ROWS_CLOSE_UP = 20;
const SMALLEST_SIGN = 9;

export class Camera {
  /** Pixels to a square. */
  scale = 32;
  left = 0;
  top = 0;
  isFraming = true;
  /** The pixels to leave free under the map, if it does not need them. */
  spareBelow = 0;
  /** @type {Four | null} The part to close in on, where the whole would be too small to read. */
  closeUp = null;
  #showsAll = false;
  #followed = "";
  /** @type {Point} */
  #size = [1, 1];
  /** @type {{box: Four, least: number, around: Point | null}} */
  #subject = { box: [0, 0, 1, 1], least: 0, around: null };

  /** @param {HTMLElement} view @param {HTMLElement} sheet @param {() => void} moved */
  constructor(view, sheet, moved) {
    this.moved = moved;
    this.view = view;
    this.sheet = sheet;
    const resizes = new ResizeObserver(() => (this.isFraming ? this.frame() : this.show()));
    for (const box of [view, ...document.querySelectorAll("[data-over-map]")]) resizes.observe(box);
  }

  /**
   * @param {Point} size The map's.
   * @param {Four} box What to frame.
   * @param {Point | null} around If the box would need squares smaller than `least`, the point to stay with.
   * @param {number} least
   */
  follow(size, box, around, least) {
    if (String(size) !== String(this.#size)) this.isFraming = true;
    this.#size = size;
    this.#subject = { box, around, least };
    // Framing measures the page, which is slow while it is being changed.
    const followed = JSON.stringify([size, box, least, this.closeUp, least && around]);
    if (this.isFraming && followed !== this.#followed) this.frame();
    this.#followed = followed;
  }

  /** It takes effect with the next `follow`. @param {Four | null} box */
  closeIn(box) {
    if (!box && this.closeUp) this.#showsAll = false;
    this.closeUp = box;
  }

  /** Back to the frame or, from there, between the close-up and the whole. */
  fit() {
    if (this.isFraming && (this.closeUp || this.#subject.least)) this.#showsAll = !this.#showsAll;
    this.frame();
  }

  frame() {
    let { box, least, around } = this.#subject;
    const room = [this.view.clientWidth, this.view.clientHeight - this.coveredBelow()];
    const fitting = (/** @type {Four} */ part) => Math.min(...room.map((pixels, axis) => (pixels - 2 * MARGIN) / (part[axis + 2] - part[axis])));
    if (this.closeUp && !this.#showsAll) {
      const [left, top, right, bottom] = this.closeUp;
      [least, around] = [Math.min(this.view.clientHeight / ROWS_CLOSE_UP, fitting(this.closeUp)), [(left + right) / 2, (top + bottom) / 2]];
    }
    this.scale = Math.max(1, this.#showsAll ? 0 : least, Math.min(LARGEST_FRAMED, fitting(box)));
    const spare = room[1] - 2 * MARGIN - this.scale * (box[3] - box[1]);
    // In a close-up the map may scroll on past its lower edge.
    room[1] -= spare < -1 ? Math.min(this.spareBelow, Math.max(0, room[1] - this.scale * (this.closeUp ? this.closeUp[3] - this.closeUp[1] : 0))) : Math.min(this.spareBelow, spare);
    [this.left, this.top] = room.map((pixels, axis) => {
      const half = (pixels / 2 - MARGIN) / this.scale;
      const [low, high] = [box[axis] + half, box[axis + 2] - half];
      return pixels / 2 - this.scale * (around && low < high ? Math.min(high, Math.max(low, around[axis])) : (low + high) / 2);
    });
    this.isFraming = true;
    this.show();
  }

  /** The pixels at the foot of the view that the page has laid something over. */
  coveredBelow() {
    const { bottom, height } = this.view.getBoundingClientRect();
    const boxes = [...document.querySelectorAll("[data-over-map]")].map((cover) => cover.getBoundingClientRect());
    return Math.min(height / 3, Math.max(0, ...boxes.map((box) => (box.height ? bottom - box.top : 0))));
  }

  /** Pans to a point if it is out of view. @param {Point} point */
  reveal(point) {
    if (this.isFraming) return;
    const [x, y] = this.pixelsOf(point);
    const { clientWidth, clientHeight } = this.view;
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) this.pan(clientWidth / 2 - x, clientHeight / 2 - y);
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.left += across;
    this.top += down;
    this.isFraming = false;
    this.show();
  }

  /** @param {number} factor @param {Point} [fixed] The point of the map that stays where it is. */
  zoom(factor, fixed = this.pointIn(this.view.clientWidth / 2, this.view.clientHeight / 2)) {
    const smallest = 0.6 * Math.min(this.view.clientWidth / this.#size[0], this.view.clientHeight / this.#size[1], LARGEST_FRAMED);
    const change = Math.max(smallest, Math.min(LARGEST, this.scale * factor)) - this.scale;
    this.scale += change;
    this.pan(-change * fixed[0], -change * fixed[1]);
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointAt({ clientX, clientY }) {
    const box = this.view.getBoundingClientRect();
    return this.pointIn(clientX - box.left, clientY - box.top);
  }

  /** From the view's top left corner. @param {Point} point @returns {Point} */
  pixelsOf([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @param {number} x @param {number} y @returns {Point} */
  pointIn(x, y) {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  show() {
    const [width, height] = this.#size.map((squares) => squares * this.scale);
    // Some of the map always stays in view.
    const kept = (/** @type {number} */ edge, /** @type {number} */ length, /** @type {number} */ room) =>
      Math.min(room - Math.min(60, length), Math.max(Math.min(60, length) - length, edge));
    this.left = kept(this.left, width, this.view.clientWidth);
    this.top = kept(this.top, height, this.view.clientHeight);
    Object.assign(this.sheet.style, { width: `${width}px`, height: `${height}px`, transform: `translate(${Math.round(this.left)}px, ${Math.round(this.top)}px)` });
    this.sheet.style.setProperty("--square", `${this.scale}px`);
    this.sheet.style.setProperty("--sign", `${Math.max(SMALLEST_SIGN, 0.32 * this.scale)}px`);
    this.moved();
  }
}

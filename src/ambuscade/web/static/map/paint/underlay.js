// The ground is painted once, finely. A browser shrinks a canvas coarsely, so a copy is made to suit the zoom.
import { surface } from "../board/shapes.js";

const PAUSE = 120;

export class Underlay {
  /** What the painters paint on. */
  canvas = document.createElement("canvas");
  /** Light and darkness, blended here because WebKit does not always blend one layer of a page with another. */
  shade = Object.assign(document.createElement("canvas"), { hidden: true });
  #shrunk = surface(1, 1).canvas;
  #across = Infinity;
  #timer = 0;

  /** @param {HTMLCanvasElement} shown */
  constructor(shown) {
    this.shown = shown;
  }

  /** @param {number} across The map's width on the screen. */
  fit(across) {
    if (this.#across === (this.#across = Math.ceil(across * devicePixelRatio))) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.show(), PAUSE);
  }

  show() {
    const { width, height } = this.canvas;
    const share = Math.min(1, this.#across / width);
    const context = surface(Math.ceil(share * width), Math.ceil(share * height), this.#shrunk);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.canvas, 0, 0, this.#shrunk.width, this.#shrunk.height);
    this.light();
  }

  light() {
    const { width, height } = this.#shrunk;
    const context = surface(width, height, this.shown);
    context.drawImage(this.#shrunk, 0, 0);
    context.globalCompositeOperation = "hard-light";
    if (!this.shade.hidden) context.drawImage(this.shade, 0, 0, width, height);
  }
}

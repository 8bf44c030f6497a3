// The map's layers, and what the tools may put on top of them. Each layer is painted again only when it would differ.
import { Camera } from "./camera.js";
import { boxRoundTheFight } from "./close-up.js";
import { features, showPing, zoneLabels } from "./features.js";
import { doorAt, fittings, masonry, range } from "./fittings.js";
import { Picture } from "../paint/picture.js";
import { Raster } from "../paint/raster.js";
import { paintScenery } from "../paint/scenery.js";
import { flames, paintFog, paintShade } from "../paint/shade.js";
import { centreOf, html, isGm, Latest, squaresIn } from "./shapes.js";
import { ghost, reason, tactics } from "./proposals.js";
import { showTokens } from "./tokens.js";
import { Underlay } from "../paint/underlay.js";

/** @import { Drawing, Four, Point, Scene, Token } from "./shapes.js" */

const FINGER = 30;
const GAP = 8;

export class Board {
  /** @type {Drawing} */
  drawing = /** @type {any} */ (null);
  /** @type {Scene} */
  scene = /** @type {any} */ (null);
  /** @type {Token | undefined} */
  selected;
  /** For the previews that follow the pointer. */
  previews = new Latest();
  /** @type {Raster} */
  #raster = /** @type {any} */ (null);
  /** @type {Map<string, string>} */
  #painted = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.view = this.part("view");
    this.sheet = this.part("sheet");
    this.camera = new Camera(this.view, this.sheet, () => this.isShown && this.moved());
    this.underlay = new Underlay(this.canvas("floor"));
    this.picture = new Picture(this.underlay);
  }

  get isShown() {
    return Boolean(this.scene);
  }

  /** Whom the creature whose turn it is has chosen to strike. */
  get target() {
    return this.scene.tokens.find((token) => String(token.id) === this.element.getAttribute("target"));
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.element.querySelector(`.map-${name}`));
  }

  /** @param {string} name */
  canvas(name) {
    return /** @type {HTMLCanvasElement} */ (this.part(name));
  }

  /** Whether what a layer is painted from has changed since this was last asked. @param {string} layer @param {unknown[]} sources */
  isStale(layer, ...sources) {
    const [before, now] = [this.#painted.get(layer), JSON.stringify(sources)];
    this.#painted.set(layer, now);
    return before !== now;
  }

  /** @param {Drawing} drawing @param {Scene} scene @param {string | null} selected */
  show(drawing, scene, selected) {
    const wasShown = this.isShown;
    Object.assign(this, { drawing, scene });
    this.selected = scene.tokens.find((token) => String(token.id) === (isGm ? (selected || String(scene.turn)) : scene.own));
    const { theme } = document.documentElement.dataset;
    const current = scene.tokens.find((token) => token.id === scene.turn);
    const focus = (this.selected && this.selected.at) || (current ? current.at : null);
    // A phone keeps to its own character.
    if (!scene.own) this.camera.closeIn(boxRoundTheFight(scene, this.camera.closeUp));
    this.camera.follow([drawing.width, drawing.height], this.known(), focus ? centreOf(focus) : null, scene.own ? FINGER : 0);
    if (this.isStale("focus", focus) && focus) this.camera.reveal(centreOf(focus));
    if (this.isStale("ground", drawing.key, scene.picture)) this.paintGround();
    if (this.isStale("shade", drawing.key, theme, scene.light, scene.dim, scene.bright, scene.doors, flames(drawing, scene))) {
      paintShade(this.underlay.shade, drawing, this.#raster, scene);
      this.underlay.light();
    }
    if (this.isStale("fog", drawing.key, theme, scene.sight)) this.veil(scene.sight);
    if (this.isStale("features", drawing.width, scene.zones, scene.traps, scene.secret_doors, scene.notes)) {
      this.part("features").replaceChildren(...features(drawing, scene));
      this.part("zone-names").replaceChildren(...zoneLabels(drawing, scene));
    }
    if (this.isStale("ping", scene.ping) && scene.ping && wasShown) {
      showPing(this.part("pings"), scene.ping);
      this.camera.reveal(centreOf(scene.ping.at));
    }
    if (this.isStale("fittings", drawing.key, scene.doors, scene.doused, scene.alarm, scene.rung, scene.goal)) {
      this.part("fittings").replaceChildren(...fittings(drawing, scene));
    }
    showTokens(this.part("tokens"), scene, this.selected, this.target);
    this.part("ghost").replaceChildren(...(current ? ghost(current, scene.proposal || []) : []), ...tactics(drawing, scene));
    this.part("reason").replaceChildren(...reason(scene));
    if (this.isStale("range", drawing.width, scene.walkable)) this.part("range").replaceChildren(...range(drawing, scene.walkable));
  }

  /** Veils all but these squares; with none given, nothing. @param {string} [sight] */
  veil(sight) {
    paintFog(this.canvas("fog"), this.drawing, this.#raster, sight);
  }

  moved() {
    this.underlay.fit(this.camera.scale * this.drawing.width);
    this.view.dispatchEvent(new Event("camera-moved"));
  }

  paintGround() {
    const { drawing, scene } = this;
    this.#raster = new Raster(drawing);
    this.sheet.classList.toggle("pictured", Boolean(scene.picture));
    this.part("lines").setAttribute("viewBox", `0 0 ${drawing.width} ${drawing.height}`);
    this.part("walls").replaceChildren(...masonry(drawing));
    if (drawing.tiling) this.picture.showTiles(drawing, drawing.tiling);
    else if (scene.picture && isGm) this.picture.showWhole(scene.picture);
    else {
      this.picture.forget();
      paintScenery(this.underlay.canvas, drawing, this.#raster);
      this.underlay.show();
    }
  }

  /** The box round the whole map, or round what the party has explored. @returns {Four} */
  known() {
    const { drawing } = this;
    const explored = drawing.explored ? squaresIn(drawing.explored, drawing) : [];
    if (!explored.length) return [0, 0, drawing.width, drawing.height];
    const xs = [...new Set(explored.map(([x]) => x))];
    return [Math.min(...xs) - 0.5, explored[0][1] - 0.5, Math.max(...xs) + 1.5, explored[explored.length - 1][1] + 1.5];
  }

  /** @param {Point} point */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.drawing.width && y < this.drawing.height;
  }

  /** The nearest square of the map. @param {Point} point @returns {Point} */
  squareNear([x, y]) {
    return [Math.max(0, Math.min(this.drawing.width - 1, Math.floor(x))), Math.max(0, Math.min(this.drawing.height - 1, Math.floor(y)))];
  }

  /** @param {Element} target */
  tokenOf(target) {
    const element = target.closest("[data-token]");
    return this.scene.tokens.find((token) => element && String(token.id) === element.getAttribute("data-token"));
  }

  /** The number of the door under a point, or -1. A door comes before the token beside it. @param {Point} point */
  doorAt(point) {
    return doorAt(this.drawing, this.scene, point);
  }

  /** @param {Token} token @param {{shiftKey?: boolean, isDrag?: boolean}} [how] */
  select(token, { shiftKey = false, isDrag = false } = {}) {
    if (isDrag) {
      this.selected = token;
      this.element.setAttribute("selected", String(token.id));
    }
    this.element.dispatchEvent(new CustomEvent("creature-selected", { bubbles: true, detail: { id: token.id, name: token.name, shiftKey, isDrag } }));
  }

  /** Shows one of the bar's buttons as on or off. @param {string} act @param {boolean} isOn */
  showPressed(act, isOn) {
    for (const one of document.querySelectorAll(`[data-act=${act}][aria-pressed]`)) one.setAttribute("aria-pressed", String(isOn));
  }

  /** A tool's passing marks, in place of its last. @param {Element[]} marks */
  mark(...marks) {
    this.part("marks").replaceChildren(...marks);
    this.view.classList.toggle("catching", this.part("marks").querySelector(".caught") !== null);
  }

  unmark() {
    this.previews.forget();
    this.mark();
    this.part("tip").hidden = true;
    for (const lifted of this.sheet.querySelectorAll(".lifted")) lifted.remove();
  }

  /** A note beside a point, on the side away from `clearOf`. @param {Point} point @param {(Node | string)[]} content @param {Point | null} [clearOf] */
  tip(point, content, clearOf) {
    this.float(this.part("tip"), point, content, clearOf);
  }

  /** @param {Point} point @param {HTMLElement[]} choices */
  menu(point, choices) {
    this.unmark();
    this.float(this.part("menu"), point, choices);
    this.part("menu").onclick = () => this.closeMenu();
  }

  /** Says whether it was open. */
  closeMenu() {
    const wasOpen = !this.part("menu").hidden;
    this.part("menu").hidden = true;
    if (wasOpen) this.unmark();
    return wasOpen;
  }

  /** A line along the foot of the map; with nothing, none. @param {string} [words] @param {HTMLElement[]} buttons */
  hint(words, ...buttons) {
    this.part("hint").replaceChildren(html("span", "", words || ""), ...buttons);
    this.part("hint").hidden = !words;
  }

  /** @param {HTMLElement} box @param {Point} point @param {(Node | string)[]} content @param {Point | null} [clearOf] */
  float(box, point, content, clearOf) {
    box.replaceChildren(...content);
    box.hidden = false;
    const room = [this.view.clientWidth, this.view.clientHeight];
    const size = [box.offsetWidth, box.offsetHeight];
    const [left, top] = this.camera.pixelsOf(point).map((at, axis) => {
      const [before, after] = [at - this.camera.scale / 2 - GAP - size[axis], at + this.camera.scale / 2 + GAP];
      const prefersBefore = clearOf && clearOf[axis] > point[axis];
      const goesBefore = before >= 0 && (prefersBefore || after + size[axis] > room[axis]);
      return Math.max(0, Math.min(room[axis] - size[axis], goesBefore ? before : after));
    });
    box.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  }
}

// <battle-map selected="ID" target="ID"> draws the screen's `map` piece, and fires `creature-selected` with {id, name, shiftKey, isDrag}.
import { live } from "../../js/socket.js";
import { Board } from "./board.js";
import { listen } from "./gestures.js";
import { ask, isGm } from "./shapes.js";
import { showName } from "./tokens.js";

/** @import { Tool } from "./gestures.js" */
/** @import { Drawing, Scene } from "./shapes.js" */

const ZOOM = 1.35;
const RETRY = 1000;

/** A map that can be looked at. The GM's screen and the phones add their tools to it. */
export class MapControl {
  /** @type {Drawing | null} */
  #drawing = null;
  #fetchedFor = "";
  #isFetching = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(/** @type {HTMLTemplateElement} */ (document.getElementById("battle-map-parts")).content.cloneNode(true));
    this.board = new Board(element);
    /** @type {Tool} */
    this.tool = { tap: (_, target) => showName(target) };
    this.letGo = listen(this.board, () => this.tool);
    element.addEventListener("click", (event) => {
      const pressed = /** @type {Element} */ (event.target).closest("[data-act]");
      if (pressed && this.board.isShown) this.act(String(pressed.getAttribute("data-act")));
    });
  }

  /** Shows the latest piece, once the drawing that it names is here. */
  refresh() {
    const { board } = this;
    /** @type {Scene | null | undefined} */
    const scene = live.data.get("map");
    board.view.hidden = scene === null;
    if (!scene || this.#isFetching) return;
    const wanted = `${scene.drawing} ${scene.picture}`;
    if (!this.#drawing || this.#fetchedFor !== wanted) return void this.fetchDrawing(scene, wanted);
    board.show(this.#drawing, scene, board.element.getAttribute("selected"));
    this.shown();
  }

  /** The board has been brought up to date. */
  shown() {
    if (this.tool.refresh) this.tool.refresh();
  }

  /** @param {Scene} scene @param {string} wanted */
  async fetchDrawing(scene, wanted) {
    this.#isFetching = true;
    const drawing = await ask("drawing");
    this.#isFetching = false;
    const matches = drawing && drawing.key === scene.drawing;
    if (matches) {
      this.#drawing = drawing;
      this.#fetchedFor = wanted;
    }
    setTimeout(() => this.refresh(), matches || live.data.get("map") !== scene ? 0 : RETRY);
  }

  /** A press of one of the map's own buttons. @param {string} name */
  act(name) {
    if (name === "fit") this.board.camera.fit();
    if (name === "in" || name === "out") this.board.camera.zoom(name === "in" ? ZOOM : 1 / ZOOM);
  }
}

/** @param {typeof MapControl} Control */
export function defineMap(Control) {
  class BattleMap extends HTMLElement {
    static observedAttributes = ["selected", "target"];
    /** @type {MapControl | null} */
    control = null;
    isDue = false;

    connectedCallback() {
      if (!this.control) this.control = new Control(this);
      this.control.refresh();
    }

    /** One update may change both attributes and the piece, and the map is drawn once for all three. */
    attributeChangedCallback() {
      if (this.isDue) return;
      this.isDue = true;
      Promise.resolve().then(() => {
        this.isDue = false;
        if (this.control) this.control.refresh();
      });
    }
  }
  customElements.define("battle-map", BattleMap);

  const refresh = () => document.querySelectorAll("battle-map").forEach((map) => /** @type {BattleMap} */ (map).attributeChangedCallback());
  // The GM's overlay can change with anything, such as a Hide, that leaves the map's own piece as it was.
  if (isGm) document.addEventListener("drawn", refresh);
  else live.onPiece("map", refresh);
  new MutationObserver(refresh).observe(document.documentElement, { attributeFilter: ["data-theme"] });
}

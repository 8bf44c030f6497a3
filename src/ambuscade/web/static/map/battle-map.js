// <battle-map selected="ID"> draws the screen's `map` piece, and fires `creature-selected` with {id, shiftKey}.
import { live, onPiece } from "../js/shell.js";
import { Board } from "./board.js";
import { drawingTool } from "./drawing.js";
import { Exposure } from "./exposure.js";
import { listen } from "./gestures.js";
import { playerHand } from "./player-hand.js";
import { carry, gmHand, placer } from "./playing.js";
import { QuietRoute } from "./quiet-route.js";
import { ask, button, centreOf, html, icon, isGm } from "./shapes.js";

/** @import { Drag, Tool } from "./gestures.js" */
/** @import { Drawing, Point, Scene } from "./shapes.js" */

const ZOOM = 1.35;
const RETRY = 1000;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** The element's workings, which exist only once it is on the page. */
class MapControl {
  /** @type {Drawing | null} */
  #drawing = null;
  #fetchedFor = "";
  #isFetching = false;
  #toolName = "";
  /** @type {{drag: Drag, at: Point} | null} A token that is being carried with the arrow keys. */
  #carried = null;

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(/** @type {HTMLTemplateElement} */ (document.getElementById("battle-map-parts")).content.cloneNode(true));
    this.board = new Board(element);
    this.exposure = new Exposure(this.board);
    this.route = new QuietRoute(this.board);
    this.hand = this.tool = isGm ? gmHand(this.board, this.exposure, this.route) : playerHand(this.board);
    this.letGo = listen(this.board, () => this.tool);
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    this.board.part("tokens").addEventListener("focusout", () => this.#putDown());
  }

  /** Shows the latest piece, once the drawing that it names is here. */
  async refresh() {
    const { board } = this;
    /** @type {Scene | null | undefined} */
    const scene = live.data.get("map");
    board.view.hidden = scene === null;
    if (!scene || this.#isFetching) return;
    const wanted = `${scene.drawing} ${scene.picture}`;
    if (!this.#drawing || this.#fetchedFor !== wanted) return this.#fetch(scene, wanted);
    board.show(this.#drawing, scene, board.element.getAttribute("selected"));
    this.tool.refresh?.();
    if (!isGm) return;
    this.exposure.refresh();
    this.route.refresh();
    this.#announce(scene);
    const waiting = scene.tokens.filter((token) => !token.at);
    if (!board.isStale("tray", waiting.map(({ id, name }) => [id, name]))) return;
    const chips = waiting.map((token) => button(token.name, () => this.#take("place", () => placer(board, token, () => this.#take("")))));
    board.part("tray").replaceChildren(html("span", "muted small", "To place:"), ...chips);
    board.part("tray").hidden = !chips.length;
  }

  /** How an infiltration has turned out. @param {Scene} scene */
  #announce({ arrived, rung, sneaking }) {
    if (!this.board.isStale("outcome", arrived, rung, sneaking)) return;
    const banner = this.board.part("outcome");
    banner.hidden = !sneaking || !(arrived || rung);
    banner.classList.toggle("won", !rung);
    const words = arrived ? `${arrived} has reached the goal${rung ? ", but the alarm has rung" : ""}` : "The alarm has rung";
    banner.replaceChildren(icon(arrived ? "flag" : "bell"), words);
  }

  /** With a goal on the map, the route leads there until another square is chosen. */
  #toggleRoute() {
    const { route, board } = this;
    if (this.#toolName === "route") this.#take("");
    else if (route.target || board.scene.goal) route.aim(route.target ? null : board.scene.goal);
    else this.#take("route", () => route.chooser(() => this.#take("")));
  }

  /** @param {Scene} scene @param {string} wanted */
  async #fetch(scene, wanted) {
    this.#isFetching = true;
    const drawing = await ask("drawing");
    this.#isFetching = false;
    const matches = drawing?.key === scene.drawing;
    if (matches) [this.#drawing, this.#fetchedFor] = [drawing, wanted];
    setTimeout(() => this.refresh(), matches || live.data.get("map") !== scene ? 0 : RETRY);
  }

  /** Takes up a tool; "" is the bare hand. @param {string} name @param {() => Tool} [make] */
  #take(name, make) {
    const { board } = this;
    const isDrawing = !["", "route", "place"].includes(name);
    board.unmark();
    board.hint();
    this.#toolName = board.view.dataset.holding = name;
    this.tool = make?.() ?? (isDrawing ? drawingTool(board, name) : this.hand);
    board.part("palette").hidden = !isDrawing;
    board.part("radius").hidden = name !== "light";
    board.view.classList.toggle("drawing", isDrawing);
    board.element.querySelector("[data-act=build]")?.setAttribute("aria-pressed", String(isDrawing));
    for (const one of board.element.querySelectorAll("[data-tool]")) one.setAttribute("aria-pressed", String(one.getAttribute("data-tool") === name));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { board } = this;
    const target = /** @type {Element} */ (event.target);
    const { tool, act } = /** @type {HTMLElement | null} */ (target.closest("[data-tool], [data-act]"))?.dataset ?? {};
    if (!board.isShown) return;
    const token = board.tokenOf(target);
    if (token && isGm && !event.detail) board.select(token, event.shiftKey);
    if (tool) this.#take(tool);
    if (act === "route") this.#toggleRoute();
    if (act === "build") this.#take(board.part("palette").hidden ? "wall" : "");
    if (act === "exposure") this.exposure.toggle();
    if (act === "fit") board.camera.frame();
    if (act === "in" || act === "out") board.camera.zoom(act === "in" ? ZOOM : 1 / ZOOM);
  }

  /** With the keyboard's focus on a token, the arrows carry it and Enter puts it down. @param {KeyboardEvent} event */
  #key(event) {
    const { board } = this;
    const target = /** @type {Element} */ (event.target);
    const token = board.isShown ? board.tokenOf(target) : undefined;
    const step = ARROWS[event.key];
    if (step && token?.at && (isGm || token === board.selected)) {
      const { drag, at } = this.#carried ?? { drag: carry(board, token), at: token.at };
      this.#carried = { drag, at: board.squareNear([at[0] + step[0], at[1] + step[1]]) };
      drag.move(centreOf(this.#carried.at), event);
    } else if (event.key === "Enter" && this.#carried) {
      this.#carried.drag.drop(centreOf(this.#carried.at), event);
      this.#carried = null;
    } else return;
    event.preventDefault();
  }

  #putDown() {
    const wasCarried = Boolean(this.#carried);
    if (wasCarried) this.board.unmark();
    this.#carried = null;
    return wasCarried;
  }

  /** Backs out of one thing, and says whether there was anything. */
  escape() {
    if (this.board.closeMenu() || this.letGo() || this.#putDown() || this.tool.cancel?.()) return true;
    if (!this.#toolName) return false;
    this.#take("");
    return true;
  }
}

class BattleMap extends HTMLElement {
  static observedAttributes = ["selected"];
  /** @type {MapControl | null} */
  control = null;

  connectedCallback() {
    this.control ??= new MapControl(this);
    this.control.refresh();
  }

  attributeChangedCallback() {
    this.control?.refresh();
  }
}

customElements.define("battle-map", BattleMap);

const controls = () => [...document.querySelectorAll("battle-map")].flatMap((map) => /** @type {BattleMap} */ (map).control ?? []);
const refresh = () => controls().forEach((control) => control.refresh());

// The GM's overlay can change with anything, such as a Hide, that leaves the map's own piece as it was.
if (isGm) document.addEventListener("drawn", refresh);
else onPiece("map", refresh);
new MutationObserver(refresh).observe(document.documentElement, { attributeFilter: ["data-theme"] });
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog:modal") && controls().some((control) => control.board.isShown && control.escape())) event.preventDefault();
}, true);

// The map on the GM's screen. Any button on the page can ask for a square, which the GM then clicks:
//   data-pick-square="noise loud at {square}", with an optional data-pick-hint.
import { defineMap } from "./board/element.js";
import { button, html, icon } from "./board/shapes.js";
import { drawingTool } from "./gm/drawing.js";
import { Exposure } from "./gm/exposure.js";
import { Eyes } from "./gm/eyes.js";
import { listener, showGroups } from "./gm/groups.js";
import { gmHand } from "./gm/hand.js";
import { marcher, showBanner } from "./gm/party.js";
import { placer, squarePicker } from "./gm/placing.js";
import { QuietRoute } from "./gm/quiet-route.js";
import { showRulers } from "./gm/rulers.js";
import { stocker } from "./gm/stocking.js";
import { HandControl } from "./hands/control.js";

/** @import { Tool } from "./board/gestures.js" */

/** The result of a roll comes up at the foot of the map, so that is where any spare room goes. */
const ROOM_FOR_A_RESULT = 150;

class GmControl extends HandControl {
  exposure = new Exposure(this.board);
  eyes = new Eyes(this.board);
  route = new QuietRoute(this.board);
  hand = (this.tool = gmHand(this.board, this.exposure, this.route));

  /** @param {HTMLElement} element */
  constructor(element) {
    super(element);
    const { board } = this;
    board.camera.spareBelow = ROOM_FOR_A_RESULT;
    board.view.addEventListener("camera-moved", () => showRulers(board.part("rulers"), board.camera, board.drawing));
    document.addEventListener("click", (event) => element.isConnected && board.isShown && this.#click(event));
  }

  shown() {
    super.shown();
    this.exposure.refresh();
    this.route.refresh();
    this.eyes.refresh();
    showGroups(this.board);
    showBanner(this.board);
    this.#showOutcome();
    this.#showTray();
  }

  /** @param {string} [name] @param {(done: () => void) => Tool} [make] */
  take(name = "", make) {
    const { board } = this;
    const tools = [...board.part("palette").querySelectorAll("[data-tool]")];
    const isDrawing = tools.some((one) => one.getAttribute("data-tool") === name);
    super.take(name, make);
    board.part("palette").hidden = !isDrawing;
    board.view.classList.toggle("drawing", isDrawing);
    board.showPressed("build", isDrawing);
    for (const one of tools) one.setAttribute("aria-pressed", String(one.getAttribute("data-tool") === name));
  }

  /** @param {string} name */
  act(name) {
    super.act(name);
    if (name === "route") this.#toggleRoute();
    if (name === "exposure") this.exposure.toggle();
    if (name === "eyes") this.eyes.toggle();
    if (name === "hearers") this.toggle(name, (done) => listener(this.board, done));
    if (name === "stock") this.toggle(name, (done) => stocker(this.board, done));
    if (name === "march") this.take(name, (done) => marcher(this.board, done));
    if (name === "place") this.#place(this.board.scene.tokens.find((token) => !token.at));
    if (name === "build") this.board.part("palette").hidden ? this.#draw("wall") : this.take();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { board } = this;
    const target = /** @type {Element} */ (event.target);
    const pressed = target.closest("#map-tools [data-act], #step [data-act]");
    if (pressed && board.element.getClientRects().length) this.act(String(pressed.getAttribute("data-act")));
    const token = board.tokenOf(target);
    if (token && !event.detail) board.select(token, event);
    const source = /** @type {HTMLElement | null} */ (target.closest(".map-palette [data-tool], [data-pick-square]"));
    const { tool, pickSquare, pickHint = "Click a square." } = source?.dataset ?? {};
    if (tool) this.#draw(tool);
    if (!pickSquare) return;
    /** @type {HTMLElement | null | undefined} */ (source?.closest("[popover]"))?.togglePopover(false);
    this.take("pick", (done) => squarePicker(board, pickSquare, pickHint, done));
  }

  /** @param {string} name */
  #draw(name) {
    this.take(name, () => drawingTool(this.board, name));
  }

  /** @param {import("./board/shapes.js").Token} [first] */
  #place(first) {
    if (first) this.take("place", (done) => placer(this.board, first, done));
  }

  /** With a goal on the map, the route leads there until another square is chosen. */
  #toggleRoute() {
    const { route, board } = this;
    if (this.holding === "route") this.take();
    else if (route.target || board.scene.goal) route.aim(route.target ? null : board.scene.goal);
    else this.take("route", (done) => route.chooser(done));
  }

  /** How an infiltration has turned out. */
  #showOutcome() {
    const { arrived, rung, sneaking } = this.board.scene;
    if (!this.board.isStale("outcome", arrived, rung, sneaking)) return;
    const banner = this.board.part("outcome");
    banner.hidden = !sneaking || !(arrived || rung);
    banner.classList.toggle("won", !rung);
    const words = arrived ? `${arrived} has reached the goal${rung ? ", but the alarm has rung" : ""}` : "The alarm has rung";
    banner.replaceChildren(icon(arrived ? "flag" : "bell"), words);
  }

  /** Those who have no square yet. */
  #showTray() {
    const { board } = this;
    const waiting = board.scene.tokens.filter((token) => !token.at);
    if (!board.isStale("tray", waiting.map(({ id, name }) => [id, name]))) return;
    const chips = waiting.map((token) => button(token.name, () => this.#place(token)));
    board.part("tray").replaceChildren(html("span", "muted", "To place:"), ...chips);
    board.part("tray").hidden = !chips.length;
  }
}

defineMap(GmControl);

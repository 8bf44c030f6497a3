// A map with tools: one is in hand at a time, and Esc backs out of whatever is half done.
// A button anywhere on the page with data-aim='cast Wren "Fireball"' has the map aim that line, and then run it.
import { MapControl } from "../board/element.js";
import { centreOf, isGm } from "../board/shapes.js";
import { aimer } from "./aiming.js";
import { carry } from "./carrying.js";
import { ruler } from "./ruler.js";

/** @import { Drag, Tool } from "../board/gestures.js" */
/** @import { Point } from "../board/shapes.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class HandControl extends MapControl {
  /** What the pointer does when no tool is held. */
  hand = this.tool;
  /** The name of the tool in hand; empty for none. */
  holding = "";
  /** @type {{drag: Drag, at: Point} | null} A token that is being carried with the arrow keys. */
  #carried = null;

  /** @param {HTMLElement} element */
  constructor(element) {
    super(element);
    element.addEventListener("keydown", (event) => this.#key(event));
    this.board.part("tokens").addEventListener("focusout", () => this.#putDown());
    addEventListener("keydown", (event) => this.#isInUse && !document.querySelector("dialog[open]") && this.#toolKey(event), true);
    document.addEventListener("click", (event) => {
      const source = /** @type {Element} */ (event.target).closest("[data-aim]");
      if (source && this.#isInUse) this.#aim(source);
    });
  }

  get #isInUse() {
    return this.board.element.isConnected && this.board.isShown;
  }

  /** @param {KeyboardEvent} event */
  #toolKey(event) {
    const enters = event.key === "Enter" && this.tool.enter && !(event.target instanceof HTMLInputElement);
    if (enters) this.tool.enter?.();
    if (enters || (event.key === "Escape" && this.escape())) event.preventDefault();
  }

  /** @param {Element} source */
  #aim(source) {
    const { board } = this;
    source.closest("dialog")?.close();
    if (isGm) /** @type {HTMLElement | null} */ (source.closest("[popover]"))?.togglePopover(false);
    this.take("aim", (done) => aimer(board, source.getAttribute("data-aim") ?? "", done));
    board.element.scrollIntoView({ block: "nearest" });
  }

  shown() {
    // An aim belongs to the turn in which it was taken up.
    if (this.board.isStale("turn", this.board.scene.turn) && this.holding === "aim") this.take();
    super.shown();
  }

  /** Takes up a tool, or with no name puts it down. @param {string} [name] @param {(done: () => void) => Tool} [make] */
  take(name = "", make) {
    const { board } = this;
    board.closeMenu();
    board.unmark();
    board.hint();
    if (this.holding) board.showPressed(this.holding, false);
    if (name) board.showPressed(name, true);
    this.holding = board.view.dataset.holding = name;
    board.view.classList.toggle("holding", Boolean(name));
    this.tool = make?.(() => this.take()) ?? this.hand;
  }

  /** @param {string} name */
  act(name) {
    super.act(name);
    if (name === "ruler") this.toggle(name, (done) => ruler(this.board, done));
  }

  /** For a tool that has a button of its own. @param {string} name @param {(done: () => void) => Tool} make */
  toggle(name, make) {
    if (this.holding === name) this.take();
    else this.take(name, make);
  }

  /** With the keyboard's focus on a token, the arrows carry it and Enter puts it down. @param {KeyboardEvent} event */
  #key(event) {
    const { board } = this;
    const token = board.isShown ? board.tokenOf(/** @type {Element} */ (event.target)) : undefined;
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
    if (!this.holding) return false;
    this.take();
    return true;
  }
}

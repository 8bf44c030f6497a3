// The selected sneaker's quietest way to a square. It stays on the map from turn to turn, and can be walked.
import { run } from "../../js/shell.js";
import { asPreview, previewMarks, showPreview } from "../hands/previews.js";
import { button, html, isSame, Latest, nameOf, squareAt } from "../board/shapes.js";

/** @import { Point, Preview } from "../board/shapes.js" */

/** @param {string} label @param {() => unknown} act */
function walkButton(label, act) {
  const walk = button(label, act);
  walk.dataset.key = "r";
  walk.append(html("kbd", "", "R"));
  return walk;
}

export class QuietRoute {
  /** @type {Point | null} */
  target = null;
  #answers = new Latest();
  /** R was pressed before the route had come. */
  #isEager = false;

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Point | null} target */
  aim(target) {
    this.target = target;
    this.refresh();
  }

  refresh() {
    const { board } = this;
    const walker = board.selected;
    if (this.target && !board.holds(this.target)) this.target = null;
    const { target } = this;
    const isWatcher = board.scene.sneaking && !walker?.states.includes("sneaker");
    board.showPressed("route", Boolean(target));
    const isNew = board.isStale("route", target, walker?.id, walker?.at, board.scene.turn);
    if (isNew) {
      this.#isEager = false;
      this.#answers.forget();
      board.part("route").replaceChildren();
      board.part("route-note").hidden = true;
    }
    if (!target || isWatcher || isSame(target, walker?.at)) return;
    if (!walker) return this.#say(html("span", "", `Select a creature to see its quietest way to ${nameOf(target)}.`));
    if (isNew) this.#say(html("span", "", "Looking for the quietest way…"), ...(board.scene.sneaking ? [walkButton("Walk", () => (this.#isEager = true))] : []), button("Cancel", () => this.aim(null)));
    this.#answers.ask("quietest", { creature: walker.id, to: nameOf(target) }, (answer) => this.#show(walker.at, target, asPreview(answer)));
  }

  /** @param {Point | null} from @param {Point} to @param {Preview} preview */
  #show(from, to, preview) {
    const { words, verdict = "", line, stops = [] } = preview;
    this.board.part("route").replaceChildren(...previewMarks(from, to, preview));
    const note = html("span", "", html("b", "", verdict), verdict && html("br", ""), words);
    if (!line) return this.#say(note);
    this.#say(note, walkButton(`Walk to ${nameOf(stops[0])}`, () => run(line)));
    if (this.#isEager) run(line);
    this.#isEager = false;
  }

  /** @param {HTMLElement[]} content */
  #say(...content) {
    this.board.part("route-note").replaceChildren(...content);
    this.board.part("route-note").hidden = false;
  }

  /** For choosing the square. @param {() => void} done @returns {import("../board/gestures.js").Tool} */
  chooser(done) {
    const { board } = this;
    let pointed = "";
    board.hint("Select a sneaker, and click the square that it should reach.");
    return {
      tap: (point, target) => {
        const token = board.tokenOf(target);
        if (token) return board.select(token);
        if (!board.holds(point)) return;
        done();
        this.aim(squareAt(point));
      },
      hover(point) {
        const [walker, to] = [board.selected, squareAt(point)];
        if (pointed === (pointed = `${walker?.id} ${to}`)) return;
        if (!walker || !board.holds(point) || isSame(to, walker.at)) return board.unmark();
        board.previews.forget();
        board.previews.ask("quietest", { creature: walker.id, to: nameOf(to) }, (answer) => showPreview(board, walker.at, to, asPreview(answer)));
      },
      leave: () => board.unmark(),
    };
  }
}

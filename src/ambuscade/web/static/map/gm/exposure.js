// What only the GM sees on the ground: the selected sneaker's chance of being noticed, and the patrols' rounds.
import { outlined, tiled } from "../board/fittings.js";
import { centreOf, Latest, svg, trail } from "../board/shapes.js";

/** @import { Point } from "../board/shapes.js" */

export class Exposure {
  /** @type {boolean | null} The GM's choice. Until there is one, it shows during Stealth Initiative. */
  #isWanted = null;
  #chances = new Latest();
  #patrols = new Latest();

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  get isOn() {
    return this.#isWanted ?? Boolean(this.board.scene.sneaking);
  }

  /** Whose exposure is shown. */
  get sneaker() {
    const { selected } = this.board;
    const fits = selected?.states.includes("sneaker") || (this.#isWanted && selected?.side === "party");
    return this.isOn && fits ? selected : undefined;
  }

  toggle() {
    this.#isWanted = !this.isOn;
    this.refresh();
  }

  refresh() {
    const { board, sneaker } = this;
    const legend = board.part("legend");
    board.showPressed("exposure", this.isOn);
    legend.hidden = !sneaker && !this.#isWanted;
    legend.firstElementChild?.replaceChildren(sneaker ? `${sneaker.name}'s chance of being noticed` : "Select a sneaker");
    if (board.isStale("sneaker", sneaker?.id, board.drawing.key)) {
      this.#chances.forget();
      board.part("exposure").replaceChildren();
    }
    if (sneaker) this.#chances.ask("exposure", { creature: sneaker.id }, (chances) => chances.error || this.#shade(chances));
    if (board.isStale("patrols", board.drawing.key, board.scene.patrols)) {
      this.#patrols.ask("patrols", {}, (routes) => {
        if (!routes.error) board.part("patrols").replaceChildren(...Object.values(routes).flatMap(patrolMarks));
      });
    }
  }

  /** @param {number[]} chances */
  #shade(chances) {
    const { width } = this.board.drawing;
    /** @type {Map<number, Point[]>} */
    const bands = new Map([...new Set(chances)].filter(Boolean).map((chance) => [chance, []]));
    chances.forEach((chance, i) => bands.get(chance)?.push([i % width, Math.floor(i / width)]));
    const certain = bands.get(100) ?? [];
    this.board.part("exposure").replaceChildren(
      ...[...bands].map(([chance, squares]) => svg("path", { class: "band", "data-chance": chance, d: tiled(squares), opacity: 0.1 + chance / 500 })),
      ...[...bands].filter(([chance]) => chance < 100).map(([chance, squares]) => dots(chance, squares)),
      svg("path", { class: "edge", d: outlined([...bands.values()].flat()) }),
      svg("path", { class: "certain", d: tiled(certain) }),
      svg("path", { class: "edge certain-edge", d: outlined(certain) }),
    );
  }
}

/** A line of the same thickness at any zoom, with arrows for the way round. @param {Point[]} squares */
function patrolMarks(squares) {
  const arrows = squares.flatMap((square, i) => {
    if (i % 5 !== 3 || !squares[i + 1]) return [];
    const angle = (Math.atan2(squares[i + 1][1] - square[1], squares[i + 1][0] - square[0]) * 180) / Math.PI;
    return svg("path", { class: "arrow", d: "M-.2-.26L.26 0L-.2.26z", transform: `translate(${centreOf(square)}) rotate(${angle})` });
  });
  return [svg("path", { class: "shadow", d: trail(squares) }), svg("path", { class: "round", d: trail(squares) }), ...arrows];
}

/** The likelier, the larger, so that the chance is not told by colour alone. @param {number} chance @param {Point[]} squares */
function dots(chance, squares) {
  const d = squares.map(([x, y]) => `M${x + 0.5} ${y + 0.5}h0`).join("");
  return svg("path", { class: "dots", d, "stroke-width": 0.06 + chance / 260 });
}

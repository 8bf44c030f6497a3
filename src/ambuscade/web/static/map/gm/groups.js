// The dungeon's groups: their names on the map, and which of them would hear a fight on a square.
import { label, patch } from "../board/features.js";
import { button, centreOf, html, nameOf, squaresIn } from "../board/shapes.js";
import { cursor } from "../hands/previews.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../board/shapes.js" */

/** @param {Board} board */
export function showGroups(board) {
  const { groups = [] } = board.scene;
  if (!board.isStale("groups", groups)) return;
  /** @type {HTMLElement} */ (document.querySelector("[data-act=hearers]")).hidden = !groups.length;
  board.part("groups").replaceChildren(...groups.map(({ name, at, awareness }) => label(at, `group ${awareness}`, awareness ? `${name} · ${awareness}` : name)));
}

/** @param {Board} board @param {() => void} done @returns {import("../board/gestures.js").Tool} */
export function listener(board, done) {
  let pointed = "";
  /** @param {Point} point */
  const listen = (point) => {
    const square = board.squareNear(point);
    if (pointed === (pointed = nameOf(square))) return;
    board.previews.ask("hearers", { to: pointed }, ({ error, reached, words, groups }) => {
      if (error) return;
      const rows = groups.map((/** @type {string[]} */ [name, what]) => html("li", "", html("b", "", name), html("span", "muted", ` ${what}`)));
      board.mark(patch(squaresIn(reached, board.drawing), "heard"), cursor(square));
      board.tip(centreOf(square), [html("strong", `toned ${groups.length ? "danger" : "good"}`, words), html("ul", "watchers", ...rows)]);
    });
  };
  const leave = () => {
    pointed = "";
    board.unmark();
  };
  board.hint("Point at a square to see who would hear a fight there.", button("Done", done));
  return { hover: listen, tap: listen, leave };
}

// The ruler: drag from one square to another, or tap one and then the other.
import { button, centreOf, html, nameOf, svg, trail } from "../board/shapes.js";
import { cursor } from "./previews.js";

/** @import { Point } from "../board/shapes.js" */

/** @param {import("../board/board.js").Board} board @param {() => void} done @returns {import("../board/gestures.js").Tool} */
export function ruler(board, done) {
  /** @type {Point | null} */
  let start = null;
  /** @param {Point} from @param {Point} point */
  const measure = (from, point) => {
    const to = board.squareNear(point);
    const d = trail([from, to]);
    board.mark(svg("path", { class: "casing", d }), svg("path", { class: "way", d }), cursor(from), cursor(to));
    board.previews.ask("distance", { start: nameOf(from), to: nameOf(to) }, ({ feet }) => board.tip(centreOf(to), [html("strong", "", `${feet} ft`)], from));
  };
  board.hint("Drag from one square to another.", button("Done", done));
  return {
    hover: (point) => start && measure(start, point),
    tap(point) {
      measure(start ?? board.squareNear(point), point);
      start = start ? null : board.squareNear(point);
    },
    drag(first) {
      const follow = (/** @type {Point} */ point) => measure(board.squareNear(first), point);
      start = null;
      return { move: follow, drop: follow };
    },
  };
}

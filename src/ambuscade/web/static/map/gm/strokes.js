// The ways to draw: lines, rooms, single squares, blocks of squares and the eraser. Each stroke is one typed command.
import { run } from "../../js/shell.js";
import { distance, isSame, nameOf, segmentsIn, squareAt, svg } from "../board/shapes.js";
import { cursor } from "../hands/previews.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Four, Point } from "../board/shapes.js" */

const PULL = 0.3;

/** @param {number} value */
const tidy = (value) => Math.round(value * 100) / 100;

/** @param {Point} a @param {Point} b @returns {Four} */
const boxOf = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];

/** @param {Four} box @param {string} look */
const boxMark = ([x, y, right, bottom], look) => svg("rect", { class: look, x, y, width: right - x, height: bottom - y });

/** @param {Point} point */
const nib = ([cx, cy]) => svg("circle", { class: "nib", cx, cy, r: 0.14 });

/** @param {Board} board @param {Point} point @returns {Point} */
const onMap = ({ drawing }, [x, y]) => [tidy(Math.max(0, Math.min(drawing.width, x))), tidy(Math.max(0, Math.min(drawing.height, y)))];

/** The end of a line that is near, or else the nearest corner; with Shift, the point itself. @param {Board} board @param {Point} point @param {{shiftKey: boolean}} held */
function snapped(board, point, { shiftKey }) {
  const lines = [...segmentsIn(board.drawing.walls), ...segmentsIn(board.drawing.windows), ...board.drawing.doors];
  const ends = lines.flatMap(([x1, y1, x2, y2]) => /** @type {Point[]} */ ([[x1, y1], [x2, y2]]));
  const [end] = ends.filter((one) => distance(one, point) < (shiftKey ? PULL / 2 : PULL)).sort((a, b) => distance(a, point) - distance(b, point));
  return end ?? onMap(board, shiftKey ? point : [Math.round(point[0]), Math.round(point[1])]);
}

/** The side of a square that is nearest a point. @param {Board} board @param {Point} point @returns {[Point, Point]} */
function sideNear(board, point) {
  const [x, y] = board.squareNear(point);
  const [column, row] = onMap(board, [Math.round(point[0]), Math.round(point[1])]);
  return Math.abs(column - point[0]) < Math.abs(row - point[1]) ? [[column, y], [column, y + 1]] : [[x, row], [x + 1, row]];
}

/** @param {Board} board @param {string} line */
const commit = (board, line) => run(line).then(() => board.unmark());

/** Drag for a line of any length, or click for one side of a square. @param {Board} board @param {string} hint @param {(ends: string) => string} line @param {HTMLElement[]} fields @returns {Tool} */
export function liner(board, hint, line, ...fields) {
  const sketch = (/** @type {Point} */ a, /** @type {Point} */ b) => board.mark(svg("path", { class: "sketch", d: `M${a}L${b}` }), nib(a), nib(b));
  board.hint(hint, ...fields);
  return {
    hover: (point) => sketch(...sideNear(board, point)),
    tap: (point) => commit(board, line(sideNear(board, point).join(" "))),
    drag(start, _, first) {
      const from = snapped(board, start, first);
      return {
        move: (point, event) => sketch(from, snapped(board, point, event)),
        drop(point, event) {
          const to = snapped(board, point, event);
          if (!isSame(from, to)) commit(board, line(`${from} ${to}`));
        },
      };
    },
  };
}

/** @param {Board} board @returns {Tool} */
export function roomer(board) {
  board.hint("Drag from one corner of the room to the opposite one.");
  return {
    hover: (point, _, event) => board.mark(nib(snapped(board, point, event))),
    tap() {},
    drag(start, _, first) {
      const from = snapped(board, start, first);
      return {
        move: (point, event) => board.mark(boxMark(boxOf(from, snapped(board, point, event)), "sketch")),
        drop(point, event) {
          const [left, top, right, bottom] = boxOf(from, snapped(board, point, event));
          if (left < right && top < bottom) commit(board, `draw room ${left},${top} ${right},${bottom}`);
        },
      };
    },
  };
}

/** @param {Board} board @param {string} hint @param {(square: string) => string} line @param {HTMLElement[]} fields @returns {Tool} */
export function stamper(board, hint, line, ...fields) {
  board.hint(hint, ...fields);
  return {
    hover: (point) => board.mark(cursor(board.squareNear(point))),
    tap: (point) => board.holds(point) && commit(board, line(nameOf(squareAt(point)))),
  };
}

/** @param {Board} board @param {string} hint @param {(squares: string) => string} line @param {HTMLElement[]} fields @returns {Tool} */
export function painter(board, hint, line, ...fields) {
  return {
    ...stamper(board, hint, line, ...fields),
    drag(start) {
      const from = board.squareNear(start);
      return {
        move(point) {
          const [left, top, right, bottom] = boxOf(from, board.squareNear(point));
          board.mark(boxMark([left, top, right + 1, bottom + 1], "cursor"));
        },
        drop: (point) => commit(board, line(`${nameOf(from)}:${nameOf(board.squareNear(point))}`)),
      };
    },
  };
}

/** @param {Board} board @returns {Tool} */
export function eraser(board) {
  /** One side of a square if the point is near it, and otherwise its inside. @param {Point} point @returns {Four} */
  const under = (point) => {
    const [[x1, y1], [x2, y2]] = sideNear(board, point);
    const [x, y] = board.squareNear(point);
    if (Math.abs(x1 === x2 ? point[0] - x1 : point[1] - y1) > 0.2) return [x + 0.01, y + 0.01, x + 0.99, y + 0.99];
    return x1 === x2 ? [x1 - 0.12, y1 + 0.001, x1 + 0.12, y2 - 0.001] : [x1 + 0.001, y1 - 0.12, x2 - 0.001, y1 + 0.12];
  };
  const erase = (/** @type {Four} */ box) => {
    const [left, top, right, bottom] = box.map((value) => Math.max(0, Number(value.toFixed(3))));
    return commit(board, `erase ${left},${top} ${right},${bottom}`);
  };
  board.hint("Click something, or drag a box round it.");
  return {
    hover: (point) => board.mark(boxMark(under(point), "rubber")),
    tap: (point) => erase(under(point)),
    drag: (start) => ({ move: (point) => board.mark(boxMark(boxOf(start, point), "rubber")), drop: (point) => erase(boxOf(start, point)) }),
  };
}

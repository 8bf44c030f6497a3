// The GM's drawing tools. Each stroke is one typed command, so it is saved and undone like any other.
import { quoted, run } from "../../js/shell.js";
import { cursor, waypoint } from "../hands/previews.js";
import { button, distance, isSame, nameOf, segmentsIn, squareAt, svg, trail } from "../board/shapes.js";
import { dropDown } from "./fields.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Four, Point, Token } from "../board/shapes.js" */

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

/** Drag for a line of any length, or click for one side of a square. @param {Board} board @param {string} kind @returns {Tool} */
function liner(board, kind) {
  const sketch = (/** @type {Point} */ a, /** @type {Point} */ b) => board.mark(svg("path", { class: "sketch", d: `M${a}L${b}` }), nib(a), nib(b));
  board.hint("Drag from corner to corner, or click a square's side. Shift leaves the grid.");
  return {
    hover: (point) => sketch(...sideNear(board, point)),
    tap: (point) => commit(board, `draw ${kind} ${sideNear(board, point).join(" ")}`),
    drag(start, _, first) {
      const from = snapped(board, start, first);
      return {
        move: (point, event) => sketch(from, snapped(board, point, event)),
        drop(point, event) {
          const to = snapped(board, point, event);
          if (!isSame(from, to)) commit(board, `draw ${kind} ${from} ${to}`);
        },
      };
    },
  };
}

/** @param {Board} board @returns {Tool} */
function roomer(board) {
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
function stamper(board, hint, line, ...fields) {
  board.hint(hint, ...fields);
  return {
    hover: (point) => board.mark(cursor(board.squareNear(point))),
    tap: (point) => board.holds(point) && commit(board, line(nameOf(squareAt(point)))),
  };
}

/** @param {Board} board @returns {Tool} */
function lamplighter(board) {
  const radii = dropDown("Kind of light", { "5 10": "Candle, 5 ft", "10 20": "Small lamp, 10 ft", "20 40": "Torch, 20 ft", "30 60": "Lantern, 30 ft" }, "10 20");
  return stamper(board, "Click a square. Lights matter when the scene is dim or dark.", (square) => `draw light ${square} ${radii.value}`, radii);
}

/** @param {Board} board @param {string} kind @returns {Tool} */
function painter(board, kind) {
  return {
    ...stamper(board, "Click a square, or drag over several.", (square) => `draw ${kind} ${square}`),
    drag(start) {
      const from = board.squareNear(start);
      return {
        move(point) {
          const [left, top, right, bottom] = boxOf(from, board.squareNear(point));
          board.mark(boxMark([left, top, right + 1, bottom + 1], "cursor"));
        },
        drop: (point) => commit(board, `draw ${kind} ${nameOf(from)}:${nameOf(board.squareNear(point))}`),
      };
    },
  };
}

/** @param {Board} board @returns {Tool} */
function eraser(board) {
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

/** @param {Board} board @returns {Tool} */
function patroller(board) {
  /** @type {Token | undefined} */
  let walker;
  /** @type {Point[]} */
  let loop = [];
  const sketch = (/** @type {Point[]} */ ...more) =>
    board.mark(svg("path", { class: "sketch thin", d: trail([...loop, ...more]) }), ...loop.map((at, i) => waypoint(at, String(i + 1))), ...more.map(cursor));
  const begin = (/** @type {Token | undefined} */ token) => {
    walker = token;
    loop = token?.at ? [token.at] : [];
    sketch();
    if (!token) return board.hint("Click the watcher who will patrol.");
    const remove = button("No patrol", () => run(`erase patrol ${quoted(token.name)}`).then(() => begin(undefined)));
    board.hint(`Click where ${token.name} turns.`, button("Finish", finish, "primary"), remove);
  };
  const finish = async () => {
    if (walker && loop.length > 1 && (await run(`draw patrol ${quoted(walker.name)} ${loop.map(nameOf).join(" ")}`)).ok) begin(undefined);
  };
  begin(board.selected?.side === "party" ? undefined : board.selected);
  return {
    hover: (point) => walker && sketch(board.squareNear(point)),
    leave: () => sketch(),
    tap(point, target) {
      const square = board.squareNear(point);
      if (!walker) begin(board.tokenOf(target));
      else if (isSame(square, loop[0]) || isSame(square, loop[loop.length - 1])) finish();
      else {
        loop.push(square);
        sketch();
      }
    },
    cancel() {
      const wasBegun = Boolean(walker);
      begin(undefined);
      return wasBegun;
    },
  };
}

/** @param {Board} board @param {string} name @returns {Tool} */
export function drawingTool(board, name) {
  /** @type {Record<string, () => Tool>} */
  const makers = {
    room: () => roomer(board),
    light: () => lamplighter(board),
    cover: () => painter(board, name),
    hazard: () => painter(board, name),
    alarm: () => stamper(board, "Click the alarm's square.", (square) => `draw alarm ${square}`),
    goal: () => stamper(board, "Click the square that the sneakers must reach.", (square) => `draw goal ${square}`),
    patrol: () => patroller(board),
    erase: () => eraser(board),
  };
  const tool = makers[name]?.() ?? liner(board, name);
  // The right button is for panning, and must leave no mark.
  return { leave: () => board.unmark(), ...tool, tap: (point, target, event) => event.button || tool.tap(point, target, event) };
}

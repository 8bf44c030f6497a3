// The GM's drawing tools. Each stroke is one typed command, so it is saved and undone like any other.
import { quoted, run } from "../../js/shell.js";
import { button, isSame, nameOf, svg, trail } from "../board/shapes.js";
import { cursor, waypoint } from "../hands/previews.js";
import { dropDown } from "./fields.js";
import { noteTool, secretDoorTool, trapTool } from "./secrets.js";
import { eraser, liner, painter, roomer, stamper } from "./strokes.js";
import { zoneTool } from "./zones.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Point, Token } from "../board/shapes.js" */

/** @param {Board} board @returns {Tool} */
function lamplighter(board) {
  const radii = dropDown("Kind of light", { "5 10": "Candle, 5 ft", "10 20": "Small lamp, 10 ft", "20 40": "Torch, 20 ft", "30 60": "Lantern, 30 ft" }, "10 20");
  return stamper(board, "Click a square. Lights matter when the scene is dim or dark.", (square) => `draw light ${square} ${radii.value}`, radii);
}

/** @param {Board} board @returns {Tool} */
function patroller(board) {
  /** @type {Token | undefined} */
  let walker;
  /** @type {Point[]} */
  let loop = [];
  const sketch = (/** @type {Point[]} */ ...more) =>
    board.mark(svg("path", { class: "sketch thin", d: trail([...loop, ...more]) }), ...loop.map((at, i) => waypoint(at, String(i + 1))), ...more.map((square) => cursor(square)));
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
  const draw = (/** @type {string} */ where) => `draw ${name} ${where}`;
  const paint = () => painter(board, "Click a square, or drag over several.", draw);
  /** @type {Record<string, () => Tool>} */
  const makers = {
    room: () => roomer(board),
    light: () => lamplighter(board),
    cover: paint,
    hazard: paint,
    difficult: paint,
    "secret-door": () => secretDoorTool(board),
    trap: () => trapTool(board),
    zone: () => zoneTool(board),
    note: () => noteTool(board),
    alarm: () => stamper(board, "Click the alarm's square.", draw),
    goal: () => stamper(board, "Click the square that the sneakers must reach.", draw),
    patrol: () => patroller(board),
    erase: () => eraser(board),
  };
  const tool = makers[name]?.() ?? liner(board, "Drag from corner to corner, or click a square's side. Shift leaves the grid.", draw);
  // The right button is for panning, and must leave no mark.
  return { leave: () => board.unmark(), ...tool, tap: (point, target, event) => event.button || tool.tap(point, target, event) };
}

// Tools that only need a square to be clicked.
import { quoted, run } from "../../js/shell.js";
import { button, nameOf, squareAt } from "../board/shapes.js";
import { covers } from "../board/tokens.js";
import { cursor } from "../hands/previews.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Point, Token } from "../board/shapes.js" */

/** The square under the pointer is outlined. @param {Board} board */
export const pointing = (board) => ({
  hover: (/** @type {Point} */ point) => (board.holds(point) ? board.mark(cursor(squareAt(point))) : board.unmark()),
  leave: () => board.unmark(),
});

/** Puts those who have no square on the map, a click for each. @param {Board} board @param {Token} first @param {() => void} done @returns {Tool} */
export function placer(board, first, done) {
  // Who is next is read from the scene each time, so an undo takes the queue back with it.
  const next = () => {
    const waiting = board.scene.tokens.filter((token) => !token.at);
    return waiting.find((token) => token.id >= first.id) ?? waiting[0];
  };
  const refresh = () => (next() ? board.hint(`Click a square for ${next().name}.`, button("Done", done)) : done());
  const place = async (/** @type {Point} */ square) => {
    const isTaken = board.scene.tokens.some((token) => covers(token, square));
    if (next() && !isTaken) await run(`place ${quoted(next().name)} ${nameOf(square)}`);
  };
  let clicks = Promise.resolve();
  refresh();
  return {
    ...pointing(board),
    refresh,
    tap(point) {
      if (board.holds(point)) clicks = clicks.then(() => place(squareAt(point)));
    },
  };
}

/** @param {Board} board @param {string} line It has {square} in it. @param {string} hint @param {() => void} done @returns {Tool} */
export function squarePicker(board, line, hint, done) {
  board.hint(hint, button("Cancel", done));
  return {
    ...pointing(board),
    tap(point) {
      if (!board.holds(point)) return;
      done();
      run(line.replace("{square}", nameOf(squareAt(point))));
    },
  };
}

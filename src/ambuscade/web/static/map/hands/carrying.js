// Dragging a token, on the GM's screen and on a phone.
import { run, toast } from "../../js/shell.js";
import { ask, html, isGm, isSame, nameOf } from "../board/shapes.js";
import { face, putOn } from "../board/tokens.js";
import { asPreview, showPreview } from "./previews.js";

/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Point, Token } from "../board/shapes.js" */

/** @param {Token} token @param {Point} to @param {boolean} placing @returns {[string, Record<string, any>]} */
const question = (token, to, placing) => (isGm ? ["path", { creature: token.id, to: nameOf(to), placing }] : ["walk", { to: nameOf(to) }]);

/** Lifts a token by the point `grip`. Nothing is saved until it is dropped. @param {Board} board @param {Token} token @param {Point | null} [grip] @returns {Drag} */
export function carry(board, token, grip = token.at) {
  const [across, down] = [0, 1].map((axis) => (grip && token.at ? Math.max(0, Math.min(token.width - 1, Math.floor(grip[axis]) - token.at[axis])) : 0));
  const corner = (/** @type {Point} */ [x, y]) => board.squareNear([x - across, y - down]);
  board.unmark();
  const lifted = html("span", "map-token lifted", ...face(token));
  lifted.style.setProperty("--width", String(token.width));
  lifted.dataset.side = token.side;
  board.part("tokens").append(lifted);
  let asked = "";
  return {
    move(point, { shiftKey }) {
      const to = corner(point);
      putOn(lifted, to);
      if (asked === (asked = `${to} ${shiftKey}`)) return;
      board.previews.ask(...question(token, to, shiftKey), (answer) => showPreview(board, token.at, to, asPreview(answer), token.width));
    },
    async drop(point, { shiftKey }) {
      board.previews.forget();
      const to = corner(point);
      if (board.holds(point) && !isSame(to, token.at)) {
        const { line, words } = asPreview((await ask(...question(token, to, shiftKey))) ?? { error: "The table did not answer." });
        if (line) await run(line);
        else toast(words);
      }
      board.unmark();
    },
  };
}

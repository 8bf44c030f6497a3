// Aiming an action or a spell. A mouse sees what it would do as it points, and a finger taps and then confirms.
import { run, toast } from "../../js/shell.js";
import { patch } from "../board/features.js";
import { ask, button, centreOf, html, isGm, nameOf, squaresIn, svg, trail } from "../board/shapes.js";
import { cursor } from "./previews.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../board/shapes.js" */
/**
 * @typedef {object} Aim
 * @property {string} area
 * @property {Point | null} source
 * @property {{at: Point, width: number, is_ally: boolean}[]} rings
 * @property {[name: string, words: string, isAlly: boolean][]} rows
 * @property {string} words
 * @property {string} warning
 * @property {string | null} line
 */

const MOST_NAMED = 6;

/** @param {Aim | {error: string}} answer @returns {Aim} */
const asAim = (answer) => ("error" in answer ? { area: "", source: null, rings: [], rows: [], words: "", warning: answer.error, line: null } : answer);

/** @param {Board} board @param {Point} to @param {Aim} aim */
function markAim(board, to, { area, source, rings }) {
  const circles = rings.map(({ at, width, is_ally }) => svg("circle", { class: is_ally ? "caught ally" : "caught", cx: at[0] + width / 2, cy: at[1] + width / 2, r: width / 2 + 0.16 }));
  const ground = area ? patch(squaresIn(area, board.drawing), "area") : svg("path", { class: "sight-line", d: source && rings.length ? trail([source, to]) : "" });
  board.mark(ground, ...circles, cursor(to));
}

/** @param {Board} board @param {Point} to @param {Aim} aim */
export function showAim(board, to, aim) {
  const { words, warning, source } = aim;
  const rows = aim.rows.slice(0, MOST_NAMED).map(([name, how, isAlly]) => html("li", "", html("b", isAlly ? "toned danger" : "", name, isAlly ? " (an ally)" : ""), html("span", "muted", how && ` ${how}`)));
  if (aim.rows.length > MOST_NAMED) rows.push(html("li", "muted", `and ${aim.rows.length - MOST_NAMED} more`));
  markAim(board, to, aim);
  board.tip(centreOf(to), [html("strong", "", words), html("p", "toned danger", warning), html("ul", "watchers", ...rows)], source);
}

/** @param {Board} board @param {string} line The command, without its target. @param {() => void} done @returns {import("../board/gestures.js").Tool} */
export function aimer(board, line, done) {
  let pointed = "";
  /** @type {Point[]} The targets that were clicked with Shift held. */
  const picked = [];
  const question = (/** @type {Point} */ to) => ({ line, to: [...picked, to].map(nameOf).join(",") });
  /** @param {Point} point @param {(to: Point, aim: Aim) => void} show */
  const look = (point, show) => {
    const to = board.squareNear(point);
    if (pointed !== (pointed = nameOf(to))) board.previews.ask("aim", question(to), (answer) => show(to, asAim(answer)));
  };
  let isFired = false;
  const fire = (/** @type {string} */ aimed) => {
    if (isFired) return;
    isFired = true;
    done();
    run(aimed);
  };
  const offer = (/** @type {Point} */ to, /** @type {Aim} */ aim) => {
    const { words, warning, rows, line: aimed } = aim;
    const who = rows.map(([name, how, isAlly]) => (how || isAlly ? `${name} (${how || "an ally"})` : name)).join(", ");
    markAim(board, to, aim);
    board.hint([words, aim.area ? `It catches ${who || "nobody that you know of"}` : who, warning].filter(Boolean).join(". "), ...(aimed ? [button("Do it", () => fire(aimed), "primary")] : []), button("Cancel", done));
  };
  const fireAt = async (/** @type {Point} */ square) => {
    const aim = asAim((await ask("aim", question(square))) ?? { error: "The table did not answer." });
    if (aim.line) fire(aim.line);
    else toast(aim.warning || aim.words);
  };
  board.hint(isGm ? "Point to aim, and click. Shift+click adds a target." : "Tap or drag to aim.", button("Cancel", done));
  if (!isGm) {
    const follow = (/** @type {Point} */ point) => look(point, offer);
    return { tap: follow, drag: () => ({ move: follow, drop: follow }) };
  }
  return {
    hover: (point) => look(point, (to, aim) => showAim(board, to, aim)),
    leave() {
      pointed = "";
      board.unmark();
    },
    tap(point, target, event) {
      if (event.button || !board.holds(point)) return;
      if (event.shiftKey && board.tokenOf(target)) picked.push(board.squareNear(point));
      else fireAt(board.squareNear(point));
    },
    enter: () => board.target?.at && fireAt(board.target.at),
  };
}

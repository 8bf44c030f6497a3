// The tools of play: dragging tokens, working doors and lamps, and asking about squares.
import { quoted, run, toast } from "../js/shell.js";
import { DOOR_STATES } from "./fittings.js";
import { asPreview, cursor, showPreview } from "./previews.js";
import { ask, button, html, isGm, isSame, nameOf, squareAt } from "./shapes.js";
import { offerSquare } from "./square-menu.js";
import { face, putOn } from "./tokens.js";

/** @import { Board } from "./board.js" */
/** @import { Drag, Tool } from "./gestures.js" */
/** @import { Point, Token } from "./shapes.js" */

/** @type {Record<string, string>} */
const DOOR_CLICKS = { o: "close", c: "open", l: "unlock" };

/** @param {Element} target @param {"door" | "lamp"} kind */
export const numberOf = (target, kind) => Number(target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`) ?? NaN);

/** @param {Token} token @param {Point} to @param {boolean} placing @returns {[string, Record<string, any>]} */
const question = (token, to, placing) => (isGm ? ["path", { creature: token.id, to: nameOf(to), placing }] : ["walk", { to: nameOf(to) }]);

/** Lifts a token. Nothing is saved until it is dropped. @param {Board} board @param {Token} token @returns {Drag} */
export function carry(board, token) {
  board.unmark();
  const lifted = html("span", "map-token lifted", ...face(token));
  lifted.dataset.side = token.side;
  board.part("tokens").append(lifted);
  let asked = "";
  return {
    move(point, { shiftKey }) {
      const to = board.squareNear(point);
      putOn(lifted, to);
      if (asked === (asked = `${to} ${shiftKey}`)) return;
      board.previews.ask(...question(token, to, shiftKey), (answer) => showPreview(board, token.at, to, asPreview(answer)));
    },
    async drop(point, { shiftKey }) {
      board.previews.forget();
      const to = squareAt(point);
      if (board.holds(point) && !isSame(to, token.at)) {
        const { line, words } = asPreview((await ask(...question(token, to, shiftKey))) ?? { error: "The table did not answer." });
        if (line) await run(line);
        else toast(words);
      }
      board.unmark();
    },
  };
}

/** @param {Board} board @param {import("./exposure.js").Exposure} exposure @param {import("./quiet-route.js").QuietRoute} route @returns {Tool} */
export function gmHand(board, exposure, route) {
  let pointed = "";
  return {
    drag(_, target) {
      const token = board.tokenOf(target);
      if (token && token !== board.selected) board.select(token);
      return token ? carry(board, token) : null;
    },
    tap(point, target, event) {
      const [token, door, lamp] = [board.tokenOf(target), numberOf(target, "door"), numberOf(target, "lamp")];
      pointed = "";
      if (token) board.select(token, event.shiftKey);
      else if (door >= 0) workDoor(board, point, door, event.button === 2);
      else if (lamp >= 0) {
        const [x, y] = board.drawing.lamps[lamp];
        run(`${board.scene.doused.includes(lamp) ? "kindle" : "douse"} ${nameOf(board.squareNear([x, y]))}`);
      } else if (board.holds(point)) offerSquare(board, squareAt(point), route);
    },
    hover(point, target) {
      const [door, lamp, square, { sneaker }] = [numberOf(target, "door"), numberOf(target, "lamp"), squareAt(point), exposure];
      if (pointed === (pointed = `${door} ${lamp} ${square}`) || !board.part("menu").hidden) return;
      const advise = (/** @type {string} */ title, /** @type {string} */ advice) => {
        board.unmark();
        board.tip(point, [html("strong", "", title), html("p", "muted", advice)]);
      };
      if (target.closest(".landmark.alarm")) advise("The alarm", "A watcher who finds an intruder runs to ring it.");
      else if (door >= 0) advise(`Door, ${DOOR_STATES[board.scene.doors[door]]}`, `Click to ${DOOR_CLICKS[board.scene.doors[door]]} it. Right-click for more.`);
      else if (lamp >= 0) advise("Light", board.scene.doused.includes(lamp) ? "Click to light it." : "Click to put it out.");
      else if (!sneaker || !board.holds(point) || (board.tokenOf(target) ?? sneaker) !== sneaker) board.unmark();
      else board.previews.ask("square", { creature: sneaker.id, to: nameOf(square) }, (answer) => showPreview(board, null, square, asPreview(answer)));
    },
    leave() {
      pointed = "";
      if (board.part("menu").hidden) board.unmark();
    },
  };
}

/** @param {Board} board @param {Point} point @param {number} door @param {boolean} offersAll */
function workDoor(board, point, door, offersAll) {
  const [x1, y1, x2, y2] = board.drawing.doors[door];
  const state = DOOR_STATES[board.scene.doors[door]];
  const make = (/** @type {string} */ wanted) => run(`door ${x1},${y1} ${x2},${y2} ${wanted}`);
  board.unmark();
  if (state !== "locked" && !offersAll) return void make(state === "open" ? "closed" : "open");
  const choices = { open: "Open", closed: state === "locked" ? "Unlock" : "Close", locked: "Lock", window: "Call it a window" };
  board.menu(point, Object.entries(choices).flatMap(([wanted, label]) => (wanted === state ? [] : button(label, () => make(wanted)))));
}

/** Puts those who have no square on the map, a click for each. @param {Board} board @param {Token} first @param {() => void} done @returns {Tool} */
export function placer(board, first, done) {
  const waiting = board.scene.tokens.filter((token) => !token.at);
  const start = waiting.findIndex((token) => token.id === first.id);
  const queue = [...waiting.slice(start), ...waiting.slice(0, start)];
  const prompt = () => (queue.length ? board.hint(`Click a square for ${queue[0].name}.`, button("Done", done)) : done());
  prompt();
  return {
    hover: (point) => (board.holds(point) ? board.mark(cursor(squareAt(point))) : board.unmark()),
    leave: () => board.unmark(),
    async tap(point, target) {
      const token = board.holds(point) && !board.tokenOf(target) && queue.shift();
      if (!token) return;
      if (!(await run(`place ${quoted(token.name)} ${nameOf(squareAt(point))}`)).ok) queue.unshift(token);
      prompt();
    },
  };
}

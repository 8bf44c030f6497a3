// The tools of play: dragging tokens, working doors and lamps, and asking about squares.
import { quoted, run, toast } from "../js/shell.js";
import { DOOR_STATES } from "./fittings.js";
import { asPreview, cursor, markPreview, showPreview } from "./previews.js";
import { ask, button, centreOf, distance, html, isGm, isSame, nameOf, squareAt } from "./shapes.js";
import { face, putOn } from "./tokens.js";

/** @import { Board } from "./board.js" */
/** @import { Drag, Tool } from "./gestures.js" */
/** @import { Point, Token } from "./shapes.js" */

const ARMS_LENGTH = 1.6;

/** @param {Element} target @param {"door" | "lamp"} kind */
const numberOf = (target, kind) => Number(target.closest(`[data-${kind}]`)?.getAttribute(`data-${kind}`) ?? NaN);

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

/** @param {Board} board @param {import("./exposure.js").Exposure} exposure @returns {Tool} */
export function gmHand(board, exposure) {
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
      } else this.hover?.(point, target, event);
    },
    hover(point, target) {
      const [door, lamp, square, { sneaker }] = [numberOf(target, "door"), numberOf(target, "lamp"), squareAt(point), exposure];
      if (pointed === (pointed = `${door} ${lamp} ${square}`) || !board.part("menu").hidden) return;
      const advise = (/** @type {string} */ title, /** @type {string} */ advice) => {
        board.unmark();
        board.tip(point, [html("strong", "", title), html("p", "muted", advice)]);
      };
      if (door >= 0) advise(`Door, ${DOOR_STATES[board.scene.doors[door]]}`, "Click to work it. Right-click to lock it, or call it a window.");
      else if (lamp >= 0) advise("Light", board.scene.doused.includes(lamp) ? "Click to light it." : "Click to put it out.");
      else if (!sneaker || !board.holds(point) || (board.tokenOf(target) ?? sneaker) !== sneaker) board.unmark();
      else board.previews.ask("square", { creature: sneaker.id, to: nameOf(square) }, (answer) => showPreview(board, null, square, asPreview(answer)));
    },
    leave() {
      pointed = "";
      board.unmark();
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

/** A player drags their own token, or taps a square and then confirms. @param {Board} board @returns {Tool} */
export function playerHand(board) {
  const cancel = () => {
    board.unmark();
    board.hint();
    return false;
  };
  return {
    cancel,
    drag(_, target) {
      if (!board.selected || board.tokenOf(target) !== board.selected) return null;
      cancel();
      return carry(board, board.selected);
    },
    tap(point, target) {
      const [own, to, token] = [board.selected, squareAt(point), board.tokenOf(target)];
      cancel();
      if (token) return void (/** @type {HTMLElement | null} */ (target.closest("button"))?.focus({ preventScroll: true }));
      if (!own?.at || !board.holds(point)) return;
      const line = doorWithinReach(board, own.at, numberOf(target, "door"));
      if (line) return void run(line);
      board.mark(cursor(to));
      board.previews.ask(...question(own, to, false), (answer) => {
        const preview = asPreview(answer);
        const { line } = preview;
        markPreview(board, own.at, to, preview);
        board.hint(preview.words, ...(line ? [button("Move here", () => run(line).then(cancel), "primary")] : []));
      });
    },
  };
}

/** The command that works a door from its nearer side. @param {Board} board @param {Point} from @param {number} door */
function doorWithinReach(board, from, door) {
  if (!(door >= 0)) return null;
  const [x1, y1, x2, y2] = board.drawing.doors[door];
  const [x, y, across] = [(x1 + x2) / 2, (y1 + y2) / 2, 0.4 / Math.hypot(x2 - x1, y2 - y1)];
  const sides = [across, -across].map((step) => board.squareNear([x + step * (y2 - y1), y - step * (x2 - x1)]));
  const [near] = sides.sort((a, b) => distance(a, from) - distance(b, from));
  return distance([x, y], centreOf(from)) <= ARMS_LENGTH ? `${board.scene.doors[door] === "o" ? "close" : "open"} ${nameOf(near)}` : null;
}

/** The quietest way to the pointed square. A click pins it. @param {Board} board @returns {Tool} */
export function routeFinder(board) {
  let pointed = "";
  let isPinned = false;
  const show = (/** @type {Point} */ point) => {
    const [walker, to] = [board.selected, squareAt(point)];
    if (pointed === (pointed = `${walker?.id} ${walker?.at} ${to}`)) return;
    if (!walker || !board.holds(point) || isSame(to, walker.at)) return board.unmark();
    board.previews.ask("quietest", { creature: walker.id, to: nameOf(to) }, (answer) => showPreview(board, walker.at, to, asPreview(answer)));
  };
  board.hint("Select a sneaker, and point at a square. A click keeps the route on the map.");
  return {
    tap(point, target) {
      const token = board.tokenOf(target);
      isPinned = !token && !isPinned;
      if (token) board.select(token);
      else show(point);
    },
    drag: (_, target) => (board.selected && board.tokenOf(target) === board.selected ? carry(board, board.selected) : null),
    hover: (point) => isPinned || show(point),
    leave: () => isPinned || board.unmark(),
  };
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

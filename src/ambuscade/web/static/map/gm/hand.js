// The GM's bare hand: dragging tokens, working doors and lamps, and asking about squares.
import { post, run } from "../../js/shell.js";
import { DOOR_STATES } from "../board/fittings.js";
import { button, html, nameOf, squareAt, svg, traced } from "../board/shapes.js";
import { described } from "../board/tokens.js";
import { showAim } from "../hands/aiming.js";
import { carry } from "../hands/carrying.js";
import { asPreview, showPreview } from "../hands/previews.js";
import { march } from "./party.js";
import { secretsAt, writeNote } from "./secrets.js";
import { offerSquare, offerToken } from "./square-menu.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Point } from "../board/shapes.js" */

/** @type {Record<string, string>} */
const DOOR_CLICKS = { o: "close", c: "open", l: "unlock" };
/** @type {Record<string, string>} */
const TRAP_STATES = { hidden: "A trap that the party has not found.", found: "A trap that the party knows of.", spent: "A trap that is sprung or disarmed." };

/** @param {Element} target */
const lampOf = (target) => Number(target.closest("[data-lamp]")?.getAttribute("data-lamp") ?? NaN);

/** @param {Board} board @param {import("./exposure.js").Exposure} exposure @param {import("./quiet-route.js").QuietRoute} route @returns {Tool} */
export function gmHand(board, exposure, route) {
  let pointed = "";
  /** @type {(() => void) | null} */
  let hoverAgain = null;
  let { scene } = board;
  return {
    refresh() {
      // What the tip says may no longer hold.
      if (scene === (scene = board.scene) || !pointed) return;
      pointed = "";
      hoverAgain?.();
    },
    drag(point, target) {
      pointed = "";
      if (target.closest(".map-banner")) return march(board);
      const token = board.tokenOf(target);
      if (token && token !== board.selected) board.select(token, { isDrag: true });
      return token ? carry(board, token, point) : null;
    },
    tap(point, target, event) {
      const [token, door, lamp] = [board.tokenOf(target), board.doorAt(point), lampOf(target)];
      pointed = "";
      if (target.closest(".map-banner")) return;
      if (event.altKey && board.holds(point)) post("/map/ping", { at: nameOf(squareAt(point)) });
      else if (door >= 0) workDoor(board, point, door, event.button === 2);
      else if (token && event.button === 2) offerToken(board, token);
      // Looking through a foe's eyes takes selecting it, where a click would only make it the target.
      else if (token) board.select(token, board.view.classList.contains("through-eyes") ? { isDrag: true } : event);
      else if (secretsAt(board, point).note && !event.button) writeNote(board, squareAt(point));
      else if (lamp >= 0) {
        const [x, y] = board.drawing.lamps[lamp];
        run(`${board.scene.doused.includes(lamp) ? "kindle" : "douse"} ${nameOf(board.squareNear([x, y]))}`);
      } else if (board.holds(point)) offerSquare(board, point, route);
    },
    hover(point, target, event) {
      hoverAgain = () => this.hover?.(point, target, event);
      const [door, lamp, square, { sneaker }] = [board.doorAt(point), lampOf(target), squareAt(point), exposure];
      const { secretDoor, trap, note } = secretsAt(board, point);
      if (pointed === (pointed = `${door} ${lamp} ${square} ${secretDoor?.line} ${board.tokenOf(target)?.id} ${Boolean(target.closest(".map-banner"))}`) || !board.part("menu").hidden) return;
      const token = board.tokenOf(target);
      const foe = token && token.side !== board.scene.tokens.find(({ id }) => id === board.scene.turn)?.side && !token.states.includes("dead") && token;
      const advise = (/** @type {string} */ title, /** @type {string} */ advice) => {
        board.unmark();
        if (door >= 0) board.mark(svg("path", { class: "door-pointed", d: traced([board.drawing.doors[door]]) }));
        board.tip(point, [html("strong", "", title), html("p", "muted note", advice)]);
      };
      if (target.closest(".map-banner")) advise("The party", "Drag the banner, and they march as one.");
      else if (target.closest(".landmark.alarm")) advise("The alarm", "A watcher who finds an intruder runs to ring it.");
      else if (door >= 0) advise(`Door, ${DOOR_STATES[board.scene.doors[door]]}`, `Click to ${DOOR_CLICKS[board.scene.doors[door]]} it. Right-click for more.`);
      else if (secretDoor) advise("Secret door", `Perception ${secretDoor.dc} finds it. Until then the players see a wall.`);
      else if (note) advise("Note", note.text);
      else if (trap && !token) advise(trap.name, TRAP_STATES[trap.state]);
      else if (lamp >= 0) advise("Light", board.scene.doused.includes(lamp) ? "Click to light it." : "Click to put it out.");
      else if (foe && board.scene.fighting) board.previews.ask("attacks", { creature: foe.id }, (answer) => (answer.error ? board.unmark() : showAim(board, square, { ...answer, words: `${described(foe)}: ${answer.words}` })));
      else if (!sneaker || !board.holds(point) || (token ?? sneaker) !== sneaker) board.unmark();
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

// A player drags their own token, or taps a square and then confirms.
import { post, run } from "../../js/shell.js";
import { showName } from "../board/tokens.js";
import { carry } from "./carrying.js";
import { asPreview, cursor, previewMarks, provokes } from "./previews.js";
import { button, centreOf, distance, nameOf, squareAt } from "../board/shapes.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point } from "../board/shapes.js" */

const ARMS_LENGTH = 1.6;

/** @param {Board} board @returns {import("../board/gestures.js").Tool} */
export function seatHand(board) {
  let hasMoved = false;
  const cancel = () => {
    const { own, turn, walkable } = board.scene;
    board.unmark();
    board.hint(!hasMoved && own && own === turn && walkable ? "Tap a square to move there." : "");
    return false;
  };
  return {
    cancel,
    refresh: () => void (board.isStale("own move", board.selected?.at, board.scene.turn, board.scene.walkable) && cancel()),
    drag(point, target) {
      if (!board.selected || board.tokenOf(target) !== board.selected) return null;
      hasMoved = true;
      cancel();
      return carry(board, board.selected, point);
    },
    tap(point, target) {
      const [own, to, token] = [board.selected, squareAt(point), board.tokenOf(target)];
      cancel();
      const line = own?.at && doorWithinReach(board, own.at, board.doorAt(point));
      if (line) return void run(line);
      if (token) board.select(token);
      if (token) return showName(target);
      if (!own?.at || !board.holds(point)) return;
      hasMoved = true;
      board.mark(cursor(to));
      board.previews.ask("walk", { to: nameOf(to) }, (answer) => {
        const preview = asPreview(answer);
        const { line, reach, squares } = preview;
        const label = reach < squares.length ? "Go part way" : "Move here";
        board.mark(...previewMarks(own.at, to, preview, own.width));
        const ping = button("Ping", () => post("/map/ping", { at: nameOf(to) }).then(cancel));
        board.hint([preview.words, provokes(preview)].filter(Boolean).join(". "), ...(line ? [button(label, () => run(line).then(cancel), "primary")] : []), ping);
      });
    },
  };
}

/** The command that works a door from its nearer side. @param {Board} board @param {Point} from @param {number} door */
function doorWithinReach(board, from, door) {
  if (door < 0) return null;
  const [x1, y1, x2, y2] = board.drawing.doors[door];
  const [x, y, across] = [(x1 + x2) / 2, (y1 + y2) / 2, 0.4 / Math.hypot(x2 - x1, y2 - y1)];
  const sides = [across, -across].map((step) => board.squareNear([x + step * (y2 - y1), y - step * (x2 - x1)]));
  const [near] = sides.sort((a, b) => distance(a, from) - distance(b, from));
  return distance([x, y], centreOf(from)) <= ARMS_LENGTH ? `${board.scene.doors[door] === "o" ? "close" : "open"} ${nameOf(near)}` : null;
}

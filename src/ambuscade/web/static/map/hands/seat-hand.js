// A player drags their own token, or taps a square and then confirms.
import { post, run } from "../../js/shell.js";
import { showName } from "../board/tokens.js";
import { carry } from "./carrying.js";
import { asPreview, cursor, previewMarks, provokes } from "./previews.js";
import { ask, button, nameOf, squareAt } from "../board/shapes.js";

/** @import { Board } from "../board/board.js" */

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
    async tap(point, target) {
      const [own, to, token] = [board.selected, squareAt(point), board.tokenOf(target)];
      cancel();
      const door = board.doorAt(point);
      const worked = own && door >= 0 && (await ask("door", { number: door }));
      if (worked?.line) return void run(worked.line);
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

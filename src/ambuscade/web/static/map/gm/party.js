// Marching the party, by dragging its banner or by clicking where it is to go.
import { run, toast } from "../../js/shell.js";
import { ask, button, html, icon, nameOf, squareAt } from "../board/shapes.js";
import { putOn } from "../board/tokens.js";
import { asPreview, showPreview } from "../hands/previews.js";

/** @import { Board } from "../board/board.js" */

/** It flies above the topmost of them, so that it covers none. @param {Board} board */
export function showBanner(board) {
  const { banner } = board.scene;
  board.part("banner").hidden = !banner;
  if (banner) putOn(board.part("banner"), banner);
}

/** @param {Board} board @returns {import("../board/gestures.js").Drag} */
export function march(board) {
  board.unmark();
  const lifted = html("span", "map-marching lifted", icon("people"));
  board.part("tokens").append(lifted);
  let asked = "";
  return {
    move(point) {
      const to = board.squareNear(point);
      putOn(lifted, to);
      if (asked === (asked = nameOf(to))) return;
      board.previews.ask("march", { to: asked }, (answer) => showPreview(board, answer.start ?? null, to, asPreview(answer)));
    },
    async drop(point) {
      board.previews.forget();
      if (board.holds(point)) {
        const { line, words } = asPreview((await ask("march", { to: nameOf(squareAt(point)) })) ?? { error: "The table did not answer." });
        if (line) await run(line);
        else toast(words);
      }
      board.unmark();
    },
  };
}

/** @param {Board} board @param {() => void} done @returns {import("../board/gestures.js").Tool} */
export function marcher(board, done) {
  /** @type {import("../board/gestures.js").Drag | null} */
  let marching = null;
  board.hint("Click where the party is to go.", button("Cancel", done));
  return {
    hover: (point, _, event) => (marching ??= march(board)).move(point, event),
    leave() {
      marching = null;
      board.unmark();
    },
    tap(point, _, event) {
      if (!board.holds(point) || event.button) return;
      done();
      march(board).drop(point, event);
    },
    refresh: () => board.scene.turn && done(),
  };
}

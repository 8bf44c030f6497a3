// Drawing a zone by hand: fog, darkness, silence and the like.
import { quoted, run } from "../../js/shell.js";
import { patch } from "../board/features.js";
import { nameOf, squareAt, squaresIn } from "../board/shapes.js";
import { cursor } from "../hands/previews.js";
import { dropDown, field } from "./fields.js";

const KINDS = { fog: "Fog", haze: "Haze", darkness: "Darkness", silence: "Silence", difficult: "Difficult ground", light: "Light", marker: "Only a marker" };

/** @param {import("../board/board.js").Board} board @returns {import("../board/gestures.js").Tool} */
export function zoneTool(board) {
  const kind = dropDown("Kind of zone", KINDS);
  const feet = field("Feet", { type: "number", value: "20", min: "5", step: "5" });
  const shape = dropDown("Its shape", { sphere: "radius", cube: "across, square" });
  const rounds = field("Rounds", { type: "number", min: "1", placeholder: "any" });
  let pointed = "";
  board.hint("Click its middle, or a creature for it to move with.", kind, feet.label, shape, rounds.label);
  return {
    hover(point) {
      const square = board.squareNear(point);
      if (pointed === (pointed = nameOf(square))) return;
      board.previews.ask("area", { shape: shape.value, feet: feet.input.value || 5, to: pointed }, (area) => area.error || board.mark(patch(squaresIn(area.squares, board.drawing), "area"), cursor(square)));
    },
    tap(point, target) {
      const token = board.tokenOf(target);
      const where = token ? `on ${quoted(token.name)}` : `at ${nameOf(squareAt(point))}`;
      if (board.holds(point)) run(`zone ${kind.value} ${feet.input.value} ${where} ${shape.value}${rounds.input.value && ` for ${rounds.input.value}`}`);
    },
  };
}

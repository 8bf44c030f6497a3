// Stocking a dungeon: name a creature, and click it into a room. Those in one room are one group.
import { quoted, run, toast } from "../../js/shell.js";
import { patch } from "../board/features.js";
import { ask, button, nameOf, squareAt, squaresIn } from "../board/shapes.js";
import { cursor } from "../hands/previews.js";
import { dropDown, field } from "./fields.js";

/** @param {import("../board/board.js").Board} board @param {() => void} done @returns {import("../board/gestures.js").Tool} */
export function stocker(board, done) {
  const names = Object.assign(document.createElement("datalist"), { id: "map-bestiary" });
  const kind = field("Creature", { list: names.id, placeholder: "Goblin", size: "14" });
  const count = field("How many", { type: "number", value: "1", min: "1", max: "50" });
  const state = dropDown("How they start", { "": "Awake", distracted: "Distracted", asleep: "Asleep", post: "On guard" });
  let pointed = "";
  ask("bestiary").then((found) => Array.isArray(found) && names.append(...found.map((name) => new Option(name))));
  board.hint("Click in a room.", kind.label, names, count.label, state, button("Done", done));
  kind.input.focus();
  return {
    hover(point) {
      const square = board.squareNear(point);
      if (pointed === (pointed = nameOf(square))) return;
      board.previews.ask("room", { to: pointed }, (room) => room.error || board.mark(patch(squaresIn(room.squares, board.drawing), "room"), cursor(square)));
    },
    leave() {
      pointed = "";
      board.unmark();
    },
    tap(point, _, event) {
      if (!board.holds(point) || event.button) return;
      if (!kind.input.value.trim()) return toast("Type a creature's name first.");
      const begun = [...names.options].filter(({ text }) => text.toLowerCase().startsWith(kind.input.value.trim().toLowerCase()));
      if (begun.length === 1) kind.input.value = begun[0].text;
      run(`stock ${quoted(kind.input.value)} at ${nameOf(squareAt(point))} count ${count.input.value || 1} ${state.value}`);
    },
  };
}

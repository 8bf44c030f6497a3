// Tools for what the players must not see until they find it: secret doors, traps and notes.
import { quoted, run } from "../../js/shell.js";
import { button, gapTo, html, isSame, nameOf, squareAt } from "../board/shapes.js";
import { cursor } from "../hands/previews.js";
import { dropDown, field } from "./fields.js";
import { pointing } from "./placing.js";
import { liner, painter } from "./strokes.js";

/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "../board/gestures.js" */
/** @import { Point } from "../board/shapes.js" */

const SAVES = { dex: "Dex save", str: "Str save", con: "Con save", int: "Int save", wis: "Wis save", cha: "Cha save" };

/** @param {Board} board @returns {Tool} */
export function secretDoorTool(board) {
  const dc = field("Found at DC", { type: "number", value: "15", min: "0" });
  return liner(board, "Click a square's side, or drag along a wall.", (ends) => `draw secret-door ${ends} dc ${dc.input.value}`, dc.label);
}

/** @param {Board} board @returns {Tool} */
export function trapTool(board) {
  const name = field("Name", { value: "Spiked pit", size: "10" });
  const dc = field("Found at DC", { type: "number", value: "13", min: "0" });
  const ability = dropDown("Its save", SAVES);
  const saveDc = field("DC", { type: "number", value: "13", min: "0" });
  const damage = field("Damage", { value: "2d6 piercing", size: "10" });
  const effect = field("Condition", { placeholder: "prone", size: "8" });
  const line = (/** @type {string} */ squares) => {
    const typed = { name: name.input.value, dc: dc.input.value, save: ability.value, save_dc: saveDc.input.value, damage: damage.input.value, effect: effect.input.value };
    return `draw trap ${squares} ${Object.entries(typed).flatMap(([key, value]) => (value.trim() ? `${key}=${quoted(value)}` : [])).join(" ")}`;
  };
  return painter(board, "Click a square, or drag over several.", line, name.label, dc.label, ability, saveDc.label, damage.label, effect.label);
}

/** @param {Board} board @returns {Tool} */
export function noteTool(board) {
  board.hint("Click a square. The note comes up when the party first sees into that room.");
  return { ...pointing(board), hover: (point) => board.part("menu").hidden && pointing(board).hover(point), leave() {}, tap: (point) => board.holds(point) && writeNote(board, squareAt(point)) };
}

/** @param {Board} board @param {Point} square */
export function writeNote(board, square) {
  const old = board.scene.notes?.find((note) => isSame(note.at, square));
  const text = Object.assign(document.createElement("textarea"), { value: old?.text ?? "", rows: 4, cols: 32, maxLength: 2000, ariaLabel: `Note on ${nameOf(square)}` });
  const send = async (/** @type {string} */ line) => (await run(line)).ok && board.closeMenu();
  const pin = () => send(`draw note ${nameOf(square)} ${text.value.replace(/\s+/g, " ")}`);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    pin();
  });
  const form = html("div", "stack map-form", text, html("div", "row", button("Pin it", pin, "primary"), ...(old ? [button("Remove", () => send(`erase note ${nameOf(square)}`))] : [])));
  form.addEventListener("click", (event) => event.stopPropagation());
  board.menu(square, [form]);
  board.mark(cursor(square));
  text.focus();
}

/** What is hidden under a point. @param {Board} board @param {Point} point */
export function secretsAt({ scene }, point) {
  const square = squareAt(point);
  return {
    secretDoor: scene.secret_doors?.find(({ line }) => gapTo(point, line) < 0.3),
    trap: scene.traps.find(({ squares }) => squares.some((one) => isSame(one, square))),
    note: scene.notes?.find(({ at }) => isSame(at, square)),
  };
}

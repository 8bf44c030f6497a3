// What the GM can do at a square, so that nobody has to work out its name and type it.
import { post, quoted, run } from "../../js/shell.js";
import { asPreview, cursor } from "../hands/previews.js";
import { ask, button, centreOf, html, icon, nameOf, squareAt } from "../board/shapes.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point, Token } from "../board/shapes.js" */

const COMPASS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
const LURE_SQUARES = 2;

/** @param {string} symbol @param {string} label @param {string | (() => void)} action A command, or what to do. */
function choice(symbol, label, action) {
  const element = button(label, typeof action === "string" ? () => run(action) : action);
  element.prepend(icon(symbol));
  return element;
}

/** @param {Board} board @param {Token} token */
export function offerToken(board, token) {
  const send = (/** @type {Blob} */ picture) => post(`/map/token?creature=${token.id}`, picture);
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  chooser.addEventListener("change", () => chooser.files?.[0] && send(chooser.files[0]));
  const choices = [html("p", "eyebrow", token.name), choice("upload", "Choose a picture", () => chooser.click())];
  if (token.picture) choices.push(choice("trash", "Remove the picture", () => send(new Blob())));
  if (token.at) board.menu(centreOf(token.at), choices);
}

/** @param {Board} board @param {Point} point @param {import("./quiet-route.js").QuietRoute} route */
export async function offerSquare(board, point, route) {
  const square = squareAt(point);
  const [name, { selected, scene }] = [nameOf(square), board];
  const choices = [html("p", "eyebrow", name)];
  const march = scene.banner && (await ask("march", { to: name }));
  if (march?.line) choices.push(choice("people", "March the party here", march.line));
  if (selected) {
    const walk = asPreview((await ask("path", { creature: selected.id, to: name, walking: true })) ?? { error: "" });
    const walksThere = walk.line?.startsWith("move") && walk.reach === walk.squares.length;
    if (walk.line && walksThere) choices.push(choice("steps", `Walk ${selected.name} here`, walk.line));
    else choices.push(choice("target", `Put ${selected.name} here`, `place ${quoted(selected.name)} ${name}`));
    if (selected.side === "party") choices.push(choice("route", "Quietest way here", () => route.aim(square)));
    else if (selected.at) choices.push(choice("eye", `Turn ${selected.name} this way`, `set ${quoted(selected.name)} facing ${bearing(selected.at, square)}`));
  }
  const sneaker = scene.tokens.find((token) => token.id === scene.turn && token.states.includes("sneaker"));
  for (const watcher of sneaker && scene.sneaking ? scene.tokens.filter((token) => mayBeLured(token, square)) : []) {
    choices.push(choice("question", `Lure ${watcher.name} here`, `distract ${quoted(sneaker?.name ?? "")} ${quoted(watcher.name)} to ${name}`));
  }
  choices.push(choice("ear", "A small noise here", `noise speech at ${name}`), choice("noise", "A loud noise here", `noise loud at ${name}`));
  choices.push(choice("target", "Ping it for everyone", () => post("/map/ping", { at: name })));
  board.menu(centreOf(square), choices);
  board.mark(cursor(square));
}

/** @param {Point} from @param {Point} to */
const bearing = (from, to) => COMPASS.at(Math.round((4 * Math.atan2(to[1] - from[1], to[0] - from[0])) / Math.PI));

/** Only what is worth offering. The rules decide. @param {Token} token @param {Point} square */
function mayBeLured({ at, side, states }, square) {
  const isOut = states.some((state) => ["sneaker", "asleep", "unconscious", "dead"].includes(state));
  return at && side !== "neutral" && !isOut && at.every((value, axis) => Math.abs(value - square[axis]) <= LURE_SQUARES);
}

// What the GM can do at a square, so that nobody has to work out its name and type it.
import { post, run } from "../../js/shell.js";
import { cursor } from "../hands/previews.js";
import { ask, button, centreOf, html, icon, nameOf, squareAt } from "../board/shapes.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point, Token } from "../board/shapes.js" */

/** @param {string} symbol @param {string} label @param {string | (() => void)} action A command, or what to do. */
function choice(symbol, label, action) {
  const element = button(label, typeof action === "string" ? () => run(action) : action);
  element.prepend(icon(symbol));
  return element;
}

/** @param {string} square @param {Token} [token] */
async function choicesAt(square, token) {
  /** @type {[string, string, string][] | {error: string} | null} */
  const offered = await ask("menu", { to: square, ...(token && { creature: token.id }) });
  return Array.isArray(offered) ? offered.map((one) => choice(...one)) : null;
}

/** @param {Board} board @param {Token} token */
export async function offerToken(board, token) {
  if (!token.at) return;
  const offered = await choicesAt(nameOf(token.at), token);
  const send = (/** @type {Blob} */ picture) => post(`/map/token?creature=${token.id}`, picture);
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  chooser.addEventListener("change", () => chooser.files?.[0] && send(chooser.files[0]));
  const choices = [html("p", "eyebrow", token.name), ...(offered ?? []), choice("upload", "Choose a picture", () => chooser.click())];
  if (token.picture) choices.push(choice("trash", "Remove the picture", () => send(new Blob())));
  board.menu(centreOf(token.at), choices);
}

/** @param {Board} board @param {Point} point @param {import("./quiet-route.js").QuietRoute} route */
export async function offerSquare(board, point, route) {
  const square = squareAt(point);
  const [name, { selected }] = [nameOf(square), board];
  const offered = await choicesAt(name, selected);
  if (!offered) return;
  const choices = [html("p", "eyebrow", name), ...offered];
  if (selected?.side === "party") choices.push(choice("route", "Quietest way here", () => route.aim(square)));
  choices.push(choice("target", "Ping it for everyone", () => post("/map/ping", { at: name })));
  board.menu(centreOf(square), choices);
  board.mark(cursor(square));
}

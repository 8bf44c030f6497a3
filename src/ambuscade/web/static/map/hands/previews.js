// Draws what the server says of a square or a walk: the way, the watchers' lines of sight, and the words.
import { symbol } from "../board/fittings.js";
import { centreOf, html, isGm, svg, traced, trail } from "../board/shapes.js";

/** @import { Board } from "../board/board.js" */
/** @import { Point, Preview } from "../board/shapes.js" */

const MOST_NAMED = 5;

/** @param {Point} square @param {number} [width] */
export const cursor = ([x, y], width = 1) => svg("rect", { class: "cursor", x: x + 0.03, y: y + 0.03, width: width - 0.06, height: width - 0.06, rx: 0.12 });

/** @param {Point} square @param {string} text */
export function waypoint(square, text) {
  const [x, y] = centreOf(square);
  const label = svg("text", { transform: "scale(.04)" }, new Text(text));
  return svg("g", { class: "waypoint", transform: `translate(${x} ${y})` }, svg("circle", { r: 0.32 }), label);
}

/** A refusal is shown like a preview that leads nowhere. @param {Preview | {error: string}} answer @returns {Preview} */
export const asPreview = (answer) => ("error" in answer ? { squares: [], reach: 0, words: answer.error, line: null } : answer);

/** @param {Point | null} from @param {Point} to @param {Preview} preview @param {number} [width] The walker's. */
export function previewMarks(from, to, { squares, reach, stops = [], watchers = [], provoked = [] }, width = 1) {
  const middle = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x + (width - 1) / 2, y + (width - 1) / 2]);
  const way = from ? [from, ...squares].map(middle) : [];
  const sightLines = watchers.filter(({ chance }) => chance !== 0).map(({ at, sees }) => traced([[...centreOf(at), ...centreOf(sees)]]));
  return [
    svg("path", { class: "sight-line", d: sightLines.join("") }),
    svg("path", { class: "casing", d: trail(way) }),
    svg("path", { class: "too-far", d: trail(way.slice(reach)) }),
    svg("path", { class: "way", d: trail(way.slice(0, reach + 1)) }),
    cursor(to, width),
    ...provoked.map(([, at]) => svg("g", { class: "provoked", transform: `translate(${centreOf(middle(at))})` }, ...symbol("sword", 0.3))),
    ...stops.map((stop, turn) => waypoint(stop, String(turn + 1))),
  ];
}

/** A player cannot know whether a foe still has its reaction. @param {Preview} preview */
export const provokes = ({ provoked = [] }) => (provoked.length ? `${isGm ? "Provokes" : "May provoke"} ${provoked.map(([name]) => name).join(", ")}` : "");

/** @param {Board} board @param {Point | null} from @param {Point} to @param {Preview} preview @param {number} [width] */
export function showPreview(board, from, to, preview, width) {
  const { words, verdict, watchers = [] } = preview;
  board.mark(...previewMarks(from, to, preview, width));
  const rows = watchers.slice(0, MOST_NAMED).map(({ name, chance, reason }) =>
    html("li", "", html("b", "", chance === null ? name : `${name} ${chance}%`), html("span", "muted", reason && ` ${reason}`)),
  );
  if (watchers.length > MOST_NAMED) rows.push(html("li", "muted", `and ${watchers.length - MOST_NAMED} more`));
  const tone = watchers.some(({ chance }) => chance !== 0) ? "danger" : "good";
  const content = [html("p", "", words), html("strong", "toned danger", provokes(preview)), html("strong", `toned ${tone}`, verdict ?? ""), html("ul", "watchers", ...rows)];
  board.tip(centreOf(to), content, from ?? watchers[0]?.at);
}

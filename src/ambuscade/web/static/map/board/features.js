// What lies on the ground in play: zones and traps and, for the GM alone, secret doors, notes and the groups' names.
import { outlined, symbol, tiled } from "./fittings.js";
import { centreOf, html, squaresIn, svg, traced } from "./shapes.js";
import { putOn } from "./tokens.js";

/** @import { Drawing, Point, Scene } from "./shapes.js" */

/** @param {Point[]} squares @param {string} look */
export const patch = (squares, look) => svg("g", { class: look }, svg("path", { class: "ground", d: tiled(squares) }), svg("path", { class: "edge", d: outlined(squares) }));

/** @param {Point} point @param {string} look @param {string} name @param {number} radius */
const badge = (point, look, name, radius) => svg("g", { class: look, transform: `translate(${point})` }, ...symbol(name, radius));

/** @param {Drawing} drawing @param {Scene} scene */
export function features(drawing, { zones, traps, secret_doors: secretDoors = [], notes = [] }) {
  return [
    ...zones.map(({ squares, look }) => patch(squaresIn(squares, drawing), `zone ${look}`)),
    ...traps.flatMap(({ squares, state }) => [patch(squares, `trap ${state}`), badge(centreOf(squares[0]), `trap ${state}`, "bolt", 0.3)]),
    ...secretDoors.flatMap(({ line }) => [
      svg("path", { class: "secret-door", d: traced([line]) }),
      badge([(line[0] + line[2]) / 2, (line[1] + line[3]) / 2], "secret", "door", 0.3),
    ]),
    ...notes.map(({ at }) => badge(centreOf(at), "pin", "file", 0.32)),
  ];
}

/** Words that keep their size at any zoom, centred above a point. @param {Point} point @param {string} look @param {(Node | string)[]} content */
export function label(point, look, ...content) {
  const element = html("span", `map-label ${look}`, ...content);
  putOn(element, point);
  return element;
}

/** Each zone's name, at the middle of its top row. @param {Drawing} drawing @param {Scene} scene */
export function zoneLabels(drawing, scene) {
  return scene.zones.map((zone) => {
    const squares = squaresIn(zone.squares, drawing);
    const top = squares.filter(([, y]) => y === squares[0][1]);
    return label([(top[0][0] + top[top.length - 1][0] + 1) / 2, top[0][1]], "zone-name", zone.name);
  });
}

/** Rings that spread from a square, and go. @param {HTMLElement} layer @param {import("./shapes.js").Ping} ping */
export function showPing(layer, { at, by }) {
  const ping = html("span", "map-ping", html("i", ""), html("i", ""), html("b", "", by));
  putOn(ping, at);
  layer.append(ping);
  setTimeout(() => ping.remove(), 3000);
}

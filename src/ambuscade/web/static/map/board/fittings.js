// What is drawn in sharp lines over the ground: walls, windows, doors, lamps, hazards, the alarm and the goal.
import { gapTo, segmentsIn, squaresIn, svg, traced } from "./shapes.js";

/** @import { Drawing, Four, Point, Scene } from "./shapes.js" */

/** @type {Record<string, string>} */
export const DOOR_STATES = { o: "open", c: "closed", l: "locked" };

const SWING = 75;
const [DOORWAY_REACH, LEAF_REACH] = [0.22, 0.14];

/** @param {Point[]} squares */
export const tiled = (squares) => squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

/** The edge of a set of squares, as path data. @param {Point[]} squares */
export function outlined(squares) {
  const within = new Set(squares.map(String));
  const edges = squares.flatMap(([x, y]) => [
    within.has(`${x},${y - 1}`) ? "" : `M${x} ${y}h1`,
    within.has(`${x},${y + 1}`) ? "" : `M${x} ${y + 1}h1`,
    within.has(`${x - 1},${y}`) ? "" : `M${x} ${y}v1`,
    within.has(`${x + 1},${y}`) ? "" : `M${x + 1} ${y}v1`,
  ]);
  return edges.join("");
}

/** The parts that only an edit changes. @param {Drawing} drawing */
export function masonry(drawing) {
  const [walls, windows, objects] = [drawing.walls, drawing.windows, drawing.objects].map((lines) => traced(segmentsIn(lines)));
  const [cover, hazards, difficult] = [drawing.cover, drawing.hazards, drawing.difficult].map((packed) => squaresIn(packed, drawing));
  const paths = {
    difficult: tiled(difficult),
    "difficult-sign": difficult.map(([x, y]) => `M${x + 0.14} ${y + 0.42}l.14-.2l.14 .2M${x + 0.54} ${y + 0.82}l.16-.24l.16 .24`).join(""),
    hazard: tiled(hazards),
    "hazard-edge": outlined(hazards),
    cover: cover.map(([x, y]) => `M${x + 0.1} ${y + 0.1}h.8v.8h-.8z`).join(""),
    object: objects,
    "window-frame": windows,
    window: windows,
    "wall-edge": walls,
    wall: walls,
    "wall-joints": walls,
  };
  const warnings = hazards.map(([x, y]) => `M${x + 0.5} ${y + 0.37}l.13 .23h-.26z`).join("");
  return Object.entries({ ...paths, "hazard-sign": warnings }).map(([name, d]) => svg("path", { class: name, d }));
}

/** How far the current creature can still walk. @param {Drawing} drawing @param {string} walkable */
export function range(drawing, walkable) {
  const squares = walkable ? squaresIn(walkable, drawing) : [];
  return [svg("path", { class: "ground", d: tiled(squares) }), svg("path", { class: "edge", d: outlined(squares) })];
}

/** The parts that change in play. @param {Drawing} drawing @param {Scene} scene */
export function fittings(drawing, scene) {
  return [
    ...drawing.doors.map((ends, number) => door(ends, number, DOOR_STATES[scene.doors[number]])),
    ...drawing.lamps.map((ends, number) => lamp(ends, number, !scene.doused.includes(number))),
    ...(scene.alarm ? [landmark(scene.alarm, "bell", scene.rung ? "alarm rung" : "alarm")] : []),
    ...(scene.goal ? [landmark(scene.goal, "flag", "goal")] : []),
  ];
}

/** @param {Four} ends @param {number} number @param {string} state */
function door([x1, y1, x2, y2], number, state) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const leaf = Math.min(1, length) - 0.2;
  const isOpen = state === "open";
  return svg(
    "g",
    { class: `door ${state}`, "data-door": number, transform: `translate(${x1} ${y1}) rotate(${angle})` },
    ...(isOpen ? [svg("path", { class: "swing", d: `M${0.1 + leaf} 0A${leaf} ${leaf} 0 0 1 ${0.1 + leaf * 0.26} ${leaf * 0.97}` })] : []),
    svg("rect", { class: "leaf", x: 0, y: -0.1, width: Math.max(0.1, isOpen ? leaf : length - 0.2), height: 0.2, rx: 0.03, transform: `translate(.1) rotate(${isOpen ? SWING : 0})` }),
    ...(state === "locked" ? [svg("g", { transform: `translate(${length / 2}) rotate(${-angle})` }, ...symbol("lock", 0.26))] : []),
  );
}

/** The number of the door under a point: its doorway, or its leaf where that stands open. -1 for none. @param {Drawing} drawing @param {Scene} scene @param {Point} point */
export function doorAt(drawing, scene, point) {
  const gaps = drawing.doors.map((ends, number) => Math.min(gapTo(point, ends) - DOORWAY_REACH, scene.doors[number] === "o" ? gapTo(point, openLeaf(ends)) - LEAF_REACH : Infinity));
  return gaps.indexOf(Math.min(0, ...gaps));
}

/** @param {Four} ends @returns {Four} */
function openLeaf([x1, y1, x2, y2]) {
  const [shut, leaf] = [Math.atan2(y2 - y1, x2 - x1), Math.min(1, Math.hypot(x2 - x1, y2 - y1)) - 0.2];
  const [x, y, open] = [x1 + 0.1 * Math.cos(shut), y1 + 0.1 * Math.sin(shut), shut + (SWING * Math.PI) / 180];
  return [x, y, x + leaf * Math.cos(open), y + leaf * Math.sin(open)];
}

/** @param {Four} lamp @param {number} number @param {boolean} isLit */
function lamp([x, y], number, isLit) {
  const rings = { reach: 0.32, halo: 0.3, bowl: 0.17, flame: 0.09 };
  const circles = Object.entries(rings).map(([name, r]) => svg("circle", { class: name, r }));
  return svg("g", { class: isLit ? "lamp lit" : "lamp", "data-lamp": number, transform: `translate(${x} ${y})` }, ...circles);
}

/** @param {Point} square @param {string} name @param {string} kind */
function landmark([x, y], name, kind) {
  return svg("g", { class: `landmark ${kind}`, transform: `translate(${x + 0.5} ${y + 0.5})` }, svg("circle", { class: "beacon", r: 0.72 }), ...symbol(name, 0.44));
}

/** @param {string} name @param {number} radius */
export function symbol(name, radius) {
  const box = { x: -0.7 * radius, y: -0.7 * radius, width: 1.4 * radius, height: 1.4 * radius };
  const plate = { class: "plate", x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, rx: radius / 2 };
  return [svg("rect", plate), svg("use", { href: `/static/icons.svg#${name}`, ...box })];
}

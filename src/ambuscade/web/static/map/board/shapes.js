// What the server sends (views/map/), and the small helpers that every part of the map uses.
// Televisions load board/ and paint/, so those keep to what Chromium 76 can run.
// Points are in squares, with y running down. A square is the point at its top left corner.
import { address } from "../../js/address.js";

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Four A segment's ends; a box's left, top, right and bottom; or a lamp's x, y and radii. */
/** @typedef {{squares: number, pixels: number, tiles: [number, number, string][]}} Tiling */
/**
 * @typedef {object} Drawing
 * @property {string} key
 * @property {number} width
 * @property {number} height
 * @property {number[]} walls
 * @property {number[]} objects
 * @property {number[]} windows
 * @property {Four[]} doors
 * @property {Four[]} lamps
 * @property {string} cover
 * @property {string} hazards
 * @property {string} difficult
 * @property {string} floors
 * @property {string | null} explored
 * @property {Tiling | null} [tiling]
 */
/**
 * @typedef {object} Token
 * @property {number | string} id
 * @property {string} name
 * @property {string} side
 * @property {Point | null} at Its top left square.
 * @property {number} width In squares.
 * @property {number} height In feet above the ground.
 * @property {Point | null} heading
 * @property {number} lantern
 * @property {string[]} states
 * @property {string[]} conditions
 * @property {number} health The percent of its hit points that is left. For a stranger, players get only a rough one.
 * @property {string} picture
 */
/** @typedef {{at: Point, by: string, number: number}} Ping */
/**
 * @typedef {object} Scene
 * @property {string} drawing
 * @property {string | null} picture
 * @property {string} light
 * @property {string} dim
 * @property {string} bright
 * @property {string} doors
 * @property {number[]} doused
 * @property {Point | null} alarm
 * @property {Point | null} goal
 * @property {Token[]} tokens
 * @property {number | string | null} turn
 * @property {string} walkable
 * @property {{name: string, look: string, squares: string}[]} zones
 * @property {{name: string, squares: Point[], state: string}[]} traps
 * @property {Ping | null} ping
 * @property {{line: Four, dc: number}[]} [secret_doors]
 * @property {{at: Point, text: string}[]} [notes]
 * @property {{name: string, at: Point, awareness: string}[]} [groups]
 * @property {Point | null} [banner]
 * @property {string} [sight]
 * @property {string | null} [own]
 * @property {string} [patrols]
 * @property {Point[]} [proposal]
 * @property {Tactic[]} [tactics]
 * @property {boolean} [rung]
 * @property {boolean} [sneaking]
 * @property {boolean} [fighting]
 * @property {string | null} [arrived]
 */
/** @typedef {{creature: number, path: Point[], targets: number[], area: string, why: string}} Tactic */
/** @typedef {{name: string, at: Point, sees: Point, chance: number | null, reason: string}} Watcher */
/** @typedef {{squares: Point[], reach: number, words: string, line: string | null, stops?: Point[], verdict?: string, watchers?: Watcher[], provoked?: [string, Point][]}} Preview */

export const isGm = document.body.dataset.viewer === "gm";

/** @param {Point} point @returns {Point} */
export const squareAt = ([x, y]) => [Math.floor(x), Math.floor(y)];

/** @param {Point} square @returns {Point} */
export const centreOf = ([x, y]) => [x + 0.5, y + 0.5];

/** @param {Point | null | undefined} a @param {Point | null | undefined} b */
export const isSame = (a, b) => Boolean(a && b && a[0] === b[0] && a[1] === b[1]);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** From a point to the nearest point of a segment. @param {Point} point @param {Four} segment */
export function gapTo([x, y], [x1, y1, x2, y2]) {
  const along = Math.max(0, Math.min(1, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2)));
  return distance([x, y], [x1 + along * (x2 - x1), y1 + along * (y2 - y1)]);
}

/** "B3". @param {Point} square */
export function nameOf([x, y]) {
  let letters = "";
  for (let column = x + 1; column > 0; column = Math.floor((column - 1) / 26)) {
    letters = String.fromCharCode(65 + ((column - 1) % 26)) + letters;
  }
  return letters + (y + 1);
}

/** A packed set of squares as a 0 or 1 for each. @param {string} packed @param {Drawing} drawing */
export function unpacked(packed, { width, height }) {
  return Uint8Array.from({ length: width * height }, (_, i) => (parseInt(packed.substr((i >> 3) * 2, 2), 16) >> (i & 7)) & 1);
}

/** @param {string} packed @param {Drawing} drawing @returns {Point[]} */
export function squaresIn(packed, drawing) {
  const numbers = [...unpacked(packed, drawing).entries()].filter(([, isIn]) => isIn);
  return numbers.map(([i]) => [i % drawing.width, Math.floor(i / drawing.width)]);
}

/** @param {number[]} hundredths @returns {Four[]} */
export function segmentsIn(hundredths) {
  return Array.from({ length: hundredths.length / 4 }, (_, i) => /** @type {Four} */ (hundredths.slice(4 * i, 4 * i + 4).map((n) => n / 100)));
}

/** As SVG path data. @param {Four[]} segments */
export const traced = (segments) => segments.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

/** Through the middles of squares, as SVG path data. @param {Point[]} squares */
export const trail = (squares) => squares.map((square, i) => `${i ? "L" : "M"}${centreOf(square)}`).join("");

/** @param {string} tag @param {Record<string, string | number>} [attributes] @param {Node[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} action @param {string} [look] */
export function button(label, action, look = "") {
  const element = html("button", `button small ${look}`, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} name */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `/static/icons.svg#${name}` }));

/** A canvas of that size, wiped. @param {number} width @param {number} height @param {HTMLCanvasElement} [canvas] */
export function surface(width, height, canvas = document.createElement("canvas")) {
  return /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
}

/** A route's JSON, which is `{error}` for a refusal; or null while the table is out of reach. @param {string} path @param {Record<string, any>} [query] @param {AbortSignal} [signal] */
export async function ask(path, query = {}, signal) {
  try {
    return await (await fetch(address(`/map/${path}?${new URLSearchParams(query)}`), { signal })).json();
  } catch {
    return null;
  }
}

/** Asks one question at a time, and of those that pile up meanwhile, only the last. */
export class Latest {
  /** @type {(() => Promise<void>) | null} */
  #next = null;
  #isBusy = false;
  #wanted = new AbortController();

  /** @param {string} path @param {Record<string, any>} query @param {(answer: any) => void} use */
  async ask(path, query, use) {
    const { signal } = this.#wanted;
    this.#next = () => ask(path, query, signal).then((answer) => void (answer && !signal.aborted && use(answer)));
    while (this.#next && !this.#isBusy) {
      const next = this.#next;
      this.#next = null;
      this.#isBusy = true;
      await next().finally(() => (this.#isBusy = false));
    }
  }

  /** Gives up what was asked, which also stops the server's search. */
  forget() {
    this.#wanted.abort();
    this.#wanted = new AbortController();
    this.#next = null;
  }
}

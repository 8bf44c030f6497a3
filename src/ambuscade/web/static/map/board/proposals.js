// What a creature would do if the GM pressed Space: a watcher's walk, or a monster's tactic and the next best ones.
import { label, patch } from "./features.js";
import { centreOf, squaresIn, svg, trail } from "./shapes.js";

/** @import { Drawing, Point, Scene, Tactic, Token } from "./shapes.js" */

/** A walk, and an outline where it ends. @param {Token} token @param {Point[]} squares */
export function ghost({ at, width }, squares) {
  if (!at || !squares.length) return [];
  const [cx, cy] = middleOf(squares[squares.length - 1], width);
  const d = trail([at, ...squares]);
  const shifted = { transform: `translate(${(width - 1) / 2} ${(width - 1) / 2})` };
  const way = svg("g", shifted, svg("path", { class: "casing", d }), svg("path", { class: "way", d }));
  return [way, svg("circle", { class: "end", cx, cy, r: width / 2 - 0.1 })];
}

/** @param {Point} square @param {number} width @returns {Point} */
function middleOf(square, width) {
  const [x, y] = centreOf(square);
  return [x + (width - 1) / 2, y + (width - 1) / 2];
}

/** @param {Scene} scene @param {number} id */
const tokenOf = (scene, id) => scene.tokens.find((token) => token.id === id);

/** @param {Token} actor @param {Tactic} tactic */
const standOf = (actor, { path }) => middleOf(path[path.length - 1] || actor.at, actor.width);

/** The best is drawn last, on top. @param {Drawing} drawing @param {Scene} scene */
export function tactics(drawing, scene) {
  const drawn = (scene.tactics || []).map((tactic, rank) => {
    const actor = tokenOf(scene, tactic.creature);
    if (!actor || !actor.at) return svg("g", {});
    const from = standOf(actor, tactic);
    const marks = tactic.targets.map((id) => tokenOf(scene, id)).flatMap((target) => {
      if (!target || !target.at) return [];
      const [cx, cy] = middleOf(target.at, target.width);
      const blow = tactic.area ? [] : [svg("path", { class: "blow", d: `M${from}L${cx},${cy}` })];
      return [...blow, svg("circle", { class: "mark", cx, cy, r: target.width / 2 + 0.12 })];
    });
    const area = tactic.area ? [patch(squaresIn(tactic.area, drawing), "zone harmful")] : [];
    return svg("g", { class: rank ? "tactic other" : "tactic", "data-rank": rank }, ...area, ...ghost(actor, tactic.path), ...marks);
  });
  return drawn.reverse();
}

/** The best one's reason, above all that it touches. @param {Scene} scene */
export function reason(scene) {
  const [tactic] = scene.tactics || [];
  const actor = tactic && tokenOf(scene, tactic.creature);
  if (!actor || !actor.at) return [];
  const [x, y] = standOf(actor, tactic);
  const near = scene.tokens.filter(({ at }) => at && Math.abs(at[0] - x) < 3 && at[1] < y && at[1] > y - 3);
  const top = Math.min(y - actor.width / 2, ...near.map(({ at }) => (at ? at[1] : y)));
  return [label([x, Math.max(0.5, top - 0.3)], "reason", tactic.why)];
}

// On a large map the view closes in on a fight, so that its tokens can be read.
import { isGm } from "./shapes.js";

/** @import { Four, Scene } from "./shapes.js" */

const ELBOW_ROOM = 3;

/**
 * The box round those who are fighting. It is kept while they stay inside it, so that the map does not move with every step.
 * @param {Scene} scene @param {Four | null} before @returns {Four | null}
 */
export function boxRoundTheFight({ fighting, turn, tokens }, before) {
  const bodies = tokens.flatMap(({ at, width, states }) => (at && !states.includes("outside") && !states.includes("dead") ? [[at[0], at[1], at[0] + width, at[1] + width]] : []));
  if (!(isGm ? fighting : turn) || !bodies.length) return null;
  const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map((outermost, side) => outermost(...bodies.map((body) => body[side])));
  if (before && left >= before[0] && top >= before[1] && right <= before[2] && bottom <= before[3]) return before;
  return [left - ELBOW_ROOM, top - ELBOW_ROOM, right + ELBOW_ROOM, bottom + ELBOW_ROOM];
}

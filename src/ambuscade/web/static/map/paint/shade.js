// Light and fog. How bright each square is comes from the rules; the glow round each flame is only paint.
import { centreOf, segmentsIn, surface, unpacked } from "../board/shapes.js";

/** @import { Drawing, Four, Scene } from "../board/shapes.js" */
/** @import { Raster } from "./raster.js" */

const FEET = 5;
const MOST_PIXELS = 1_000_000;
// The shade is blended as hard light, so a middle grey leaves the ground as it is.
const DAY = [128, 128, 128, 255];
const LOOKS = {
  dark: { levels: [[46, 58, 96, 255], [78, 78, 94, 255], [106, 100, 94, 255]], glow: "84 62 26", fog: [8, 11, 18] },
  light: { levels: [[82, 93, 132, 255], [110, 114, 128, 255], [132, 130, 122, 255]], glow: "62 48 14", fog: [231, 223, 205] },
};

const look = () => LOOKS[document.documentElement.dataset.theme === "light" ? "light" : "dark"];

/** Lamps that burn, and carried lanterns. @param {Drawing} drawing @param {Scene} scene @returns {Four[]} */
export function flames(drawing, scene) {
  const carried = scene.tokens.flatMap(({ at, lantern }) => (at && lantern ? [/** @type {Four} */ ([...centreOf(at), lantern, 2 * lantern])] : []));
  return [...drawing.lamps.filter((_, number) => !scene.doused.includes(number)), ...carried];
}

/** @param {HTMLCanvasElement} canvas @param {Drawing} drawing @param {Raster} raster @param {Scene} scene */
export function paintShade(canvas, drawing, raster, scene) {
  canvas.hidden = scene.light === "bright";
  if (canvas.hidden) return;
  const { width, height } = drawing;
  const pixels = Math.floor(Math.min(36, Math.sqrt(MOST_PIXELS / (width * height))));
  const bright = unpacked(scene.bright, drawing);
  const levels = raster.softened(unpacked(scene.dim, drawing).map((dim, square) => dim + bright[square]), 0.6);
  const glow = surface(width * pixels, height * pixels);
  const screens = [...segmentsIn(drawing.walls), ...segmentsIn(drawing.objects), ...drawing.doors.filter((_, door) => scene.doors[door] !== "o")];
  glow.globalCompositeOperation = "screen";
  const scratch = document.createElement("canvas");
  for (const flame of flames(drawing, scene)) shine(glow, flame, screens, pixels, scratch);
  glow.globalCompositeOperation = "destination-in";
  glow.drawImage(raster.painted(levels, [[0, 0, 0, 0], DAY, DAY]), 0, 0, width * pixels, height * pixels);

  const context = surface(width * pixels, height * pixels, canvas);
  context.drawImage(raster.painted(levels, look().levels), 0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = "lighter";
  // A picture usually has its own lamplight painted in.
  context.globalAlpha = scene.picture ? 0.4 : 1;
  context.filter = `blur(${pixels / 14}px)`;
  context.drawImage(glow.canvas, 0, 0);
}

/**
 * One round pool of light, less the shadows of the lines in it.
 * @param {CanvasRenderingContext2D} glow @param {Four} flame @param {Four[]} screens @param {number} pixels @param {HTMLCanvasElement} scratch
 */
function shine(glow, [x, y, bright, dim], screens, pixels, scratch) {
  const reach = Math.min(14, Math.max(bright, dim) / FEET + 0.8);
  const side = Math.ceil(2 * reach * pixels);
  const pool = surface(side, side, scratch);
  pool.setTransform(pixels, 0, 0, pixels, side / 2, side / 2);
  const fade = pool.createRadialGradient(0, 0, 0, 0, 0, reach);
  for (const [out, strength] of [[0, 1], [0.15, 0.86], [0.35, 0.58], [0.55, 0.3], [0.78, 0.09], [1, 0]]) {
    fade.addColorStop(out, `rgb(${look().glow} / ${strength})`);
  }
  pool.fillStyle = fade;
  pool.fillRect(-reach, -reach, 2 * reach, 2 * reach);
  pool.beginPath();
  for (const [x1, y1, x2, y2] of screens) {
    if (Math.min(x1, x2) > x + reach || Math.max(x1, x2) < x - reach || Math.min(y1, y2) > y + reach || Math.max(y1, y2) < y - reach) continue;
    const turn = (x1 - x) * (y2 - y) - (y1 - y) * (x2 - x);
    if (Math.abs(turn) < 1e-6) continue;
    // Every shadow is wound the same way, or those that overlap would cancel.
    const [ax, ay, bx, by] = turn > 0 ? [x1 - x, y1 - y, x2 - x, y2 - y] : [x2 - x, y2 - y, x1 - x, y1 - y];
    const [start, sweep] = [Math.atan2(ay, ax), Math.atan2(Math.abs(turn), ax * bx + ay * by)];
    const far = 2 * (reach + Math.hypot(ax, ay) + Math.hypot(bx, by));
    pool.moveTo(bx, by);
    pool.lineTo(ax, ay);
    for (const share of [0, 0.5, 1]) pool.lineTo(far * Math.cos(start + share * sweep), far * Math.sin(start + share * sweep));
  }
  pool.globalCompositeOperation = "destination-out";
  pool.fillStyle = "#000";
  pool.fill();
  glow.drawImage(scratch, x * pixels - side / 2, y * pixels - side / 2);
}

/** Clear where the party sees, veiled where it has been, and solid elsewhere. @param {HTMLCanvasElement} canvas @param {Drawing} drawing @param {Raster} raster @param {string} [sight] */
export function paintFog(canvas, drawing, raster, sight) {
  canvas.hidden = sight === undefined;
  if (canvas.hidden) return;
  const context = surface(raster.width, raster.height, canvas);
  const fog = (/** @type {number} */ alpha) => [...look().fog, alpha];
  const seen = raster.softened(unpacked(sight || "", drawing), 0.3);
  context.drawImage(raster.painted(seen, [fog(drawing.explored === null ? 215 : 125), fog(0)]), 0, 0);
  if (drawing.explored === null) return;
  // Doubled, so that the fog is already solid at the edge of what is known.
  const known = raster.softened(unpacked(drawing.explored, drawing).map((bit) => 2 * bit), 0.3);
  context.drawImage(raster.painted(known, [fog(255), fog(255), fog(0)]), 0, 0);
}

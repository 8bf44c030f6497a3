// The floors of a map that has no picture, as they look by day. Each is a swatch of squares that repeats.
import { surface } from "../board/shapes.js";

/** @typedef {(low: number, high: number) => number} Random */
/** @typedef {(context: CanvasRenderingContext2D, random: Random) => void} Painter */

const SWATCH = 8;

/** The same numbers for the same seed, so that every screen paints the same map. @param {number} seed @returns {Random} */
export function seeded(seed) {
  return (low, high) => {
    seed = (seed + 0x9e3779b9) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return low + ((high - low) * ((mixed ^ (mixed >>> 15)) >>> 0)) / 2 ** 32;
  };
}

/** @param {number} hue @param {number} saturation @param {number} lightness @param {number} [alpha] */
export const hsl = (hue, saturation, lightness, alpha = 1) => `hsl(${hue} ${saturation}% ${lightness}% / ${alpha})`;

/** Bare ground in soft patches. @param {CanvasRenderingContext2D} context @param {Random} random @param {number} middleHue @param {number} saturation @param {number} lightness */
function mottle(context, random, middleHue, saturation, lightness) {
  context.fillStyle = hsl(middleHue, saturation, lightness);
  context.fillRect(0, 0, SWATCH, SWATCH);
  for (let i = 0; i < 70; i++) {
    const [x, y, radius, hue, light] = [random(0, SWATCH), random(0, SWATCH), random(0.5, 1.6), middleHue * random(0.72, 1.28), lightness + random(-9, 9)];
    for (const dx of [-SWATCH, 0, SWATCH]) {
      for (const dy of [-SWATCH, 0, SWATCH]) {
        const patch = context.createRadialGradient(x + dx, y + dy, 0, x + dx, y + dy, radius);
        patch.addColorStop(0, hsl(hue, saturation, light, 0.35));
        patch.addColorStop(1, hsl(hue, saturation, light, 0));
        context.fillStyle = patch;
        context.fillRect(x + dx - radius, y + dy - radius, 2 * radius, 2 * radius);
      }
    }
  }
}

/** @type {Painter} */
function cave(context, random) {
  mottle(context, random, 30, 13, 45);
  for (let i = 0; i < 260; i++) {
    const [x, y, size, tilt] = [random(0.15, SWATCH - 0.15), random(0.15, SWATCH - 0.15), random(0.15, 0.3) ** 2, random(0, 3)];
    for (const [drop, light] of [[0.02, 24], [0, random(48, 62)]]) {
      context.fillStyle = hsl(32, 9, light, 0.7);
      context.beginPath();
      context.ellipse(x + drop, y + drop, 1.3 * size, size, tilt, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

/** @type {Painter} */
function lawn(context, random) {
  mottle(context, random, 104, 25, 41);
  context.lineWidth = 0.025;
  for (let i = 0; i < 520; i++) {
    const [x, y] = [random(0.1, SWATCH - 0.1), random(0.2, SWATCH)];
    context.strokeStyle = hsl(random(80, 120), 32, i % 2 ? 58 : 27, 0.5);
    context.stroke(new Path2D([-1, 0, 1].map((lean) => `M${x + lean * 0.03} ${y}l${lean * 0.05} ${-random(0.07, 0.17)}`).join("")));
  }
}

/** @param {CanvasRenderingContext2D} context @param {Random} random @param {number} x @param {number} y @param {number} length @param {string} colour */
function plank(context, random, x, y, length, colour) {
  context.fillStyle = colour;
  context.fillRect(x + 0.012, y + 0.012, length - 0.024, 1 / 3 - 0.024);
  context.fillStyle = hsl(22, 45, 18, 0.13);
  for (let i = 0; i < 3; i++) context.fillRect(x + random(0, length / 2), y + random(0.04, 0.29), random(0.2, 0.5) * length, 0.015);
}

/** @type {Painter} */
function boards(context, random) {
  context.fillStyle = hsl(24, 34, 26);
  context.fillRect(0, 0, SWATCH, SWATCH);
  for (let row = 0; row < 3 * SWATCH; row++) {
    const shift = random(0, 2);
    for (let x = shift; x < SWATCH + shift; x += 2) {
      const colour = hsl(random(31, 36), random(23, 29), random(45, 52));
      for (const wrap of [0, -SWATCH]) plank(context, random, x + wrap, row / 3, 2, colour);
    }
  }
}

/** @type {Painter} */
function parquet(context, random) {
  context.fillStyle = hsl(16, 36, 24);
  context.fillRect(0, 0, SWATCH, SWATCH);
  for (let x = 0; x < SWATCH; x++) {
    for (let y = 0; y < SWATCH; y++) {
      const isTurned = (x + y) % 2;
      context.save();
      context.transform(1 - isTurned, isTurned, isTurned, 1 - isTurned, x, y);
      for (let i = 0; i < 3; i++) plank(context, random, 0, i / 3, 1, hsl(random(25, 30), random(25, 31), random(40, 45) + 4 * isTurned));
      context.restore();
    }
  }
}

/** @type {Painter} */
function flagstones(context, random) {
  context.fillStyle = hsl(34, 8, 38);
  context.fillRect(0, 0, SWATCH, SWATCH);
  const cuts = [[[0, 0, 1, 1]], [[0, 0, 1, 1]], [[0, 0, 1, 0.5], [0, 0.5, 1, 0.5]], [[0, 0, 0.5, 1], [0.5, 0, 0.5, 0.5], [0.5, 0.5, 0.5, 0.5]]];
  for (let x = 0; x < SWATCH; x++) {
    for (let y = 0; y < SWATCH; y++) {
      for (const [left, top, wide, tall] of cuts[Math.floor(random(0, cuts.length))]) {
        const [hue, light] = [random(28, 46), random(54, 61)];
        const stone = context.createLinearGradient(x + left, y + top, x + left + wide, y + top + tall);
        stone.addColorStop(0, hsl(hue, 10, light + 2));
        stone.addColorStop(1, hsl(hue, 9, light - 3));
        context.fillStyle = stone;
        context.fillRect(x + left + 0.02, y + top + 0.02, wide - 0.04, tall - 0.04);
      }
    }
  }
  context.fillStyle = hsl(30, 10, 25, 0.14);
  for (let i = 0; i < 900; i++) context.fillRect(random(0, SWATCH), random(0, SWATCH), random(0.02, 0.05), random(0.02, 0.04));
}

/** By the letter that the server gives a square. */
export const FLOORS = { l: lawn, c: cave, b: boards, p: parquet, f: flagstones };

/** @type {Map<string, HTMLCanvasElement>} */
const swatches = new Map();

/** For a context that is scaled to squares. @param {CanvasRenderingContext2D} context @param {Painter} painter @param {number} pixels */
export function floorPattern(context, painter, pixels) {
  const key = `${painter.name} ${pixels}`;
  let swatch = swatches.get(key);
  if (!swatch) {
    const own = surface(SWATCH * pixels, SWATCH * pixels);
    own.scale(pixels, pixels);
    painter(own, seeded(7));
    swatches.set(key, (swatch = own.canvas));
  }
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(swatch, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / pixels));
  return pattern;
}

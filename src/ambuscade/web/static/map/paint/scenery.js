// The ground of a map that has no picture: its floors, and what stands on them, before the light falls on it.
import { FLOORS, floorPattern, hsl, seeded } from "./floors.js";
import { centreOf, segmentsIn, squaresIn, surface, traced } from "../board/shapes.js";

/** @import { Drawing, Four, Point } from "../board/shapes.js" */
/** @import { Random } from "./floors.js" */

const MOST_PIXELS = 5_000_000;
const MOST_PLANTS = 4000;
const POND = [hsl(40, 16, 56), hsl(40, 22, 22), hsl(170, 20, 52), hsl(180, 24, 46), hsl(188, 28, 41)];
const PIT = [hsl(34, 10, 62), hsl(24, 14, 24), hsl(24, 14, 15), hsl(24, 14, 9), hsl(24, 14, 5)];

/** @param {HTMLCanvasElement} canvas @param {Drawing} drawing @param {import("./raster.js").Raster} raster */
export function paintScenery(canvas, drawing, raster) {
  const { width, height, floors } = drawing;
  const pixels = raster.fine * Math.floor(Math.min(84, 4096 / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height))) / raster.fine);
  const context = surface(width * pixels, height * pixels, canvas);
  context.scale(pixels, pixels);
  context.lineCap = context.lineJoin = "round";
  for (const [letter, painter] of Object.entries(FLOORS)) {
    if (!floors.includes(letter)) continue;
    context.fillStyle = floorPattern(context, painter, pixels);
    context.fill(raster.region((square) => floors[square] === letter));
  }
  const columns = Array.from({ length: width }, (_, x) => `M${x} 0V${height}`);
  const rows = Array.from({ length: height }, (_, y) => `M0 ${y}H${width}`);
  stroke(context, new Path2D([...columns, ...rows].join("")), hsl(0, 0, 0, 0.13), 0.035);

  const walls = new Path2D(traced([...segmentsIn(drawing.walls), ...segmentsIn(drawing.windows)]));
  for (const spread of [1.3, 1.05, 0.85, 0.65, 0.5]) stroke(context, walls, hsl(230, 30, 6, 0.075), spread);

  const isOutdoors = (/** @type {number} */ x, /** @type {number} */ y) =>
    [-0.3, 0.3].some((dx) => [-0.3, 0.3].some((dy) => floors[Math.floor(y + dy) * width + Math.floor(x + dx)] === "l"));
  const isLawn = (/** @type {Point} */ square) => isOutdoors(...centreOf(square));
  const [cover, hazards] = [drawing.cover, drawing.hazards].map((packed) => squaresIn(packed, drawing));
  hollows(context, hazards.filter(isLawn), POND);
  hollows(context, hazards.filter((square) => !isLawn(square)), PIT);
  foliage(context, cover.filter(isLawn).map(centreOf), 0.46);
  for (const [x, y] of cover.filter((square) => !isLawn(square))) {
    const random = seeded(1000 * x + y);
    (random(0, 1) < 0.55 ? crates : barrels)(context, random, x + 0.5, y + 0.5, 0.44);
  }
  const objects = segmentsIn(drawing.objects);
  const isHedge = (/** @type {Four} */ [x1, y1, x2, y2]) => isOutdoors((x1 + x2) / 2, (y1 + y2) / 2);
  foliage(context, objects.filter(isHedge).slice(0, MOST_PLANTS).flatMap(spotsAlong), 0.3);
  const furniture = new Path2D(traced(objects.filter((object) => !isHedge(object))));
  context.lineCap = "square";
  stroke(context, furniture, hsl(20, 30, 10, 0.75), 0.4);
  stroke(context, furniture, hsl(14, 42, 36), 0.3);
  stroke(context, furniture, hsl(20, 44, 46), 0.12);
}

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {string} colour @param {number} width */
function stroke(context, path, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} radius @param {string} colour */
function disc(context, x, y, radius, colour) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Leaves round each spot, lighter towards the top, so that spots side by side grow together. @param {CanvasRenderingContext2D} context @param {number[][]} spots @param {number} size */
function foliage(context, spots, size) {
  const plants = spots.slice(0, MOST_PLANTS).map(([x, y]) => ({ x, y, random: seeded(Math.round(9000 * x + 30 * y)) }));
  for (const { x, y } of plants) disc(context, x + 0.15 * size, y + 0.25 * size, 1.25 * size, hsl(150, 40, 6, 0.22));
  for (const [clumps, out, radius, light] of [[9, 0.72, 0.44, 21], [8, 0.58, 0.36, 34], [6, 0.42, 0.27, 46], [5, 0.32, 0.13, 60]]) {
    const lift = (0.72 - out) * 0.3 * size;
    for (const { x, y, random } of plants) {
      for (let i = 0; i < clumps; i++) {
        const [angle, reach] = [((i + random(0, 0.8)) * 2 * Math.PI) / clumps, out * size * random(0.6, 1.15)];
        const colour = hsl(random(118, 136) - light / 2, 36, light + random(-3, 3));
        disc(context, x - lift + reach * Math.cos(angle), y - lift + reach * Math.sin(angle), radius * size * random(0.85, 1.15), colour);
      }
    }
  }
}

/** Three spots to a square. @param {Four} segment */
function spotsAlong([x1, y1, x2, y2]) {
  const count = Math.ceil(3 * Math.hypot(x2 - x1, y2 - y1));
  return Array.from({ length: count }, (_, i) => [x1 + ((i + 0.5) * (x2 - x1)) / count, y1 + ((i + 0.5) * (y2 - y1)) / count]);
}

/** Hollows that run together, each colour inside the last. @param {CanvasRenderingContext2D} context @param {Point[]} squares @param {string[]} colours */
function hollows(context, squares, colours) {
  const within = new Set(squares.map(String));
  const has = (/** @type {number} */ x, /** @type {number} */ y) => within.has(`${x},${y}`);
  const links = squares.map(([x, y]) => `M${x + 0.5} ${y + 0.5}${has(x + 1, y) ? "h1h-1" : "h.01"}${has(x, y + 1) ? "v1" : ""}`);
  const middles = squares.filter(([x, y]) => has(x + 1, y) && has(x, y + 1) && has(x + 1, y + 1));
  colours.forEach((colour, depth) => {
    stroke(context, new Path2D(links.join("")), colour, 1.04 - 0.14 * depth);
    context.fillStyle = colour;
    for (const [x, y] of middles) context.fillRect(x + 0.5, y + 0.5, 1, 1);
  });
}

/** @param {CanvasRenderingContext2D} context @param {Random} random @param {number} x @param {number} y @param {number} size */
function crates(context, random, x, y, size) {
  for (const [shift, half, light] of [[-0.06, 0.82, 52], [0.36, 0.5, 62]]) {
    context.save();
    context.translate(x + shift * size, y + shift * size);
    context.rotate(random(-0.3, 0.3));
    context.scale(half * size, half * size);
    context.fillStyle = hsl(20, 40, 6, 0.4);
    context.fillRect(-0.95, -0.9, 2.15, 2.15);
    context.fillStyle = hsl(random(32, 38), 42, light);
    context.fillRect(-1, -1, 2, 2);
    stroke(context, new Path2D("M-1-1h2v2h-2zM-.68-.68h1.36v1.36h-1.36zM-.68.45 .45-.68M-.45.68 .68-.45"), hsl(24, 42, 22), 0.1);
    context.restore();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Random} random @param {number} x @param {number} y @param {number} size */
function barrels(context, random, x, y, size) {
  const turn = random(0, 2);
  for (let i = 0; i < 3; i++) {
    const [bx, by, radius] = [x + 0.58 * size * Math.cos(turn + i * 2.09), y + 0.58 * size * Math.sin(turn + i * 2.09), 0.52 * size];
    disc(context, bx + 0.03, by + 0.04, 1.08 * radius, hsl(20, 40, 6, 0.4));
    disc(context, bx, by, radius, hsl(220, 8, 24));
    disc(context, bx, by, 0.82 * radius, hsl(random(28, 36), 42, random(50, 60)));
    const staves = [-0.3, 0.3].map((side) => `M${bx + side * radius} ${by - 0.72 * radius}v${1.44 * radius}`);
    stroke(context, new Path2D(staves.join("")), hsl(24, 42, 28), 0.02);
  }
}

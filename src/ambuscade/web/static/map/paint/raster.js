// Paints a value for each square so that it follows the walls and softens between squares, but never through a wall.
import { segmentsIn, surface } from "../board/shapes.js";

const MOST_CELLS = 260_000;

export class Raster {
  /** @param {import("../board/shapes.js").Drawing} drawing */
  constructor(drawing) {
    /** Cells to a square. It is odd, so that one cell is the square's centre. */
    this.fine = [7, 5].find((fine) => fine * fine * drawing.width * drawing.height <= MOST_CELLS) || 3;
    this.width = drawing.width * this.fine;
    this.height = drawing.height * this.fine;
    this.cutEast = new Uint8Array(this.width * this.height);
    this.cutSouth = new Uint8Array(this.width * this.height);
    for (const segment of [...segmentsIn(drawing.walls), ...segmentsIn(drawing.windows), ...drawing.doors]) {
      const [x1, y1, x2, y2] = segment.map((n) => n * this.fine - 0.5);
      cut(x1, y1, x2, y2, this.width, this.height, (x, y) => (this.cutEast[y * this.width + x] = 1));
      cut(y1, x1, y2, x2, this.height, this.width, (y, x) => (this.cutSouth[y * this.width + x] = 1));
    }
    /** The square that each cell goes with: its own, unless a wall parts it from that square's centre. */
    this.owners = this.findOwners(drawing.width);
  }

  /** @param {number} columns */
  findOwners(columns) {
    const { width, height, fine, cutEast, cutSouth } = this;
    const homes = new Int32Array(width * height).map((_, i) => Math.floor(i / width / fine) * columns + Math.floor((i % width) / fine));
    const owners = new Int32Array(homes.length).fill(-1);
    const queue = new Int32Array(homes.length);
    let queued = 0;
    const claim = (/** @type {number} */ cell, /** @type {number} */ owner, /** @type {boolean} */ mayStray) => {
      if (owners[cell] < 0 && (mayStray || homes[cell] === owner)) owners[(queue[queued++] = cell)] = owner;
    };
    for (let y = fine >> 1; y < height; y += fine) for (let x = fine >> 1; x < width; x += fine) claim(y * width + x, homes[y * width + x], false);
    for (const mayStray of [false, true]) {
      for (let done = 0; done < queued; done++) {
        const cell = queue[done];
        const x = cell % width;
        if (x + 1 < width && !cutEast[cell]) claim(cell + 1, owners[cell], mayStray);
        if (x > 0 && !cutEast[cell - 1]) claim(cell - 1, owners[cell], mayStray);
        if (cell + width < homes.length && !cutSouth[cell]) claim(cell + width, owners[cell], mayStray);
        if (cell >= width && !cutSouth[cell - width]) claim(cell - width, owners[cell], mayStray);
      }
    }
    return owners.map((owner, cell) => (owner < 0 ? homes[cell] : owner));
  }

  /** Each cell's value, blurred over `reach` squares. @param {ArrayLike<number>} bySquare @param {number} reach */
  softened(bySquare, reach) {
    const cells = new Float32Array(this.owners.length).map((_, cell) => bySquare[this.owners[cell]]);
    const radius = Math.max(1, Math.round(reach * this.fine));
    const sums = new Float32Array(Math.max(this.width, this.height) + 1);
    for (let pass = 0; pass < 2; pass++) {
      for (let y = 0; y < this.height; y++) blur(cells, this.cutEast, y * this.width, 1, this.width, radius, sums);
      for (let x = 0; x < this.width; x++) blur(cells, this.cutSouth, x, this.width, this.height, radius, sums);
    }
    return cells;
  }

  /** A canvas with a pixel for each cell. `ramp` holds the RGBA colours for the values 0, 1, 2... @param {Float32Array} cells @param {number[][]} ramp */
  painted(cells, ramp) {
    const pixels = new ImageData(this.width, this.height);
    for (let cell = 0; cell < cells.length; cell++) {
      const low = Math.max(0, Math.min(Math.floor(cells[cell]), ramp.length - 2));
      const share = cells[cell] - low;
      for (let c = 0; c < 4; c++) pixels.data[4 * cell + c] = ramp[low][c] + share * (ramp[low + 1][c] - ramp[low][c]);
    }
    const context = surface(this.width, this.height);
    context.putImageData(pixels, 0, 0);
    return context.canvas;
  }

  /** The outline of the cells of some squares, in squares. @param {(square: number) => boolean} isIn */
  region(isIn) {
    const { width, fine } = this;
    const path = new Path2D();
    for (let y = 0; y < this.height; y++) {
      for (let x = 0, start = 0; x <= width; x++) {
        if (x < width && isIn(this.owners[y * width + x])) continue;
        if (x > start) path.rect(start / fine, y / fine, (x - start) / fine, 1 / fine);
        start = x + 1;
      }
    }
    return path;
  }
}

/**
 * Marks, in each row that a line crosses, the cell just before it.
 * @param {number} u1 @param {number} v1 @param {number} u2 @param {number} v2 @param {number} columns @param {number} rows
 * @param {(u: number, v: number) => void} mark
 */
function cut(u1, v1, u2, v2, columns, rows, mark) {
  for (let v = Math.max(0, Math.ceil(Math.min(v1, v2))); v < Math.min(rows, Math.max(v1, v2)); v++) {
    const u = Math.ceil(u1 + ((v - v1) * (u2 - u1)) / (v2 - v1)) - 1;
    if (u >= 0 && u < columns) mark(u, v);
  }
}

/**
 * Averages along one row or column, each stretch between cuts by itself.
 * @param {Float32Array} cells @param {Uint8Array} cuts @param {number} first @param {number} stride @param {number} count
 * @param {number} radius @param {Float32Array} sums
 */
function blur(cells, cuts, first, stride, count, radius, sums) {
  for (let i = 0; i < count; i++) sums[i + 1] = sums[i] + cells[first + i * stride];
  for (let start = 0, end = 1; end <= count; end++) {
    if (end < count && !cuts[first + (end - 1) * stride]) continue;
    for (let i = start; i < end; i++) {
      const low = Math.max(start, i - radius);
      const high = Math.min(end, i + radius + 1);
      cells[first + i * stride] = (sums[high] - sums[low]) / (high - low);
    }
    start = end;
  }
}

// A map's picture: whole for the GM, and tile by tile, as it is explored, for the players.
import { address } from "../../js/address.js";
import { surface } from "../board/shapes.js";

const BURST = 100;
const PAUSE = 40;

export class Picture {
  /** @type {Map<string, string>} What has been painted: each tile's fingerprint. */
  #painted = new Map();
  #era = 0;

  /** @param {import("./underlay.js").Underlay} underlay */
  constructor(underlay) {
    this.underlay = underlay;
    this.canvas = underlay.canvas;
  }

  /** Something else is about to be painted there. */
  forget() {
    this.#era++;
    this.#painted.clear();
  }

  /** @param {string} key */
  async showWhole(key) {
    if (this.#painted.get("whole") === key) return;
    this.forget();
    const era = this.#era;
    surface(1, 1, this.canvas);
    this.underlay.show();
    const image = await fetched(`/map/picture/${key}`);
    if (!image || era !== this.#era) return;
    surface(image.width, image.height, this.canvas).drawImage(image, 0, 0);
    image.close();
    this.underlay.show();
    this.#painted.set("whole", key);
  }

  /** @param {import("../board/shapes.js").Drawing} drawing @param {import("../board/shapes.js").Tiling} tiling */
  async showTiles({ width, height }, { squares, pixels, tiles }) {
    const size = `${width} ${height} ${pixels}`;
    if (this.#painted.get("size") !== size) {
      this.forget();
      this.#painted.set("size", size);
      surface(width * pixels, height * pixels, this.canvas);
    }
    const era = ++this.#era;
    const wanted = tiles.filter(([column, row, fingerprint]) => this.#painted.get(`${column}/${row}`) !== fingerprint);
    for (const [number, [column, row, fingerprint]] of wanted.entries()) {
      // A seat may only ask so fast.
      if (number > BURST) await new Promise((resolve) => setTimeout(resolve, PAUSE));
      const image = await fetched(`/map/tile/${column}/${row}`);
      if (era !== this.#era) return;
      if (!image) continue;
      /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d")).drawImage(image, column * squares * pixels, row * squares * pixels);
      this.#painted.set(`${column}/${row}`, fingerprint);
      if (number % 4 === 3) this.underlay.show();
    }
    this.underlay.show();
  }
}

/** Null while the table is out of reach. @param {string} path */
async function fetched(path) {
  try {
    return await createImageBitmap(await (await fetch(address(path))).blob());
  } catch {
    return null;
  }
}

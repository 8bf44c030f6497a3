// The columns' letters and the rows' numbers, since rulings name squares. They keep to the edge of the view.
import { html, nameOf } from "../board/shapes.js";

const THICKNESS = 16;
const SPACING = 19;

/** @param {HTMLElement} layer @param {import("../board/camera.js").Camera} camera @param {import("../board/shapes.js").Drawing} drawing */
export function showRulers(layer, camera, { width, height }) {
  const every = Math.ceil(SPACING / camera.scale);
  const [left, top] = [camera.left, camera.top].map((edge) => Math.max(edge, THICKNESS) - THICKNESS / 2);
  const room = [camera.view.clientWidth, camera.view.clientHeight];
  const labels = [];
  for (const [axis, count] of [width, height].entries()) {
    for (let i = 0; i < count; i += every) {
      const along = camera.pixelsOf([i + 0.5, i + 0.5])[axis];
      if (along < THICKNESS || along > room[axis]) continue;
      const label = html("span", "", axis ? String(i + 1) : nameOf([i, 0]).slice(0, -1));
      label.style.translate = axis ? `${left}px ${along}px` : `${along}px ${top}px`;
      labels.push(label);
    }
  }
  layer.replaceChildren(...labels);
}

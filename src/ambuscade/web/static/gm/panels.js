// The order and the details fold away, to leave the screen to the map. Their keys go on working.
import { byId, on } from "./dom.js";

on("click", "[data-fold]", (button) => {
  const isFolded = document.body.classList.toggle(`${button.dataset.fold}-folded`);
  button.setAttribute("aria-expanded", String(!isFolded));
});

// The questions float over the map, which lifts its own notes clear of them.
new ResizeObserver(() => byId("centre").style.setProperty("--covered", `${byId("foot").offsetHeight}px`)).observe(byId("foot"));

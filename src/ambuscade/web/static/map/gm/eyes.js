// Through its eyes: the map shows only what the selected creature sees and hears.
import { outlined } from "../board/fittings.js";
import { html, Latest, squaresIn, svg } from "../board/shapes.js";

export class Eyes {
  isOn = false;
  #answers = new Latest();

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  toggle() {
    this.isOn = !this.isOn;
    this.refresh();
  }

  refresh() {
    const { board } = this;
    const observer = this.isOn && board.selected?.at ? board.selected : undefined;
    board.showPressed("eyes", this.isOn);
    board.part("eyes-note").hidden = !this.isOn;
    if (observer) return this.#answers.ask("eyes", { creature: observer.id }, (answer) => answer.error || this.#show(answer));
    this.#answers.forget();
    this.#show(null);
  }

  /** @param {{sight: string, earshot: string, seen: number[], heard: number[], words: string} | null} perceived */
  #show(perceived) {
    const { board } = this;
    if (!board.isStale("eyes", perceived, board.drawing.key, board.scene.tokens.length, document.documentElement.dataset.theme)) return;
    board.view.classList.toggle("through-eyes", Boolean(perceived));
    board.veil(perceived?.sight);
    board.part("eyes-note").replaceChildren(html("span", "", perceived?.words ?? "Select a creature to see through its eyes."));
    board.part("earshot").replaceChildren(...(perceived ? [svg("path", { d: outlined(squaresIn(perceived.earshot, board.drawing)) })] : []));
    for (const element of board.part("tokens").querySelectorAll("button")) {
      const id = Number(element.dataset.token);
      element.dataset.perceived = !perceived || perceived.seen.includes(id) ? "seen" : perceived.heard.includes(id) ? "heard" : "not";
    }
  }
}

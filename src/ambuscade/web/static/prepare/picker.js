// <creature-picker>: the bestiary, searched as you type. Clicks fill a basket, and Add brings it all in.
// With an empty basket, Enter adds the marked creature: three of them, after "3 goblins".
import { onPiece, post, settled, toast } from "../js/shell.js";
import { fetched } from "./fetched.js";

class CreaturePicker extends HTMLElement {
  /** @type {Map<string, number>} */
  #basket = new Map();
  #marked = 0;
  /** The search that the list shows, which lags behind a quick typist. */
  #shown = "";
  #searches = 0;
  #html = "";
  /** @type {Promise<unknown>} */
  #adding = Promise.resolve();

  get #form() {
    return /** @type {HTMLFormElement} */ (this.querySelector("form"));
  }

  get #rows() {
    return /** @type {HTMLElement[]} */ ([...this.querySelectorAll(".found > [data-id]")]);
  }

  /** What is typed, as a number and the words after it. */
  get #typed() {
    const [, count = "1", words = ""] = /^\s*(?:([1-9]\d{0,2})\s*[x×]?\s+)?(.*)$/.exec(this.#form.words.value) ?? [];
    return { count: Number(count), words: words.trim() };
  }

  connectedCallback() {
    this.addEventListener("input", ({ target }) => {
      if (target instanceof Element && target.matches("[name=words], [name=kind], [name=challenge]")) this.search();
      else this.#draw();
    });
    this.addEventListener("click", (event) => this.#click(event));
    this.addEventListener("keydown", (event) => this.#key(event));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#adding = Promise.all([this.#adding, this.#add()]);
    });
    this.search();
  }

  /** Add what is in the basket, if anything is. Resolves to whether it is empty now. */
  async empty() {
    await this.#adding;
    if (this.#basket.size) await this.#add();
    return !this.#basket.size;
  }

  get #query() {
    return `/prepare/bestiary?${new URLSearchParams({ words: this.#typed.words, kind: this.#form.kind.value, challenge: this.#form.challenge.value })}`;
  }

  search() {
    const [number, query] = [++this.#searches, this.#query];
    fetched(query).then((html) => {
      if (!html || number !== this.#searches) return;
      this.#shown = query;
      const list = /** @type {HTMLElement} */ (this.querySelector(".found"));
      if (html !== this.#html) [list.innerHTML, list.scrollTop, this.#marked] = [(this.#html = html), 0, 0];
      this.#draw();
    });
  }

  /** What Add would bring in. */
  #chosen() {
    const name = this.#rows[this.#marked]?.dataset.id;
    const { count, words } = this.#typed;
    return this.#basket.size || !name || !(words || this.#marked) ? this.#basket : new Map([[name, count]]);
  }

  #draw() {
    const isTyping = Boolean(this.#typed.words || this.#marked);
    this.#rows.forEach((row, index) => {
      const count = this.#basket.get(row.dataset.id ?? "");
      row.classList.toggle("marked", isTyping && index === this.#marked);
      if (row.classList.contains("chosen") || count) row.querySelector(".count")?.replaceChildren(String(count ?? ""));
      row.classList.toggle("chosen", Boolean(count));
    });
    const chips = [...this.#basket].map(([name, count]) => {
      const chip = Object.assign(document.createElement("button"), { type: "button", className: "badge accent", title: "One fewer" });
      Object.assign(chip.dataset, { id: name, by: "-1" });
      chip.append(`${count} × ${name}`);
      return chip;
    });
    this.querySelector(".basket")?.replaceChildren(...chips);
    const total = [...this.#chosen().values()].reduce((sum, count) => sum + count, 0);
    const add = /** @type {HTMLButtonElement} */ (this.querySelector(".primary"));
    const [side, state] = [this.#form.side.selectedOptions[0], this.#form.state.selectedOptions[0]];
    add.textContent = total ? `Add ${total} ${(total === 1 ? side.dataset.one : side.text).toLowerCase()}` : "Add";
    this.querySelector(".meaning")?.replaceChildren([side.title, state.title].join(" ").trim());
    add.setAttribute("aria-disabled", String(!total));
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-by]"));
    const name = button?.closest("[data-id]")?.getAttribute("data-id");
    if (!button || !name) return;
    const count = this.#basket.has(name) ? (this.#basket.get(name) ?? 0) + Number(button.dataset.by) : this.#typed.count;
    if (count) this.#basket.set(name, count);
    else this.#basket.delete(name);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.target !== this.#form.words) return;
    event.preventDefault();
    this.#marked = Math.max(0, Math.min(this.#rows.length - 1, this.#marked + step));
    this.#rows[this.#marked]?.scrollIntoView({ block: "nearest" });
    this.#draw();
  }

  /** The best match for what is typed now, whatever is typed next. */
  async #bestMatch() {
    const [{ count }, found] = [this.#typed, document.createElement("template")];
    found.innerHTML = (await fetched(this.#query)) ?? "";
    const name = found.content.querySelector("[data-id]")?.getAttribute("data-id");
    return new Map(name ? [[name, count]] : []);
  }

  async #add() {
    const [form, typed] = [this.#form, this.#form.words.value];
    const isAhead = !this.#basket.size && this.#typed.words && this.#shown !== this.#query;
    const chosen = isAhead ? this.#bestMatch() : this.#chosen();
    if (chosen instanceof Map && !chosen.size) return;
    // Emptied at once, so that a double click adds them once and the next search can be typed.
    const basket = this.#basket;
    [this.#basket, this.#marked, form.words.value] = [new Map(), 0, ""];
    const [side, state] = [form.side.value, form.state.value];
    [form.side.value, form.state.value] = ["foes", ""];
    const counts = Object.fromEntries(await chosen);
    const isFound = Object.keys(counts).length > 0;
    if (!isFound) toast(`Nothing in the bestiary matches “${typed}”.`);
    if (isFound && (await post("/prepare/add", { counts, side, state })).ok) this.closest("dialog")?.close();
    else if (!form.words.value) [this.#basket, form.words.value, form.side.value, form.state.value] = [basket, typed, side, state];
    this.search();
  }
}

customElements.define("creature-picker", CreaturePicker);

const onPage = () => /** @type {CreaturePicker | null} */ (document.querySelector("main creature-picker"));

// The rule set or the GM's own creatures have changed.
onPiece("shelf", () => onPage()?.search());

// Going to the table takes the basket along, and waits for a figure that is still being saved.
document.addEventListener("click", async (event) => {
  const resume = event.target instanceof Element ? event.target.closest("[data-to-table]")?.getAttribute("data-to-table") : null;
  if (typeof resume !== "string" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await settled();
  if (!((await onPage()?.empty()) ?? true)) return;
  if (resume) post(resume);
  else location.assign("/");
});

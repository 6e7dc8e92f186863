// A square of text fields, which bring up a phone's keyboard, with the sums around it.

import { h, put, range } from "./dom.js";
import { ARROWS } from "./grid.js";
import { cellWords, t } from "./words.js";

export class MagicBoard {
  #square = h("div", { class: "board square", role: "group", "aria-label": t("Square") });
  element = h("div", { class: "window" }, this.#square);
  fault = h("p", { class: "fault", role: "alert" });
  fields = [];
  /** As much of a `Grid` as a hint needs. */
  grid = {
    mark: (name, cells) => this.mark(name, cells),
    element: { focus: (how) => this.fields.find(({ tabIndex }) => !tabIndex).focus(how) },
  };

  /** `write(row, column, text)` says whether it could read the text. */
  constructor(write) {
    this.write = write;
  }

  /** `texts` is a list of rows. `clues` says, cell by cell, what a player can't change. */
  show(texts, clues, { isNumeric, isPlaying }) {
    if (texts.length !== this.size) this.#build(texts.length);
    const longest = Math.max(2, ...texts.flat().map((text) => text.length));
    this.#square.style.setProperty("--letters", longest + 1);
    texts.flat().forEach((text, index) => {
      const field = this.fields[index];
      field.classList.toggle("given", clues[index]);
      field.readOnly = isPlaying && clues[index];
      field.title = clues[index] ? t("clue {symbol}", { symbol: text }) : "";
      field.inputMode = isNumeric ? "numeric" : "text";
      // What is being typed stays as it is typed.
      if (field !== this.#typing && field.value !== text) field.value = text;
      if (field !== this.#typing) field.classList.remove("unreadable");
    });
    this.#complain();
  }

  #complain() {
    const field = this.fields.find(({ classList }) => classList.contains("unreadable"));
    this.fault.textContent = field
      ? t("{cell} can't hold {text}, and counts as empty.", { cell: field.name, text: field.value })
      : "";
  }

  mark(name, cells = []) {
    this.fields.forEach((field) => {
      const on = cells.includes(field.name);
      field.classList.toggle(name, on);
      if (name === "clash") field.setAttribute("aria-invalid", on);
    });
  }

  showSums(sums) {
    const states = { open: t("so far"), right: t("right"), wrong: t("wrong") };
    for (const { line, sum, state } of sums) {
      const output = this.sums[line];
      output.dataset.state = state;
      put(output, `${sum}`, h("i", { class: "unseen" }, ` ${output.title}, ${states[state]}`));
    }
  }

  #typing = null;

  #build(size) {
    this.size = size;
    this.fields = range(size * size).map((i) => this.#field(Math.floor(i / size), i % size));
    this.fields[0].tabIndex = 0;
    this.sums = {};
    const sum = (line, title, row, column) =>
      this.sums[line] = h("div", { class: `sum ${line}`, title, "--row": row, "--column": column });
    const sums = [
      range(size, 1).map((n) => sum(`r${n}`, t("Row {number}", { number: n }), n, size + 2)),
      range(size, 1).map((n) => sum(`c${n}`, t("Column {number}", { number: n }), size + 1, n + 1)),
      sum("diagonal", t("The main diagonal"), size + 1, size + 2),
      sum("antidiagonal", t("The antidiagonal"), size + 1, 1),
    ];
    this.#square.style.setProperty("--size", size);
    put(this.#square, h("div", { class: "fields" }, this.fields), sums);
  }

  #field(row, column) {
    const field = h("input", {
      name: `r${row + 1}c${column + 1}`,
      "aria-label": cellWords(row, column),
      autocomplete: "off",
      autocapitalize: "off",
      tabindex: -1,
      onfocus: () => {
        for (const each of this.fields) each.tabIndex = each === field ? 0 : -1;
        field.select();
      },
      oninput: () => {
        this.#typing = field;
        field.classList.toggle("unreadable", !this.write(row, column, field.value.trim()));
        this.#complain();
        this.#typing = null;
      },
      onkeydown: (event) => {
        const step = event.key === "Enter" ? [0, 1] : ARROWS[event.key];
        if (!step || event.altKey) return;
        event.preventDefault();
        this.fields[(row + step[0]) * this.size + column + step[1]]?.focus();
      },
    });
    return field;
  }
}

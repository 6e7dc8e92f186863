// The Sudoku grid and its keypad. It reports what is typed, and knows no rule.

import { Lane } from "./api.js";
import { button } from "./controls.js";
import { h, paragraphs, put, range } from "./dom.js";
import { Grid, lines } from "./grid.js";
import { showMarkings } from "./markings.js";
import { t } from "./words.js";

const SECOND_DIGIT = 800; // ms in which 1 and then 2 mean 12

export class SudokuBoard {
  #shape;
  #typed = { text: "", at: 0 };
  #keys = h("div", { class: "keys" });
  #lane = new Lane();
  #frame = h("div", { class: "board numbered" });
  #notes = h("div", { class: "notes" });
  #pencil = button(t("Pencil"), () => this.#toggle(), { icon: "pencil", "aria-pressed": false });
  #many = button(t("Select several"), () => this.#toggle(this.#many), { "aria-pressed": false });
  selection = new Set();
  element = h("div", {}, this.#frame, this.#notes, this.#lane.element);
  /** A variant's rules in words. They may be many, so they go below the keypad. */
  rules = h("div", { class: "notes rules" });
  keypad = h(
    "div",
    { class: "keypad", role: "group", "aria-label": t("Keypad") },
    this.#keys,
    h(
      "div",
      { class: "row" },
      this.#pencil,
      button(t("Erase"), () => this.write(null), { icon: "erase" }),
      this.#many,
    ),
  );

  /** `write(value, inPencil)` says whether it changed anything. `retract` takes that back. */
  constructor(write, retract) {
    Object.assign(this, { write, retract });
    // The grid keeps the focus, so that keys and keypad can be mixed.
    this.keypad.addEventListener("mousedown", (event) => event.preventDefault());
  }

  get places() {
    return [...this.selection].map((index) => this.grid.place(index));
  }

  show({ puzzle, symbols, rules, entries, candidates }, canPencil) {
    const shape = JSON.stringify([symbols, rules]);
    if (shape !== this.#shape) this.#build(puzzle, symbols, rules);
    this.#shape = shape;
    this.#pencil.hidden = !canPencil;
    const allowed = rules.find((rule) => rule.type === "allowed")?.grid;
    puzzle.flat().forEach((given, index) => {
      const [r, c] = this.grid.place(index);
      const value = given ?? entries?.[r][c];
      const marks = value ? [] : (candidates ?? allowed)?.[r][c] ?? [];
      this.grid.patch(index, `${given} ${value} ${marks}`, (cell) => {
        cell.classList.toggle("given", Boolean(given));
        const symbol = symbols[value - 1];
        const slots = symbols.map((text, i) => h("i", {}, marks.includes(i + 1) ? text : ""));
        put(cell, symbol ?? (marks.length > 0 && h("div", { class: "marks" }, slots)));
        if (value) return given ? t("clue {symbol}", { symbol }) : symbol;
        const list = symbols.filter((_, i) => marks.includes(i + 1)).join(" ");
        return list ? t("pencil marks {list}", { list }) : t("empty");
      });
    });
  }

  #build(puzzle, symbols, rules) {
    const size = symbols.length;
    const grid = this.grid = new Grid(size, size, t("Sudoku"));
    this.symbols = symbols;
    grid.element.setAttribute("aria-multiselectable", true);
    grid.element.addEventListener("keydown", (event) => this.#press(event));
    grid.element.addEventListener("focus", () => this.selection.size || this.#select(false));
    grid.onDrag({
      start: (event) => {
        const adds = event.ctrlKey || event.metaKey || event.shiftKey || this.#isDown(this.#many);
        if (adds && this.selection.size > 1 && this.selection.delete(grid.cursor)) {
          grid.mark("selected", this.selection);
        } else this.#select(adds && this.#hasChosen);
        this.#hasChosen = true;
      },
      enter: () => this.#select(true),
    });
    this.selection = new Set();
    this.#hasChosen = false;
    this.#frame.style.setProperty("--size", size);
    this.#frame.style.setProperty("--across", Math.ceil(Math.sqrt(size)));
    this.#frame.style.setProperty("--letters", Math.max(...symbols.map((s) => s.length)));
    put(this.#frame, grid.element);
    showMarkings(this.#frame, null);
    for (const words of [this.#notes, this.rules]) put(words);
    this.#keys.style.setProperty(
      "--keys",
      size > 10 ? Math.ceil(size / Math.ceil(size / 9)) : size,
    );
    put(this.#keys, symbols.map((text, i) => button(text, () => this.#enter(i + 1, false))));
    this.#lane.run(async (ask) => {
      const frame = await ask("sudoku/frame", { puzzle: { puzzle, symbols, rules } });
      this.#frame.append(lines(size, frame));
      showMarkings(this.#frame, frame.markings);
      grid.mark("tinted", frame.shaded);
      put(frame.markings ? this.rules : this.#notes, paragraphs(frame.notes));
    });
  }

  /** Until the first click or key, the selection is only where the focus came in. */
  #hasChosen = false;

  #isDown(toggle) {
    return !toggle.hidden && toggle.getAttribute("aria-pressed") === "true";
  }

  #toggle(toggle = this.#pencil) {
    toggle.setAttribute("aria-pressed", !this.#isDown(toggle));
  }

  #select(adds) {
    if (!adds) this.selection.clear();
    this.selection.add(this.grid.cursor);
    this.grid.mark("selected", this.selection);
    this.#typed.text = "";
  }

  #enter(value, shifted) {
    return this.write(value, !this.#pencil.hidden && this.#isDown(this.#pencil) !== shifted);
  }

  #press(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    this.#hasChosen = true;
    if (this.grid.steer(event)) return this.#select(event.shiftKey || isCommand);
    if (isCommand && event.key === "a") {
      this.selection = new Set(range(this.grid.cells.length));
      this.#select(true);
    } else if (isCommand || event.altKey) return;
    else if (event.key === "Escape") this.#select(false);
    else if (event.key === " ") this.#toggle();
    else if (["Backspace", "Delete", "."].includes(event.key)) this.write(null);
    else if (!this.#type(event)) return;
    event.preventDefault();
  }

  #type({ key, code, shiftKey, timeStamp }) {
    // Shift turns a digit into another character, except where digits need it, as on AZERTY.
    const digit = code.match(/^Digit(\d)/)?.[1];
    const shifted = shiftKey && key !== digit;
    const valueOf = (text) => {
      const exact = this.symbols.indexOf(text);
      return 1 + (exact < 0 ? this.symbols.findIndex((s) => s.toLowerCase() === text) : exact);
    };
    let text = digit ?? key.toLowerCase();
    const last = this.#typed;
    if (last.text && timeStamp - last.at < SECOND_DIGIT && valueOf(last.text + text)) {
      if (last.changed) this.retract();
      text = last.text + text;
    }
    const value = valueOf(text);
    if (!value && text === "0") this.write(null);
    this.#typed = { text, at: timeStamp, changed: value > 0 && this.#enter(value, shifted) };
    return value > 0;
  }
}

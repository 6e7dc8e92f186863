// The nonogram grid with its clues, and the brushes. It reports strokes, and knows no rule.

import { button, choices, iconButton } from "./controls.js";
import { h, put, range } from "./dom.js";
import { Grid } from "./grid.js";
import { colourName, contrast, inkOn, swatch } from "./nonogram-colours.js";
import { BLANK, Strokes } from "./nonogram-strokes.js";
import { t } from "./words.js";

const SIDES = ["rows", "columns"];
const FAINT = 1.6; // the contrast with the background below which a painted cell is outlined

/** The room that a run's number takes in a row's clue, where one digit takes 1. */
const roomOf = (run) => 0.4 + 0.6 * `${run[0] ?? run}`.length;

export class NonogramBoard {
  #shape;
  #strokes;
  #lit = {};
  #clues = { rows: [], columns: [] };
  #bands = { rows: h("div", { class: "band across" }), columns: h("div", { class: "band down" }) };
  #length = h("output", { class: "length" });
  #brush = 1;
  #drawingTool = "pencil";
  #brushes = h("div", { class: "choices", role: "group", "aria-label": t("Brush") });
  #shapes = choices(
    t("Tool"),
    { pencil: t("Freehand"), line: t("Straight"), box: t("Rectangle"), flood: t("Flood") },
    (tool) => this.#shapes.choose(this.#drawingTool = tool),
  );
  #sheet = h("div", { class: "sheet" });
  #zoom = iconButton("zoom", t("Larger cells"), () => {
    this.#zoom.setAttribute("aria-pressed", this.element.classList.toggle("zoomed"));
  });
  element = h("div", { class: "nonogram paper" }, this.#sheet);
  tools = h("div", { class: "row brushes" }, this.#brushes, this.#shapes, this.#zoom);
  /** Gets the side and the index of a clue that is clicked. */
  onclue = () => {};

  /** `write` gets a finished stroke, as a list of [row, column, value]. */
  constructor(write) {
    this.write = write;
    this.#zoom.setAttribute("aria-pressed", false);
    this.#shapes.choose(this.#drawingTool);
  }

  /** The shape of a stroke. There is none while the clues are being edited. */
  get tool() {
    return { play: "locked", draw: this.#drawingTool }[this.mode];
  }

  get brush() {
    return this.#brush;
  }

  set brush(brush) {
    this.#brush = brush;
    for (const each of this.#brushes.children) {
      each.setAttribute("aria-pressed", Number(each.value) === brush);
    }
  }

  /** What rubbing out leaves. In a drawing no cell is unknown. */
  get rubbed() {
    return this.mode === "draw" ? BLANK : null;
  }

  /** `mode` is play, draw or clues. `givens` can't be painted over. */
  show({ palette, symbols, cells, givens, mode }) {
    const shape = JSON.stringify([cells.length, cells[0].length, palette, symbols, mode]);
    Object.assign(this, { palette, symbols, mode, givens: givens?.flat() ?? [] });
    if (shape !== this.#shape) this.#build(cells.length, cells[0].length);
    this.#shape = shape;
    this.values = [];
    cells.flat().forEach((value, index) => this.paint(index, this.givens[index] ?? value));
    this.#strokes.rebase();
  }

  showClues(puzzle) {
    for (const side of SIDES) {
      puzzle[side].forEach((clue, index) => {
        const line = this.#clues[side][index];
        if (line.dataset.clue === JSON.stringify(clue)) return;
        line.dataset.clue = JSON.stringify(clue);
        put(line, (clue.length ? clue : [0]).map((run) => this.#run(run)));
      });
      // While editing, the margins start wide and never shrink, so that the grid seldom moves.
      const across = puzzle[side === "rows" ? "columns" : "rows"].length;
      const before = Number(this.#sheet.style.getPropertyValue(`--${side}-runs`));
      const least = this.mode === "play" ? 1 : Math.max(before, Math.ceil(across / 3));
      const room = (clue) =>
        side === "rows" ? clue.reduce((sum, run) => sum + roomOf(run), 0) : clue.length;
      const most = Math.min(across + 10, Math.max(...puzzle[side].map(room)));
      this.#sheet.style.setProperty(`--${side}-runs`, Math.max(least, most));
    }
  }

  /** Takes what /progress gives, or nothing. */
  tick(progress) {
    for (const side of SIDES) {
      this.#clues[side].forEach((line, index) => {
        line.classList.toggle("broken", !!progress?.broken?.includes(`${side[0]}${index + 1}`));
        [...line.children].forEach((run, place) => {
          run.classList.toggle("done", !!progress?.[side]?.[index][place]);
        });
      });
    }
  }

  /** Highlights lines and their clues. `lines` may have an index for `rows` and for `columns`. */
  light(lines = {}) {
    this.#lit = lines;
    for (const side of SIDES) {
      this.#clues[side].forEach((clue, index) =>
        clue.classList.toggle("lit", index === lines[side])
      );
      this.#bands[side].hidden = !this.#clues[side][lines[side]];
      this.#bands[side].style.setProperty("--at", lines[side] ?? 0);
    }
  }

  /** Shows the size of a stroke at its tip. */
  measure(tip, size) {
    const [row, column] = this.grid.place(tip);
    this.#length.textContent = size;
    this.#length.style.setProperty("--row", row);
    this.#length.style.setProperty("--column", column);
    this.#lightCell(tip);
  }

  paint(index, value) {
    this.values[index] = value;
    const isGiven = (this.givens[index] ?? null) !== null;
    this.grid.patch(index, `${value} ${isGiven}`, (cell) => {
      const paint = value ? this.palette[value] : "";
      cell.classList.toggle("crossed", value === BLANK && (this.mode === "play" || isGiven));
      cell.classList.toggle("given", isGiven);
      cell.classList.toggle("faint", !!paint && contrast(paint, this.palette[BLANK]) < FAINT);
      cell.style.setProperty("--paint", paint);
      return this.nameOf(value);
    });
  }

  #lightCell(index) {
    const [rows, columns] = this.grid.place(index);
    if (this.tool) this.light({ rows, columns });
  }

  #run(run) {
    const room = { "--room": roomOf(run) };
    if (!Array.isArray(run)) return h("b", room, `${run} `);
    const [length, colour] = run;
    const [title, paint] = [this.nameOf(colour), this.palette[colour]];
    return h(
      "b",
      { class: "painted", title, "--paint": paint, "--on-paint": inkOn(paint), ...room },
      h("span", {}, `${length}`),
      h("i", { class: "unseen" }, ` ${title}, `),
    );
  }

  nameOf(value) {
    if (value === null) return t("unknown");
    return value === BLANK ? t("blank") : colourName(this, value);
  }

  #build(height, width) {
    const grid = this.grid = new Grid(height, width, t("Nonogram"));
    const margin = (side, count) =>
      this.#clues[side] = range(count).map((i) =>
        h("div", { id: `${side}${i}`, onclick: () => this.onclue(side, i) })
      );
    const numbers = (side, count) =>
      h(
        "div",
        { class: `numbers ${side}`, "aria-hidden": true },
        range(Math.floor(count / 5), 1).map((n) => h("i", {}, `${5 * n}`)),
      );
    const ground = this.palette[BLANK];
    const look = { rows: height, columns: width, backdrop: ground, cross: inkOn(ground) };
    this.#sheet.style.cssText = "";
    for (const [name, value] of Object.entries(look)) {
      this.#sheet.style.setProperty(`--${name}`, value);
    }
    this.#length.textContent = "";
    put(
      this.#sheet,
      h("div", { class: "corner" }),
      h("div", { class: "clues above" }, margin("columns", width)),
      h("div", { class: "clues beside" }, margin("rows", height)),
      grid.element,
      h("div", { class: "overlay" }, Object.values(this.#bands), this.#length),
      numbers("right", height),
      numbers("below", width),
    );
    grid.cells.forEach((cell, index) => {
      const [r, c] = grid.place(index);
      cell.setAttribute("aria-describedby", `rows${r} columns${c}`);
    });
    grid.element.setAttribute("aria-readonly", !this.tool);
    this.#strokes = new Strokes(this);
    this.#followCursor(grid);
    this.#buildBrushes();
  }

  #followCursor({ element, cells }) {
    const follow = () => this.#length.textContent || this.#lightCell(this.grid.cursor);
    const leave = () => this.tool && this.light();
    this.light(this.tool ? {} : this.#lit);
    element.addEventListener("pointerover", ({ target }) => {
      if (target !== element) this.#lightCell(cells.indexOf(target));
    });
    // A finger leaves as it lifts, and its last cell is still of interest.
    element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || leave());
    element.addEventListener("keydown", follow);
    element.addEventListener("focus", follow);
    element.addEventListener("blur", leave);
  }

  #buildBrushes() {
    const colours = range(this.palette.length - 1, 1);
    const brush = (value, label) => {
      const made = button(label, () => this.brush = value, { value, "aria-label": label });
      made.prepend(swatch(this.palette[value], value || this.mode === "draw" ? "" : "crossed"));
      if (value && colours.length > 1) made.lastChild.textContent = this.symbols[value];
      return made;
    };
    const label = (n) => colours.length > 1 ? this.nameOf(n) : t("Fill");
    put(this.#brushes, colours.map((n) => brush(n, label(n))), brush(BLANK, t("Blank")));
    this.#brushes.hidden = !this.tool;
    this.#shapes.hidden = this.mode !== "draw";
    this.brush = colours.includes(this.brush) ? this.brush : 1;
  }
}

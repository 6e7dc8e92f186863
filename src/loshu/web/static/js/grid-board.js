// The grid of a Sudoku or a Latin square, and its selection. It knows no rule: a `pen` takes the
// keys and the gestures.

import { Lane } from "./api.js";
import { button, iconButton } from "./controls.js";
import { drawCell } from "./cell.js";
import { h, paragraphs, put, range } from "./dom.js";
import { Grid, lines } from "./grid.js";
import { showMarkings } from "./markings.js";
import { t } from "./words.js";

const PLAIN_PADDING = [0.05, 0.05, 0.05, 0.05];

export class GridBoard {
  #symbols;
  #rules;
  #padding = PLAIN_PADDING;
  #hasChosen = false; // until the first click or key, the selection is only where the focus came in
  #lane = new Lane();
  #frame = h("div", { class: "board numbered" });
  #window = h("div", { class: "window" }, this.#frame);
  #isSettled = false; // the selection is a whole rule's, so the next pick starts another
  #drawn; // what /frame gave
  #leastMargin = 0;
  /** Cells by index, in the order in which they were chosen. A line may come to one twice. */
  path = [];
  selection = new Set();
  /**
   * It has `press(event)` and `selected()`. It may have `lift(event)` for the end of a drag,
   * `followsLine` if a drag is a path, and `gathers` if each drag adds to the last.
   */
  pen;
  onframe = () => {};
  onselect = () => {};
  element = h("div", { class: "grid-board" }, this.#window, this.#lane.element);
  /** The rules in words. */
  notes = h("div", { class: "notes" });
  several = button(t("Select several"), () => this.#toggle(this.several), {
    "aria-pressed": false,
  });
  zoom = iconButton("zoom", t("Larger cells"), () => {
    this.#window.classList.toggle("zoomed", this.#toggle(this.zoom));
    this.grid.cells[this.grid.cursor].scrollIntoView({ block: "nearest", inline: "center" });
  });

  constructor(family, label) {
    Object.assign(this, { family, label });
    this.zoom.setAttribute("aria-pressed", false);
    // How many marks a cell has room for depends on its size.
    new ResizeObserver(() => this.grid && this.showCells(this.cells)).observe(this.#frame);
  }

  get places() {
    return [...this.selection].map((index) => this.grid.place(index));
  }

  /** `cells` has a `given`, a `value`, `centre` and `corner` marks and `colours` for each. */
  show({ puzzle, symbols, rules }, cells) {
    if (JSON.stringify(symbols) !== this.#symbols) this.#build(symbols);
    if (JSON.stringify(rules) !== this.#rules) this.#askForFrame({ puzzle, symbols, rules });
    this.showCells(cells);
  }

  showCells(cells) {
    this.cells = cells;
    this.#draw();
    this.#showAlike();
  }

  select(cells, isSettled = false) {
    [this.path, this.selection, this.#isSettled] = [cells, new Set(cells), isSettled];
    this.grid.mark("selected", this.selection);
    this.#showAlike();
    this.pen.selected();
    this.onselect();
  }

  #draw() {
    const room = { pixels: this.#frame.clientWidth / this.grid.width, padding: this.#padding };
    this.cells.forEach((cell, index) => {
      const hasMarks = !cell.value && cell.centre.length + cell.corner.length > 0;
      const look = JSON.stringify([cell, hasMarks && room]);
      this.grid.patch(index, look, (element) => drawCell(element, cell, this.symbols, room));
    });
  }

  /** Marks the symbol that the selection holds, wherever else it stands. */
  #showAlike() {
    const [value, ...others] = [...this.selection].map((index) => this.cells[index].value);
    const isOne = value && others.every((other) => other === value);
    const alike = range(isOne ? this.cells.length : 0).filter((i) => this.cells[i].value === value);
    this.grid.mark("alike", alike);
    for (const mark of this.#frame.querySelectorAll("[data-value]")) {
      mark.classList.toggle("alike", Boolean(isOne) && Number(mark.dataset.value) === value);
    }
  }

  /** Keeps so many cells free around the grid, so that it stays put when a clue goes there. */
  keepMargin(cells) {
    if (cells === this.#leastMargin) return;
    this.#leastMargin = cells;
    if (this.#drawn) this.#showFrame();
  }

  #showFrame() {
    const own = this.#drawn.markings;
    const margins = range(4).map((side) => Math.max(own?.margins[side] ?? 0, this.#leastMargin));
    const markings = (own || this.#leastMargin) && { padding: PLAIN_PADDING, ...own, margins };
    this.#frame.querySelector(".lines")?.remove();
    this.#frame.append(lines(this.grid.width, this.#drawn.paths, margins));
    showMarkings(this.#frame, markings);
  }

  /** Magnifies the grid if some cell has no room for its marks. */
  makeRoom() {
    const isCut = this.#frame.querySelector("[data-value='0']");
    if (isCut && !this.zoom.hidden && !this.#isDown(this.zoom)) this.zoom.click();
  }

  #askForFrame(puzzle) {
    this.#rules = JSON.stringify(puzzle.rules);
    this.#lane.run(async (ask) => {
      const frame = this.#drawn = await ask(`${this.family}/frame`, { puzzle });
      this.#showFrame();
      this.#padding = frame.markings?.padding ?? PLAIN_PADDING;
      this.grid.mark("tinted", frame.shaded);
      this.showCells(this.cells);
      put(this.notes, paragraphs(frame.notes));
      this.onframe(frame, puzzle.rules);
    });
  }

  #build(symbols) {
    const size = symbols.length;
    const grid = this.grid = new Grid(size, size, this.label);
    Object.assign(this, { symbols, path: [], selection: new Set() });
    this.#drawn = null;
    [this.#symbols, this.#rules, this.#hasChosen] = [JSON.stringify(symbols), null, false];
    grid.element.setAttribute("aria-multiselectable", true);
    grid.element.addEventListener("keydown", (event) => this.#press(event));
    grid.element.addEventListener("focus", () => this.#hasChosen || this.select([grid.cursor]));
    grid.element.addEventListener("dblclick", () => this.pen.lift || this.#selectAlike());
    let adds;
    grid.onDrag({
      start: (event) => {
        adds = event.ctrlKey || event.metaKey || event.shiftKey || this.#isDown(this.several);
        if ((adds || this.pen.gathers) && this.#hasChosen) this.#toggleCursor();
        else this.select([grid.cursor]);
        this.#hasChosen = true;
      },
      enter: () => this.#extend(),
      end: (event) => adds || this.pen.lift?.(event),
      pan: (across, down) => this.#window.scrollBy(across, down),
      keepsToMiddles: () => this.pen.followsLine,
    });
    this.#frame.style.setProperty("--size", size);
    this.#frame.style.setProperty("--across", Math.ceil(Math.sqrt(size)));
    this.#frame.style.setProperty("--letters", Math.max(...symbols.map((s) => s.length)));
    put(this.#frame, grid.element);
    showMarkings(this.#frame, null);
    put(this.notes);
    this.zoom.hidden = size < 9;
    if (this.#isDown(this.zoom)) this.#window.classList.toggle("zoomed", this.#toggle(this.zoom));
  }

  #isDown(toggle) {
    return toggle.getAttribute("aria-pressed") === "true";
  }

  #toggle(toggle) {
    toggle.setAttribute("aria-pressed", !this.#isDown(toggle));
    return this.#isDown(toggle);
  }

  #toggleCursor() {
    const cells = new Set(this.#isSettled && this.#isDown(this.several) ? [] : this.selection);
    if (!cells.delete(this.grid.cursor)) cells.add(this.grid.cursor);
    this.select([...cells]);
  }

  /** Going back along a path shortens it. */
  #extend() {
    const { path, grid: { cursor }, pen: { followsLine } } = this;
    if (followsLine && path.at(-2) === cursor) this.select(path.slice(0, -1));
    else if (followsLine ? path.at(-1) !== cursor : !path.includes(cursor)) {
      this.select([...path, cursor]);
    }
  }

  #selectAlike() {
    const { value } = this.cells[this.grid.cursor];
    if (value) this.select(range(this.cells.length).filter((i) => this.cells[i].value === value));
  }

  #press(event) {
    const { grid } = this;
    const isCommand = event.ctrlKey || event.metaKey;
    const isPicking = this.#isDown(this.several);
    this.#hasChosen = true;
    if (!this.selection.size && event.shiftKey && event.key.startsWith("Arrow")) {
      this.select([grid.cursor]);
    }
    if (grid.steer(event)) {
      if (event.shiftKey || isCommand) this.#extend();
      else if (!isPicking && !this.pen.gathers) this.select([grid.cursor]);
      return;
    }
    if (isCommand && event.key === "a") this.select(range(grid.cells.length));
    else if (event.key === "Escape") this.select(this.pen.gathers ? [] : [grid.cursor]);
    else if (event.key === " " && (isPicking || this.pen.gathers)) this.#toggleCursor();
    else if (event.altKey) return;
    else if (!this.pen.press(event)) {
      if (isCommand || event.key.toLowerCase() !== "m") return;
      this.#toggle(this.several);
    }
    event.preventDefault();
  }
}

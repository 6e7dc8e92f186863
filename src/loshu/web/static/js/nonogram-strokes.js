// Strokes on a nonogram, by pointer and by keyboard. Cells count row by row.

import { range } from "./dom.js";

export const BLANK = 0;

function between({ width }, [row, column], [toRow, toColumn]) {
  const steps = Math.max(Math.abs(toRow - row), Math.abs(toColumn - column));
  const along = (from, to, step) => from + Math.round((to - from) * step / (steps || 1));
  return range(steps + 1).map((n) => along(row, toRow, n) * width + along(column, toColumn, n));
}

/** The cells of a stroke whose cursor has taken a `path`, by its tool. The last is its tip. */
const SHAPES = {
  /** Along the row or the column of its first cell, whichever the cursor has gone further in. */
  locked(grid, path) {
    const [row, column] = grid.place(path[0]);
    const lean = ([r, c]) => Math.abs(c - column) - Math.abs(r - row);
    const places = path.map((index) => grid.place(index));
    const isAcross = places.map(lean).findLast(Boolean) > 0;
    const [toRow, toColumn] = places.at(-1);
    return between(grid, [row, column], isAcross ? [row, toColumn] : [toRow, column]);
  },
  pencil: (_grid, path) => path,
  line: (grid, path) => between(grid, grid.place(path[0]), grid.place(path.at(-1))),
  box(grid, path) {
    const [[row, column], [toRow, toColumn]] = [path[0], path.at(-1)].map((i) => grid.place(i));
    return between(grid, [row, column], [toRow, column])
      .map((index) => grid.place(index)[0])
      .flatMap((r) => between(grid, [r, column], [r, toColumn]));
  },
  flood({ width }, [first], values) {
    const found = new Set([first]);
    for (const index of found) {
      const beside = [index % width ? index - 1 : -1, (index + 1) % width ? index + 1 : -1];
      for (const next of [index - width, index + width, ...beside]) {
        if (values[next] === values[first]) found.add(next);
      }
    }
    return [...found];
  },
};

/** Shows a stroke on the board as it is made, and hands it to the board's `write` at its end. */
export class Strokes {
  #stroke = null;

  constructor(board) {
    const { grid } = Object.assign(this, { board, grid: board.grid });
    grid.onDrag({
      start: (event) => this.#start(event.button === 2 || event.shiftKey ? BLANK : board.brush),
      enter: () => this.#extend(),
      end: () => this.#end(),
      cancel: () => this.#cancel(),
      pan: (across, down) => board.element.scrollBy(across, down),
    });
    grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
    grid.element.addEventListener("keydown", (event) => this.#press(event));
    grid.element.addEventListener("blur", () => this.#cancel());
  }

  /** The board has new cells, so a stroke that is under way goes on over those. */
  rebase() {
    if (!this.#stroke) return;
    this.#stroke.before = [...this.board.values];
    this.#show();
  }

  #press(event) {
    const { board, grid } = this;
    const held = board.values[grid.cursor];
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) return;
    const isBrush = key === " " || key === "enter";
    if (grid.steer(event)) {
      if (this.#stroke) return this.#extend();
      if (!event.shiftKey) return;
      this.#start(held, "pencil", false);
    } else if (this.#stroke) {
      if (key === "escape") this.#cancel();
      else if (!isBrush) return;
    } else if (isBrush) {
      this.#start(board.brush);
      // These have two ends, so the key is pressed again at the other.
      if (["line", "box"].includes(board.tool)) return event.preventDefault();
    } else if (key === "x") this.#start(BLANK, "pencil");
    else if (key === "backspace" || key === "delete") this.#start(board.rubbed, "pencil", false);
    else if (/^\d$/.test(key) && key < board.palette.length) {
      this.#start(board.brush = Number(key), "pencil");
    } else return;
    event.preventDefault();
    this.#end();
  }

  /** With `toggles`, a stroke that starts on its own colour rubs out. */
  #start(brush, tool = this.board.tool, toggles = ["locked", "pencil"].includes(tool)) {
    const { board, grid } = this;
    this.#cancel();
    if (!board.tool) return;
    const ink = toggles && board.values[grid.cursor] === brush ? board.rubbed : brush;
    this.#stroke = { ink, tool, path: [], before: [...board.values], painted: [] };
    this.#extend();
  }

  #extend() {
    this.#stroke?.path.push(this.grid.cursor);
    if (this.#stroke) this.#show();
  }

  #show() {
    const { board, grid } = this;
    const stroke = this.#stroke;
    const { ink, tool, path, before } = stroke;
    const cells = SHAPES[tool](grid, path, before);
    // A player's drag passes over what is decided, except for cells that are like its first.
    const isOpen = (index) =>
      (board.givens[index] ?? null) === null &&
      (tool !== "locked" || before[index] === null || before[index] === before[path[0]]);
    for (const index of stroke.painted) board.paint(index, before[index]);
    stroke.painted = [...new Set(cells)].filter(isOpen);
    for (const index of stroke.painted) board.paint(index, ink);
    stroke.tip = tool === "flood" ? grid.cursor : cells.at(-1);
    board.measure(stroke.tip, tool === "flood" ? "" : this.#size(cells));
  }

  /** A straight stroke's length, and that of the run that it joins; or a box's sides. */
  #size(cells) {
    const { grid, board: { values } } = this;
    const { tool, ink } = this.#stroke;
    const places = cells.map((index) => grid.place(index));
    const [height, width] = [0, 1].map((axis) => new Set(places.map((at) => at[axis])).size);
    const length = Math.max(height, width);
    if (length === 1) return "";
    if (height > 1 && width > 1) return { box: `${width}×${height}`, line: length }[tool] ?? "";
    const [row, column] = places[0];
    const line = height === 1
      ? values.slice(row * grid.width, (row + 1) * grid.width)
      : range(grid.height).map((r) => values[r * grid.width + column]);
    const at = height === 1 ? column : row;
    const last = [...line, undefined].findIndex((value, i) => i > at && value !== ink);
    const run = last - line.findLastIndex((value, i) => i < at && value !== ink) - 1;
    return ink && run > length ? `${length} (${run})` : length;
  }

  #cancel() {
    for (const index of this.#stroke?.painted ?? []) {
      this.board.paint(index, this.#stroke.before[index]);
    }
    this.#stroke = null;
    this.board.measure(this.grid.cursor, "");
  }

  #end() {
    if (!this.#stroke) return;
    const { painted, ink, tip } = this.#stroke;
    this.#stroke = null;
    this.grid.moveTo(tip);
    this.board.measure(tip, "");
    this.board.write(painted.map((index) => [...this.grid.place(index), ink]));
  }
}

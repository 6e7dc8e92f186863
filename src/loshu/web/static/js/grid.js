// A grid of cells with a cursor, for pointer, keyboard and screen reader. Cells count row by row.

import { h, range, svg } from "./dom.js";
import { cellWords } from "./words.js";

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const idle = () => {};
const within = (value, size) => Math.max(0, Math.min(size - 1, value));

export class Grid {
  #looks = [];
  #marks = {};
  cursor = 0;

  constructor(height, width, label) {
    Object.assign(this, { height, width });
    this.cells = range(height * width).map((i) => h("div", { role: "gridcell", id: `cell${i}` }));
    const rows = range(height).map((r) =>
      h("div", { role: "row" }, this.cells.slice(r * width, (r + 1) * width))
    );
    const sizes = { "--rows": height, "--columns": width };
    this.element = h("div", { role: "grid", tabindex: 0, "aria-label": label, ...sizes }, rows);
    this.moveTo(0);
  }

  place(index) {
    return [Math.floor(index / this.width), index % this.width];
  }

  /** From a name such as r3c5. */
  indexOf(name) {
    const [row, column] = name.match(/\d+/g);
    return (row - 1) * this.width + (column - 1);
  }

  /** Redraws a cell only if its `look` has changed. `draw` gives words for what it holds. */
  patch(index, look, draw) {
    if (this.#looks[index] === look) return;
    this.#looks[index] = look;
    const cell = this.cells[index];
    cell.setAttribute("aria-label", `${cellWords(...this.place(index))}: ${draw(cell)}`);
  }

  /** Gives a class to just these cells, which are indices or names. */
  mark(name, cells = []) {
    const now = new Set([...cells].map((c) => typeof c === "string" ? this.indexOf(c) : c));
    const set = (index, on) => {
      const cell = this.cells[index];
      cell?.classList.toggle(name, on);
      if (name in STATES) cell?.setAttribute(STATES[name], on);
    };
    for (const index of this.#marks[name] ?? []) if (!now.has(index)) set(index, false);
    for (const index of now) if (!this.#marks[name]?.has(index)) set(index, true);
    this.#marks[name] = now;
  }

  moveTo(index) {
    this.cursor = index;
    this.mark("cursor", [index]);
    this.element.setAttribute("aria-activedescendant", this.cells[index].id);
  }

  /** Follows an arrow key. The result says whether the event was one. */
  steer(event) {
    const step = ARROWS[event.key];
    if (!step || event.altKey) return false;
    event.preventDefault();
    const [row, column] = this.place(this.cursor);
    this.moveTo(this.#at(row + step[0], column + step[1]));
    this.cells[this.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  #at(row, column) {
    return within(row, this.height) * this.width + within(column, this.width);
  }

  /** The cell that is so many rows and columns from the cursor, or null off the grid. */
  beside([down, across]) {
    const [row, column] = this.place(this.cursor);
    const index = this.#at(row + down, column + across);
    return index === this.cursor + down * this.width + across ? index : null;
  }

  #point({ clientX, clientY }) {
    const { top, left, height, width } = this.element.getBoundingClientRect();
    return [(clientY - top) / height * this.height, (clientX - left) / width * this.width];
  }

  /** How far down and across a pointer is from the middle of its cell, in cells. */
  offsetOf(event) {
    return this.#point(event).map((value) => value - Math.floor(value) - 0.5);
  }

  /**
   * `start(event)` and `enter()` find the cursor on each cell of a drag, with none skipped.
   * A second finger cancels the drag, and the two then pan. While `keepsToMiddles()`, a drag passes
   * over the cells' corners, so that it can go diagonally.
   */
  onDrag({ start, enter, end = idle, cancel = idle, pan = idle, keepsToMiddles = idle }) {
    const { element } = this;
    const under = (event) => this.#at(...this.#point(event).map(Math.floor));
    const fingers = new Map();
    let pointer = null;
    element.addEventListener("pointerdown", (event) => {
      fingers.set(event.pointerId, event);
      element.setPointerCapture(event.pointerId);
      if (fingers.size > 1) {
        if (pointer !== null) cancel();
        pointer = null;
        return;
      }
      pointer = event.pointerId;
      element.focus({ preventScroll: true });
      this.moveTo(under(event));
      start(event);
    });
    element.addEventListener("pointermove", (event) => {
      const last = fingers.get(event.pointerId);
      if (last && fingers.size > 1) {
        pan((last.clientX - event.clientX) / 2, (last.clientY - event.clientY) / 2);
      }
      if (last) fingers.set(event.pointerId, event);
      if (event.pointerId !== pointer) return;
      if (keepsToMiddles() && Math.hypot(...this.offsetOf(event)) > 0.44) return;
      const [from, to] = [this.cursor, under(event)].map((index) => this.place(index));
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      for (const step of range(steps, 1)) {
        const along = (axis) => Math.round(from[axis] + (to[axis] - from[axis]) * step / steps);
        this.moveTo(this.#at(along(0), along(1)));
        enter();
      }
    });
    for (const type of ["pointerup", "pointercancel"]) {
      element.addEventListener(type, (event) => {
        fingers.delete(event.pointerId);
        if (event.pointerId !== pointer) return;
        pointer = null;
        end(event);
      });
    }
  }
}

const STATES = { selected: "aria-selected", clash: "aria-invalid" };

/** The lines that /frame describes, to lie over a grid. */
export function lines(size, paths, [left, top]) {
  const drawn = ["guide", "thin", "medium", "heavy"].filter((weight) => paths[weight])
    .map((weight) => svg("path", { class: weight, d: paths[weight] }));
  // Sentences name a cell by its row and column.
  const small = Math.min(0.38, size / 42);
  const numbers = range(size).flatMap((n) =>
    [[n + 0.5, -top - 0.75 * small], [-left - 0.9 * small, n + 0.5]].map(([x, y]) =>
      svg("text", { x, y, "font-size": small }, `${n + 1}`)
    )
  );
  const frame = { class: "lines", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true };
  return svg("svg", frame, drawn, numbers);
}

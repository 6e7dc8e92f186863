// Arrow keys among the buttons of a board, each of which has `data-row` and `data-column`.

import { ARROWS } from "./grid.js";

/** One control of the board is a tab stop, and the arrow keys lead to the others. */
export class Roving {
  #place = [0, 0];

  constructor(element) {
    this.element = element;
    element.addEventListener("focusin", ({ target }) => target.dataset.row && this.#stopAt(target));
    element.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step || !event.target.dataset.row || event.altKey) return;
      event.preventDefault();
      this.#nearest(([down, across]) => down * step[0] + across * step[1] > 0, step)?.focus();
    });
  }

  /** After the board was drawn anew. */
  restore(takesFocus) {
    const control = this.#nearest(() => true, [0, 1]);
    if (control) this.#stopAt(control);
    if (takesFocus) (control ?? this.element).focus({ preventScroll: true });
  }

  #controls() {
    return [...this.element.querySelectorAll("[data-row]:enabled")];
  }

  #stopAt(control) {
    this.#place = placeOf(control);
    for (const each of this.#controls()) each.tabIndex = each === control ? 0 : -1;
  }

  /** A step along the way counts for more than one aside, so that no line is skipped. */
  #nearest(allows, [isVertical]) {
    const offset = (control) => placeOf(control).map((value, axis) => value - this.#place[axis]);
    const cost = (control) => {
      const [down, across] = offset(control).map(Math.abs);
      return isVertical ? 1000 * down + across : 1000 * Math.min(down, 1) + down / 100 + across;
    };
    return this.#controls().filter((c) => allows(offset(c))).sort((a, b) => cost(a) - cost(b))[0];
  }
}

const placeOf = ({ dataset }) => [Number(dataset.row), Number(dataset.column)];

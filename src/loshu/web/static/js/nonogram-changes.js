// The single changes to a drawing that would help line logic most: marked, and offered as buttons.

import { Lane } from "./api.js";
import { button, card, row } from "./controls.js";
import { h, put } from "./dom.js";
import { swatch } from "./nonogram-colours.js";
import { t } from "./words.js";

const MOST_MARKED = 12;
const MOST_OFFERED = 4;

export class Changes {
  #lane = new Lane();
  #offers = row();

  constructor(board) {
    this.board = board;
    const words = t("Painting any one of the framed cells anew leaves fewer cells open.");
    this.card = card(t("Changes that help"), h("p", { class: "quiet" }, words), this.#offers);
    this.clear();
  }

  clear() {
    this.#lane.stop();
    this.card.hidden = true;
    this.board.grid?.mark("helps");
  }

  start(puzzle) {
    this.#lane.run(async (ask) => {
      const { changes } = await ask("nonogram/changes", { puzzle });
      this.card.hidden = !changes.length;
      this.board.grid.mark("helps", changes.slice(0, MOST_MARKED).map(({ cell }) => cell));
      put(this.#offers, changes.slice(0, MOST_OFFERED).map((change) => this.#offer(change)));
    });
  }

  #offer({ cell, colour, stalled }) {
    const { board, board: { grid } } = this;
    const index = grid.indexOf(cell);
    const words = { cell, colour: board.nameOf(colour), n: stalled };
    const point = () => board.measure(index, "");
    const made = button(t("{cell} {colour}: {n} left open", words), () => {
      grid.moveTo(index);
      grid.element.focus({ preventScroll: true });
      board.write([[...grid.place(index), colour]]);
    }, { onpointerenter: point, onfocus: point });
    made.prepend(swatch(board.palette[colour]));
    return made;
  }
}

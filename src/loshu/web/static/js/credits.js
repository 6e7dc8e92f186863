// A puzzle's title, author and credit.

import { card, field, input, row } from "./controls.js";
import { about, t } from "./words.js";

/** What the licence of one of Loshu's own pictures asks for. Other puzzles have none. */
export const creditOf = (record) =>
  Object.entries(about.picture_credits).find(([notice]) => notice === record.copyright)?.[1];

/** Such a picture's title would give it away, until it is solved or revealed. */
export const isSecret = ({ record, isRevealed }) => !isRevealed && Boolean(creditOf(record));

/** The title that may be shown, of a `Work` or of an item on the shelf. */
export const titleOf = (item) => isSecret(item) ? undefined : item.record.title;

/** The fields of a puzzle that is being made. */
export class Credits {
  constructor(work) {
    this.work = work;
    this.inputs = ["title", "author"].map((name) => {
      // At each key, since the keypad and the grid take a click before the field is left.
      const oninput = ({ target }) =>
        work.edit((record) => record[name] = target.value.trim() || undefined, name);
      return input(name, { oninput, maxlength: 200 });
    });
    const [title, author] = this.inputs;
    this.card = card(t("Credits"), row(field(t("Title"), title), field(t("Author"), author)));
  }

  show() {
    for (const each of this.inputs) {
      const text = this.work.record[each.name] ?? "";
      if (each.value.trim() !== text) each.value = text;
    }
  }
}

// The title and the author of a puzzle that is being made.

import { card, field, input, row } from "./controls.js";
import { t } from "./words.js";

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

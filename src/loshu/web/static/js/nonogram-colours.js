// A nonogram's colours: their names, what can be read on them, and the card that edits them.

import { Lane } from "./api.js";
import { button, card, iconButton, row } from "./controls.js";
import { h, put } from "./dom.js";
import { t } from "./words.js";

/** The relative luminance of #rrggbb, as WCAG defines it. */
function luminance(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((hex) => parseInt(hex, 16) / 255)
    .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(...two) {
  const lights = two.map((colour) => luminance(colour) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

/** Black or white. On any ground, one of them has a contrast of over 4.5. */
export const inkOn = (ground) =>
  contrast(ground, "#000000") > contrast(ground, "#ffffff") ? "#000000" : "#ffffff";

export const colourName = ({ palette, symbols }, value) =>
  palette.length > 2 ? t("colour {n}", { n: symbols[value] }) : t("filled");

export const swatch = (paint, look = "") =>
  h("i", { class: `swatch ${look}`, "--paint": paint, "--cross": inkOn(paint) });

export class Colours {
  #lane = new Lane();
  #list = h("ul", { class: "palette" });
  #symbols;

  /** `settled(ask)` gives the record, with every edit worked into its clues. */
  constructor(work, settled) {
    Object.assign(this, { work, settled });
    this.add = button(t("Add a colour"), () => this.#change({ add: 1 }), { icon: "new" });
    this.card = card(t("Colours"), this.#list, row(this.add), this.#lane.element);
  }

  clear() {
    this.#lane.stop();
  }

  show() {
    const { palette, symbols } = this.work.record;
    if (this.#symbols !== symbols.join("")) {
      put(this.#list, symbols.map((_, value) => this.#item(value)));
    }
    this.#symbols = symbols.join("");
    this.#list.querySelectorAll("input").forEach((each, value) => each.value = palette[value]);
  }

  #item(value) {
    const { work } = this;
    const isOneOfMany = value > 0 && work.record.palette.length > 2;
    const name = value ? colourName(work.record, value) : t("background");
    const oninput = ({ target }) =>
      work.edit((record) => record.palette[value] = target.value, `colour ${value}`);
    const remove = () => this.#change({ remove: value });
    return h(
      "li",
      {},
      h(
        "label",
        {},
        h("input", { type: "color", "aria-label": t("Shade ({name})", { name }), oninput }),
        isOneOfMany ? h("b", {}, work.record.symbols[value]) : name,
      ),
      isOneOfMany && iconButton("close", t("Delete {name}", { name }), remove),
    );
  }

  #change(change) {
    this.#lane.run(async (ask) => {
      const { typed, ...puzzle } = await this.settled(ask);
      const made = await ask("nonogram/colours", { puzzle, ...change });
      this.add.focus({ preventScroll: true }); // the list is about to be made anew
      this.work.replace({ ...made.puzzle, typed });
    });
  }
}

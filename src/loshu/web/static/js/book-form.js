// Where each field of a book or a worksheet stands in the form, and how it edits the record.

import { controlFor } from "./book-fields.js";
import { button, card, field, iconButton, select } from "./controls.js";
import { h, put } from "./dom.js";
import { about, t } from "./words.js";

/** A field that no list here names is folded away, under "More options". */
const FIRST = {
  book: ["title", "subtitle", "author", "trim", "per_page", "large_print"],
  worksheet: ["title", "subtitle", "trim", "per_page", "versions", "large_print"],
  cover: ["cover_colour", "paper", "cover_art", "blurb"],
  section: ["files", "pictures", "pages", "game", "variant", "size", "grade", "count", "name"],
};
const FIRST_OF_KIND = { nonogram: ["theme"], pictures: ["colours"], game: ["outcome"] };
const NOT_ON_SHEETS = ["name", "per_page"]; // of a section, as a worksheet has no chapters
const TALL = ["switch", "grid", "prose", "file", "files", "table"]; // kinds of field, which go last
const OWN = ["files", "pictures", "pages"];
const USUAL = {
  sudoku: { size: 9, grade: "easy" },
  nonogram: { size: 15, grade: "easy" },
  latin: { size: 6 },
  magic: { size: 4 },
  game: { game: "nim" },
};

const kindOf = (section) => OWN.find((key) => key in section) ?? section.family;

export function newSection(view, kind, more) {
  const isSheet = view === "worksheet";
  if (!OWN.includes(kind)) {
    return { family: kind, count: isSheet ? 6 : 12, ...USUAL[kind], ...more };
  }
  return { [kind]: [], ...isSheet && { keep_order: true }, ...more };
}

export class Form {
  element = h("form", { novalidate: true, onsubmit: (event) => event.preventDefault() });
  #work;
  #fields;
  #folds = new Map(); // by id: each one's element, and the slots in it
  #isCurrent = false; // the controls already show the edit that is being made

  /** `fields` is what /api/book/form gives. */
  constructor(work, fields) {
    [this.#work, this.#fields] = [work, fields];
    for (const choice of fields[work.view].find(({ name }) => name === "language").choices) {
      const code = choice[0].replace("_", "-");
      if (code) choice[1] = new Intl.DisplayNames(about.lang, { type: "language" }).of(code);
    }
  }

  show() {
    if (!this.#isCurrent) {
      const focused = document.activeElement.id;
      put(this.element, this.#cards());
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }
    // Nothing that shapes the book is out of sight without a sign.
    for (const { details, words, slots } of this.#folds.values()) {
      const count = slots.filter((slot) => [slot.get() ?? []].flat().length).length;
      details.firstChild.textContent = count ? `${words} (${count})` : words;
    }
  }

  #cards() {
    const { view, record } = this.#work;
    const earlier = this.#folds;
    this.#folds = new Map();
    const all = this.#fields[view];
    const isOfCover = ({ name }) => FIRST.cover.includes(name) || name.startsWith("cover_");
    const add = button(t("Add a section"), () => {
      this.#work.edit(({ sections }) => sections.push(newSection(view, "sudoku")));
      document.getElementById(`sections.${record.sections.length}`).focus();
    }, { icon: "new", id: "sections", name: "sections", "data-label": t("Sections") });
    const hasFiles = JSON.stringify(record).includes('"id":');
    const note = t("Your files stay in this browser. A link to this form has only their names.");
    const cards = [
      card(
        view === "book" ? t("Book") : t("Worksheet"),
        this.#group(view, all.filter((spec) => !isOfCover(spec)), FIRST[view]),
      ),
      card(t("Sections"), record.sections.map((each, at) => this.#section(each, at)), add),
      view === "book" &&
      card(t("The cover"), this.#group("cover", all.filter(isOfCover), FIRST.cover)),
      hasFiles && h("p", { class: "quiet" }, note),
    ];
    for (const [id, { details }] of this.#folds) details.open = earlier.get(id)?.details.open;
    return cards;
  }

  #section(section, index) {
    const work = this.#work;
    const [id, kind, isSheet] = [`sections.${index}`, kindOf(section), work.view === "worksheet"];
    const kinds = Object.entries(this.#fields.sections)
      .filter(([name]) => !(isSheet && name === "pages"))
      .map(([name, { label }]) => [name, label]);
    const menu = Object.assign(select(null, Object.fromEntries(kinds)), { id, value: kind });
    menu.addEventListener("input", () => {
      work.edit(({ sections }) => {
        const { name, count } = sections[index];
        const staysNew = ![kind, menu.value].some((each) => OWN.includes(each));
        const kept = { ...name && { name }, ...staysNew && count && { count } };
        sections[index] = newSection(work.view, menu.value, kept);
      });
    });
    const move = (by, words) => {
      const to = index + by;
      const control = iconButton(by < 0 ? "back" : "next", words, () => {
        if (!work.record.sections[to]) return;
        work.edit(({ sections }) => sections.splice(to, 0, ...sections.splice(index, 1)));
        document.getElementById(`sections.${to}.${by}`).focus();
      });
      control.setAttribute("aria-disabled", !work.record.sections[to]);
      control.classList.add("upright");
      return Object.assign(control, { id: `${id}.${by}` });
    };
    const remove = iconButton("delete", t("Remove this section"), () => {
      work.edit(({ sections }) => sections.splice(index, 1));
      document.getElementById("sections").focus();
    });
    const specs = (this.#fields.sections[kind]?.fields ?? [])
      .filter(({ name }) => !(isSheet && NOT_ON_SHEETS.includes(name)));
    const first = kind === "files"
      ? ["files", "family", "name"]
      : FIRST.section.toSpliced(-2, 0, ...FIRST_OF_KIND[kind] ?? []);
    const label = t("Section {n}", { n: index + 1 });
    return h(
      "div",
      { class: "section", role: "group", "aria-label": label },
      h(
        "div",
        { class: "section-head" },
        field(label, menu),
        move(-1, t("Move up")),
        move(1, t("Move down")),
        remove,
      ),
      this.#group(id, specs, first, index),
    );
  }

  /** The `first` fields in that order, and then a fold with the others. */
  #group(id, specs, first, index) {
    const grid = (some) =>
      h(
        "div",
        { class: "book-fields" },
        some.map((it) => controlFor(it, this.#slot(it.name, index))),
      );
    const shown = first.flatMap((name) => specs.filter((spec) => spec.name === name));
    const tallness = ({ kind }) => TALL.indexOf(kind);
    const folded = specs.filter((spec) => !shown.includes(spec))
      .sort((a, b) => tallness(a) - tallness(b));
    if (!folded.length) return grid(shown);
    const details = h("details", {}, h("summary", { id: `${id}.more` }), grid(folded));
    const slots = folded.map(({ name }) => this.#slot(name, index));
    this.#folds.set(id, { details, slots, words: t("More options") });
    return [grid(shown), details];
  }

  /** The place of a key of the record, or of its section at `index`. */
  #slot(key, index) {
    const work = this.#work;
    const part = (record) => index === undefined ? record : record.sections[index];
    const name = index === undefined ? key : `sections.${index}.${key}`;
    const set = (value, { isTyped, redraws } = {}) => {
      this.#isCurrent = !redraws;
      work.edit((record) => {
        if (value === undefined) delete part(record)[key];
        else part(record)[key] = value;
        // Small grids are all easy.
        if (key === "size" && redraws && value <= 4) delete part(record).grade;
      }, isTyped && name);
      this.#isCurrent = false;
    };
    return { name, set, get: () => part(work.record)?.[key] };
  }
}

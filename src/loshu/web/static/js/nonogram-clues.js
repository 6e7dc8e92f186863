// The clue editor: a field for each row and column, with what it needs, and the totals.
//
// An edit puts the fields' text in the record, as `typed`, so that it is stored and can be undone.
// It stays there until the server has read every line of it into the clues.

import { Refusal } from "./api.js";
import { button, card, iconButton, row } from "./controls.js";
import { h, put } from "./dom.js";
import { colourName, swatch } from "./nonogram-colours.js";
import { about, t } from "./words.js";

const SIDES = ["rows", "columns"];
const GRIDS = ["puzzle", "entries", "solution"];
const MOST_OFFERED = 5;

/** A line's name, such as r3, and back. */
const nameOf = (side, index) => `${side[0]}${index + 1}`;
const lineOf = (name) => [name[0] === "r" ? "rows" : "columns", name.slice(1) - 1];

const wordsOf = (side, index) =>
  side === "rows" ? t("Row {n}", { n: index + 1 }) : t("Column {n}", { n: index + 1 });

export const faultsIn = ({ faults }) =>
  Object.entries(faults).map(([name, cause]) => `${wordsOf(...lineOf(name))}: ${cause}`);

function spelled({ symbols }, clue) {
  const letter = (colour) => symbols[colour].replace("#", "");
  return clue.map((run) => Array.isArray(run) ? run[0] + letter(run[1]) : run).join(" ");
}

function setDoubts(record, change) {
  record.doubtful = change(record.doubtful ?? []);
  if (!record.doubtful.length) delete record.doubtful;
}

const trust = (record, name) => setDoubts(record, (all) => all.filter((each) => each !== name));

/** The first few of the `typos` of /check, with those of doubtful lines before the others. */
export function likeliest({ doubtful = [] }, typos = []) {
  const isSure = ({ line }) => !doubtful.includes(line);
  return typos.toSorted((one, other) => isSure(one) - isSure(other)).slice(0, MOST_OFFERED);
}

/** A button that takes one of the `typos` of /check. */
export function mendButton(work, { line, clue }) {
  const [side, index] = lineOf(line);
  const words = t("Change {line} to {clue}", { line, clue: spelled(work.record, clue) || 0 });
  return button(words, () =>
    work.edit((record) => {
      record[side][index] = clue;
      trust(record, line);
    }));
}

/** Inserts an empty line at an index, or with a `step` of -1, removes the line there. */
function splice(record, side, index, step) {
  const apply = (list, made) => step > 0 ? list.splice(index, 0, made) : list.splice(index, 1);
  apply(record[side], []);
  if (record.typed) apply(record.typed[side], "");
  for (const key of GRIDS.filter((key) => record[key])) {
    const value = key === "solution" ? 0 : null;
    if (side === "rows") apply(record[key], record.columns.map(() => value));
    else for (const cells of record[key]) apply(cells, value);
  }
  if (step < 0) trust(record, nameOf(side, index));
  const moved = (name) => {
    const [ownSide, own] = lineOf(name);
    return ownSide === side && own >= index ? nameOf(side, own + step) : name;
  };
  setDoubts(record, (all) => all.map(moved));
}

export class ClueEditor {
  #lines = { rows: [], columns: [] };
  #current = { rows: 0, columns: 0 };
  #lists = { rows: h("ol"), columns: h("ol") };
  #controls = { rows: h("span"), columns: h("span") };
  #totals = h("table", { class: "totals" });
  #faults = h("div", { class: "told", role: "status" });
  #mends = row();
  #doubts = row();

  /** `onfocus` gets the side and the index of the line in hand. */
  constructor(work, onfocus) {
    Object.assign(this, { work, onfocus });
    const titles = { rows: t("Rows"), columns: t("Columns") };
    const sides = SIDES.map((side) =>
      h(
        "div",
        { role: "group", "aria-label": titles[side] },
        h("div", { class: "head" }, h("h3", {}, titles[side]), this.#controls[side]),
        this.#lists[side],
      )
    );
    const how = t(
      "Type each line's runs, as in 3 1 2. A letter gives a colour, as in 3r 1g. Enter goes on to the next line, and you can paste many lines at once.",
    );
    this.card = card(
      t("Clues"),
      h("p", { class: "quiet" }, how),
      h("div", { class: "sides" }, sides),
      this.#totals,
      this.#faults,
      this.#mends,
      this.#doubts,
    );
    this.card.classList.add("clue-editor");
    for (const side of SIDES) {
      put(
        this.#controls[side],
        iconButton(
          "new",
          t("Insert a line."),
          () => this.#splice(side, this.#current[side] + 1, 1),
        ),
        iconButton("delete", t("Delete"), () => this.#splice(side, this.#current[side], -1)),
      );
    }
  }

  /** Whether the last reading met a line that it could not read. */
  get hasFault() {
    return this.#faults.childElementCount > 0;
  }

  show() {
    const { record } = this.work;
    for (const side of SIDES) {
      const lines = this.#lines[side];
      for (const line of lines.splice(record[side].length)) line.element.remove();
      while (lines.length < record[side].length) lines.push(this.#line(side, lines.length));
      lines.forEach((line, index) => {
        const clue = spelled(record, record[side][index]);
        // The user's own spelling stays for as long as it means this clue.
        const text = record.typed?.[side][index] ?? (clue === line.means ? line.input.value : clue);
        if (line.input.value !== text) [line.input.value, line.means] = [text, null];
        line.isDoubtful = Boolean(record.doubtful?.includes(nameOf(side, index)));
        line.isSuspect = false;
        this.#mark(line);
      });
      this.#choose(side, Math.min(this.#current[side], lines.length - 1));
    }
    put(this.#mends);
    const right = (name) =>
      button(t("{line} is right", { line: name }), () => this.work.edit((r) => trust(r, name)));
    put(this.#doubts, record.doubtful?.slice(0, MOST_OFFERED).map(right));
  }

  /** Takes what /clues gives for the text on show. */
  showReading(reading) {
    const { puzzle, needs, faults, totals } = reading;
    for (const side of SIDES) {
      const has = puzzle[side === "rows" ? "columns" : "rows"].length;
      this.#lines[side].forEach((line, index) => {
        const fault = faults[nameOf(side, index)];
        const means = fault ? null : spelled(puzzle, puzzle[side][index]);
        this.#mark(Object.assign(line, { fault, means, has, needs: needs[side][index] }));
      });
    }
    put(this.#faults, faultsIn(reading).slice(0, 3).map((f) => h("p", { class: "fault" }, f)));
    const headings = [t("Filled cells"), t("Rows"), t("Columns"), t("Difference")];
    const total = ({ colour, rows, columns }) =>
      h(
        "tr",
        { class: rows === columns ? "even" : "uneven" },
        h("th", { scope: "row" }, swatch(puzzle.palette[colour]), colourName(puzzle, colour)),
        [rows, columns, Math.abs(rows - columns)].map((n) => h("td", {}, `${n}`)),
      );
    put(
      this.#totals,
      h("tr", {}, headings.map((words) => h("th", { scope: "col" }, words))),
      totals.map(total),
    );
  }

  /** Takes the `typos` of /check. */
  showTypos(all) {
    const typos = likeliest(this.work.record, all);
    const lines = typos.map(({ line }) => this.#at(...lineOf(line)));
    for (const line of lines) this.#mark(Object.assign(line, { isSuspect: true }));
    put(this.#mends, typos.map((typo) => mendButton(this.work, typo)));
    if (typos.length === 1) this.#mends.firstChild.classList.add("primary");
    const list = lines[0]?.element.parentElement;
    if (list && !list.contains(document.activeElement)) {
      list.scrollTop = lines[0].element.offsetTop - list.clientHeight / 2;
    }
  }

  /** An index past one side's end leads on to the other side. */
  focus(side, index) {
    const all = [...this.#lines.rows, ...this.#lines.columns];
    const input = all[index + (side === "rows" ? 0 : this.#lines.rows.length)]?.input;
    input?.focus();
    input?.select();
  }

  #at(side, index) {
    return this.#lines[side][index];
  }

  #line(side, index) {
    const id = `need-${nameOf(side, index)}`;
    const input = h("input", {
      "aria-label": wordsOf(side, index),
      "aria-describedby": id,
      placeholder: "0",
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "next",
      oninput: () => this.#write(side, index, [input.value], id),
      onpaste: (event) => this.#paste(event, side, index),
      onkeydown: (event) => this.#press(event, side, index),
      onfocus: () => {
        this.#choose(side, index);
        this.onfocus(side, index);
      },
    });
    const status = h("span", { id, class: "need" });
    const element = h("li", {}, h("span", { "aria-hidden": true }, `${index + 1}`), input, status);
    this.#lists[side].append(element);
    return { element, input, status };
  }

  /** A mark never changes a line's height, or the field in hand would move. */
  #mark({ element, input, status, fault, needs, has, isDoubtful, isSuspect }) {
    const isWrong = Boolean(fault) || needs > has;
    const need = has && t("It needs {needs} of {has} cells.", { needs, has });
    const words = [
      fault ?? need,
      isSuspect && t("It may have a typo."),
      isDoubtful && t("It is doubtful in the image."),
    ].filter(Boolean).join(" ");
    element.classList.toggle("suspect", isSuspect);
    element.classList.toggle("doubtful", isDoubtful);
    input.setAttribute("aria-invalid", isWrong);
    if (status.title === words) return;
    status.title = words;
    const sign = isWrong ? "✗" : isSuspect ? "!" : isDoubtful ? "?" : "";
    put(
      status,
      h("span", { "aria-hidden": true }, h("b", {}, sign), has && !fault && `${needs}/${has}`),
      h("span", { class: "unseen" }, words),
    );
  }

  /** The line that the side's buttons act on. */
  #choose(side, index) {
    this.#at(side, this.#current[side])?.element.classList.remove("current");
    this.#at(side, this.#current[side] = index).element.classList.add("current");
    const [insert, remove] = this.#controls[side].children;
    const line = nameOf(side, index);
    const label = (control, words, step) => {
      control.setAttribute("aria-label", control.title = words);
      control.setAttribute("aria-disabled", !this.#mayGrow(side, step));
    };
    label(insert, t("Insert a line after {line}", { line }), 1);
    label(remove, t("Delete {name}", { name: line }), -1);
  }

  #mayGrow(side, step) {
    const count = this.#lines[side].length + step;
    return count >= 1 && count <= about.limits.sides.nonogram;
  }

  #splice(side, index, step) {
    if (!this.#mayGrow(side, step)) return;
    this.work.edit((record) => splice(record, side, index, step));
    this.focus(side, Math.min(index, this.#lines[side].length - 1));
  }

  /** Puts texts in the lines from an index on, and adds lines as they are needed. */
  #write(side, first, texts, field) {
    const shown = (side) => this.#lines[side].map(({ input }) => input.value);
    for (const line of SIDES.flatMap((side) => this.#lines[side])) line.means = null;
    this.work.edit((record) => {
      record.typed = { rows: shown("rows"), columns: shown("columns") };
      texts.forEach((text, offset) => {
        if (first + offset === record[side].length) splice(record, side, first + offset, 1);
        record.typed[side][first + offset] = text;
        trust(record, nameOf(side, first + offset));
      });
    }, field);
  }

  #paste(event, side, index) {
    const text = event.clipboardData.getData("text/plain").trim();
    const texts = text.split(/\r\n|[\r\n/|]/).map((line) => line.replaceAll("\t", " ").trim());
    if (texts.length < 2) return;
    event.preventDefault();
    const fill = () => {
      const n = about.limits.sides.nonogram;
      if (index + texts.length > n) {
        return this.work.lane.complain(t("A side may have up to {n} lines.", { n }));
      }
      this.#write(side, index, texts);
      this.focus(side, index + texts.length);
    };
    // Text with words in it may be a whole puzzle, which opens as a new item.
    if (!/\p{L}{4}/u.test(text)) return fill();
    this.work.lane.run((ask) =>
      ask("nonogram/read", { text }).then(
        ({ puzzle }) => this.work.resume(puzzle),
        (error) => error instanceof Refusal ? fill() : Promise.reject(error),
      )
    );
  }

  #press(event, side, index) {
    const { key, shiftKey, target } = event;
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (event.isComposing) return;
    if (shiftKey && key === "Enter") this.#splice(side, index + 1, 1);
    else if (shiftKey && key === "Backspace" && !target.value) this.#splice(side, index, -1);
    else if (step && !shiftKey) this.focus(side, index + step);
    else return;
    event.preventDefault();
  }
}

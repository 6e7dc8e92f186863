// Hints, explanations and the setter's verdict, which all the families share.

import { Lane, viewSignal } from "./api.js";
import { button, card, choices, iconButton, live, row, showVerdict, stepper } from "./controls.js";
import { h, isTyping, paragraphs, picture, put } from "./dom.js";
import { bare, progressIn } from "./records.js";
import { about, t } from "./words.js";

/**
 * Scrolls so that a card and its picture are both in view. On a narrow screen the card is docked
 * at the bottom, and the picture goes above it.
 */
function showWith(card, picture) {
  const isDocked = getComputedStyle(card).position === "fixed";
  picture.style.scrollMarginBottom = `${isDocked ? card.offsetHeight : 0}px`;
  for (const each of isDocked ? [picture] : [card, picture]) {
    each.scrollIntoView({ block: "nearest" });
  }
}

/** Long text scrolls in its own box, which the keyboard must be able to reach. */
const scrolling = (element) => Object.assign(element, { tabIndex: 0 });

/** The way to the lesson on a step's technique, if there is one. */
function lessonOn(family, step) {
  const href = `#/learn/${family}/${step?.technique}`;
  return about.lessons[family]?.includes(step?.technique) &&
    h("a", { href, class: "to-lesson" }, t("Lesson: {name}", step));
}

/** `board` has the live `grid`. A whole step's pictures stand in for it until it is touched. */
export class Hints {
  #lane = new Lane();
  #text = live("told");
  #actions = row();
  pictures = h("div", { class: "pictures", hidden: true, onclick: () => this.#uncover() });

  /** `asked(record)` gives the request's body. */
  constructor(work, board, asked = (puzzle) => ({ puzzle })) {
    Object.assign(this, { work, board, asked });
    const names = { 1: t("Where"), 2: t("How"), 3: t("Whole step") };
    this.strengths = choices(t("Strength"), names, (strength) => this.#ask(Number(strength)));
    const close = iconButton("close", t("Close the hint"), () => {
      this.clear();
      board.grid.element.focus({ preventScroll: true });
    });
    close.classList.add("close");
    const parts = [close, this.strengths, this.#lane.element, this.#text, this.#actions];
    this.card = card(t("Hint"), parts);
  }

  clear() {
    this.#lane.stop();
    this.strengths.choose(null);
    this.card.classList.remove("docked");
    this.#uncover();
    put(this.#text);
    put(this.#actions);
    for (const name of ["shaded", "ringed"]) this.board.grid?.mark(name);
  }

  #uncover() {
    if (this.pictures.hidden) return;
    put(this.pictures).hidden = true;
    this.board.element.hidden = false;
    if (this.board.keypad) this.board.keypad.inert = false;
    this.#actions.querySelector(".uncover")?.remove();
  }

  #ask(strength) {
    this.clear();
    this.strengths.choose(strength);
    this.card.classList.add("docked");
    this.#lane.run(async (ask) => {
      const hint = await ask(`${this.work.view}/hint`, {
        ...this.asked(this.work.record),
        strength,
      });
      const lesson = strength > 1 && lessonOn(this.work.view, hint.steps[0]);
      put(this.#text, paragraphs(hint.text), lesson);
      for (const name of ["shaded", "ringed"]) this.board.grid.mark(name, hint[name]);
      showWith(this.card, this.board.element);
      if (!hint.after) return;
      const toGrid = (act) => () => {
        act();
        this.board.grid.element.focus({ preventScroll: true });
      };
      const follow = toGrid(() =>
        this.work.replace({ ...this.work.record, ...progressIn(hint.after) })
      );
      const label = hint.mistakes.length ? t("Correct it") : t("Write it in");
      const back = button(t("My grid"), toGrid(() => this.#uncover()), { class: "uncover" });
      const isDrawn = hint.pictures.length > 0;
      put(this.#actions, button(label, follow, { class: "primary" }), isDrawn && back);
      put(this.pictures, hint.pictures.map((source) => picture(source, hint.steps[0].name)));
      this.pictures.hidden = !isDrawn;
      this.board.element.hidden = isDrawn;
      if (this.board.keypad) this.board.keypad.inert = isDrawn;
      showWith(this.card, isDrawn ? this.pictures : this.board.element);
      if (isDrawn && this.work.record.palette?.length > 2) {
        const note = t(
          "A cell is also crossed out if its row and its column have no colour in common.",
        );
        this.#text.append(h("p", { class: "quiet" }, note));
      }
    });
  }
}

export class Explanation {
  #lane = new Lane();
  #drawing = new Lane();
  #body = h("div");
  #go = null;
  pictures = h("div", { class: "pictures" });
  card = card(t("Explanation"), this.#lane.element, this.#body, this.#drawing.element);

  constructor(work) {
    this.work = work;
    this.card.classList.add("docked");
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || !this.#go || event.altKey || isTyping(event)) return;
      if (event.target.matches("input, select")) return;
      event.preventDefault();
      this.#go(work.step + step);
    }, { signal: viewSignal() });
  }

  clear() {
    this.#lane.stop();
    this.#drawing.stop();
    this.#go = null;
    put(this.#body);
    put(this.pictures);
  }

  start() {
    const puzzle = bare(this.work.record);
    this.#lane.run(async (ask) => {
      this.#show(puzzle, await ask(`${this.work.view}/explain`, { puzzle }));
    });
  }

  #show(puzzle, { steps, ending, key, legend }) {
    const { work } = this;
    const pages = [...steps, { name: t("End"), text: ending.join("\n") }];
    const told = scrolling(live("told step"));
    const slider = h("input", {
      type: "range",
      max: steps.length,
      "aria-label": t("Step"),
      oninput: () => go(slider.valueAsNumber),
    });
    const list = h(
      "select",
      { "aria-label": t("Jump to a step"), onchange: () => go(list.selectedIndex) },
      pages.map(({ name }, i) => h("option", {}, i < steps.length ? `${i + 1}. ${name}` : name)),
    );
    const go = this.#go = (wanted) => {
      const index = work.step = Math.max(0, Math.min(steps.length, wanted));
      const { name, text } = pages[index];
      slider.value = list.selectedIndex = index;
      put(
        told,
        h("h3", { class: "unseen" }, name),
        paragraphs(text.split("\n")),
        lessonOn(work.view, steps[index]),
      );
      told.scrollTop = 0;
      this.#drawing.run(async (ask) => {
        const { pictures } = await ask(`${work.view}/step`, { puzzle, number: index + 1 });
        put(this.pictures, pictures.map((source) => picture(source, name)));
        showWith(this.card, this.pictures);
      });
    };
    put(
      this.#body,
      stepper(list, (by) => go(work.step + by)),
      slider,
      told,
      h("details", {}, h("summary", {}, t("How to read this")), paragraphs([key, legend])),
    );
    go(work.step);
  }
}

/** The verdict comes first and fast, then the cells to mark, then its reasons, then the rating. */
export class Verdict {
  lane = new Lane();
  #text = scrolling(live("told verdict"));
  #rating = live("told rating");
  /** The verdict in brief, to stand by the grid, since a phone has the card out of sight. */
  word = h("b", { class: "word", "aria-hidden": true });

  constructor(family, ...extras) {
    this.family = family;
    this.card = card(t("Verdict"), this.#text, this.#rating, this.lane.element, extras);
  }

  /** What is on show stays, faded, so that the panel does not jump at each edit. */
  clear() {
    this.lane.stop();
    for (const part of [this.#text, this.#rating, this.word]) part.classList.add("stale");
    delete this.#text.dataset.verdict;
  }

  /** `mark` gets each answer, to show its cells. */
  async judge(ask, puzzle, mark) {
    const result = await ask(`${this.family}/solve`, { puzzle });
    const isRated = result.verdict === "unique" && this.family !== "magic";
    const words = {
      unique: t("One solution"),
      multiple: t("Several solutions"),
      none: t("No solution"),
    };
    showVerdict(this.#text, result);
    showVerdict(this.word, { ...result, text: [words[result.verdict] ?? t("Unknown")] });
    if (!isRated) put(this.#rating);
    mark(result);
    if (result.verdict === "unknown") return;
    if (result.verdict !== "unique" && ["sudoku", "latin"].includes(this.family)) {
      mark(await ask(`${this.family}/survey`, { puzzle }));
    }
    const report = await ask(`${this.family}/check`, { puzzle });
    if (report.verdict === result.verdict) {
      showVerdict(this.#text, report);
      mark(report);
    }
    if (!isRated) return;
    const { text, names } = await ask(`${this.family}/rate`, { puzzle });
    this.#rating.classList.remove("stale");
    put(this.#rating, paragraphs(text), h("ul", {}, names.map((name) => h("li", {}, name))));
  }
}

// The view of magic squares.

import { ask, Lane } from "./api.js";
import { bench, puzzleActions, showOnly } from "./bench.js";
import { card, field, input, live, row } from "./controls.js";
import { h, paragraphs, put } from "./dom.js";
import { acceptInput } from "./files.js";
import { MagicBoard } from "./magic-board.js";
import { bare } from "./records.js";
import { generate, mapped, newDialog, squareTabs, SquareTools } from "./squares.js";
import { Explanation, Hints, Verdict } from "./teaching.js";
import { Timer } from "./timer.js";
import { t } from "./words.js";
import { recordIn, Work } from "./work.js";

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), edit: t("Set") };
  const work = await Work.open("magic", {
    modes: Object.keys(modes),
    read: magicIn,
    fresh: () => generate(ask, "magic", { size: 4 }),
  });
  const board = new MagicBoard((r, c, text) => {
    const value = text ? numberIn(text) : null;
    work.edit((record) => (work.mode === "play" ? enter : setClue)(record, r, c, value ?? null));
    return value !== undefined;
  });
  const tools = new SquareTools(work, [
    [t("Rotate"), () => ({ rotate: 90 })],
    [t("Mirror"), () => ({ reflect: "left-right" })],
    [t("Transpose"), () => ({ reflect: "diagonal" })],
    [t("Complement"), () => ({ complement: true })],
    [t("Standard form"), () => ({ standard: true })],
  ]);
  const asked = (record) => ({ puzzle: bare(record), entries: merged(record).puzzle });
  const [hints, explanation] = [new Hints(work, board, asked), new Explanation(work)];
  const [lane, verdict, timer] = [new Lane(), new Verdict("magic"), new Timer(work)];
  const [notes, standing] = [live("notes"), live("standing")];
  const yours = card(t("Your grid"), row(timer.againButton(), tools.solve));
  const anyNumbers = input("any", {
    type: "checkbox",
    onchange: () =>
      work.edit((record) => {
        record.rules = record.rules.filter(({ type }) => type !== "sum" && type !== "numbers");
        if (anyNumbers.checked) record.rules.push({ type: "sum", value: "any" });
      }),
  });
  const rules = card(t("Rules"), field(t("Allow any whole numbers"), anyNumbers));

  function show() {
    const isPlaying = work.mode === "play";
    const shown = isPlaying ? merged(work.record) : bare(work.record);
    const clues = work.record.puzzle.flat().map((value) => value !== null);
    const isFull = clues.every(Boolean);
    // A verdict on the clues is for the setter, unless they leave nothing to play.
    const isJudged = work.mode === "edit" || (isPlaying && isFull);
    anyNumbers.checked = work.record.rules.some(({ value }) => value === "any");
    // A phone's keypad for numbers has no minus.
    const texts = mapped(shown.puzzle, (value) => `${value ?? ""}`);
    board.show(texts, clues, { isNumeric: !anyNumbers.checked, isPlaying });
    for (const name of isJudged ? [] : ["suspect", "varies"]) board.mark(name);
    for (const part of [hints, explanation, verdict]) part.clear();
    tools.show(isFull);
    put(standing);
    if (!isPlaying) timer.run(false);
    showOnly(isPlaying && isFull ? "full" : work.mode, {
      play: [board.element, notes, timer.element, hints.card, yours],
      full: [board.element, notes, verdict.card],
      explain: [explanation.pictures, explanation.card],
      edit: [board.element, notes, verdict.word, verdict.card, tools.card, rules],
    });
    if (work.mode === "explain") explanation.start();
    lane.run(async (ask) => {
      const progress = await ask("magic/progress", { puzzle: shown });
      board.mark("clash", progress.clashes);
      board.showSums(progress.sums);
      put(notes, paragraphs(notesOn(progress)));
      const isSolved = isPlaying && !isFull && progress.solved;
      put(standing, isSolved && h("p", {}, t("The puzzle is solved.")));
      timer.run(isPlaying && !progress.solved);
    });
    if (!isJudged) return;
    verdict.lane.run((ask) =>
      verdict.judge(ask, bare(work.record), ({ conflict, open }) => {
        board.mark("suspect", conflict);
        board.mark("varies", open);
      })
    );
  }

  const exported = (record, answer) => ({ puzzle: merged(record), answer });
  acceptInput(work);
  bench(work, {
    title: t("Magic squares"),
    modes,
    tabs: squareTabs("magic"),
    actions: puzzleActions(work, () => newDialog(work), exported),
    aside: [timer.element, verdict.word],
    stage: [board.element, hints.pictures, explanation.pictures, board.fault, notes, lane.element],
    panel: [
      [standing, hints.card, explanation.card, yours, verdict.card],
      [tools.card, tools.lane.element, rules],
    ],
    show,
  });
}

/** With the entries among the clues, since the library's magic square has no entries. */
const merged = (record) => ({
  ...bare(record),
  puzzle: mapped(record.puzzle, (clue, r, c) => clue ?? record.entries?.[r][c] ?? null),
});

/** Reads a link. Its entries bypass the server, whose magic square has none. */
async function magicIn(link) {
  const { entries, ...rest } = await recordIn(link);
  const { puzzle } = await ask("magic/read", { text: JSON.stringify(rest) });
  const entry = (_clue, r, c) => numberIn(`${entries[r]?.[c]}`) ?? null;
  return entries ? { ...puzzle, entries: mapped(puzzle.puzzle, entry) } : puzzle;
}

function enter(record, r, c, value) {
  if (value === null && !record.entries) return;
  (record.entries ??= mapped(record.puzzle, () => null))[r][c] = value;
}

function setClue(record, r, c, value) {
  record.puzzle[r][c] = value;
  if (value !== null) enter(record, r, c, null);
  delete record.solution;
}

/** Gives the whole number that the text spells, or else undefined. */
const numberIn = (text) => /^[-−]?\d{1,9}$/.test(text) ? Number(text.replace("−", "-")) : undefined;

function notesOn({ target, unused }) {
  return [
    target !== null && t("Every line adds up to {sum}.", { sum: target }),
    unused.length > 0 && t("Still to place: {numbers}.", { numbers: unused.join(" ") }),
  ].filter(Boolean);
}

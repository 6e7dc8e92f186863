// The views of magic and Latin squares.

import { ask, Lane } from "./api.js";
import { anySeed, bench, puzzleActions, showOnly } from "./bench.js";
import { button, card, choices, dialog, field, input, live, number, row } from "./controls.js";
import { h, paragraphs, put, table } from "./dom.js";
import { acceptInput } from "./files.js";
import { alone, bare, hasProgress } from "./records.js";
import { SquareBoard } from "./square-board.js";
import { Verdict } from "./teaching.js";
import { about, t } from "./words.js";
import { puzzleIn, recordIn, Work } from "./work.js";

export function squareTabs(view) {
  const names = { magic: t("Magic"), latin: t("Latin"), walk: t("Siamese walk") };
  const tabs = choices(t("Squares"), names, (name) => location.hash = `#/${name}`);
  tabs.choose(view);
  return tabs;
}

const transforms = {
  magic: () => [
    [t("Rotate"), () => ({ rotate: 90 })],
    [t("Mirror"), () => ({ reflect: "left-right" })],
    [t("Transpose"), () => ({ reflect: "diagonal" })],
    [t("Complement"), () => ({ complement: true })],
    [t("Standard form"), () => ({ standard: true })],
  ],
  latin: () => [
    [t("Shuffle"), () => ({ seed: anySeed() })],
    [t("Transpose"), () => ({ conjugate: "crs" })],
    [t("Swap rows and symbols"), () => ({ conjugate: "scr" })],
    [t("Reduced form"), () => ({ reduced: true })],
  ],
};

export async function open(family) {
  const isMagic = family === "magic";
  const modes = { play: t("Play"), edit: t("Set") };
  const work = await Work.open(family, {
    modes: Object.keys(modes),
    read: isMagic ? magicIn : puzzleIn(family),
    fresh: () => generate(ask, family, isMagic ? 4 : 5),
  });
  const [lane, acting, completing] = [new Lane(), new Lane(), new Lane()];
  const board = new SquareBoard((r, c, text) => {
    const value = text ? valueOf(text, work.record) : null;
    work.edit((record) => (work.mode === "play" ? enter : setClue)(record, r, c, value ?? null));
    return value !== undefined;
  }, isMagic);
  const [notes, standing] = [live("notes"), live("standing")];

  const withSolution = (use) => () =>
    completing.run(async (ask) => {
      const { solutions, text } = await ask(`${family}/solve`, { puzzle: bare(work.record) });
      if (solutions.length) use(solutions[0], work.record);
      else completing.complain(text[0]);
    });
  const solve = withSolution((solution, record) => {
    const entry = (value, r, c) => record.puzzle[r][c] === null ? value : null;
    work.replace({ ...record, entries: mapped(solution, entry) });
  });
  const yours = card(
    t("Your grid"),
    row(
      button(t("Start again"), () => work.replace(bare(work.record))),
      button(t("Show the solution"), solve),
    ),
  );
  // The full square is kept apart, or the puzzle would be lost and its link would be the answer.
  const complete = button(
    t("Complete it"),
    withSolution((puzzle, record) => {
      const blanks = board.fields.filter(({ value }) => !value).map(({ name }) => name);
      work.start({ ...alone(record), puzzle });
      board.mark("found", blanks);
    }),
    { class: "primary" },
  );
  const verdict = new Verdict(family, row(complete));
  const changers = transforms[family]().map(([label, options]) =>
    button(label, () =>
      acting.run(async (ask) => {
        const body = { puzzle: bare(work.record), ...options() };
        const { puzzle } = await ask(`${family}/transform`, body);
        // A player's entries stay with the square that they were made in.
        if (hasProgress(work.record)) work.start(puzzle);
        else work.replace(puzzle);
      }))
  );
  const onlyFull = h("p", { class: "quiet" }, t("Complete the square first."));
  const anyNumbers = input("any", {
    type: "checkbox",
    onchange: () =>
      work.edit((record) => {
        record.rules = record.rules.filter(({ type }) => type !== "sum" && type !== "numbers");
        if (anyNumbers.checked) record.rules.push({ type: "sum", value: "any" });
      }),
  });

  const setters = [
    card(t("Transform"), row(changers), onlyFull, acting.element),
    isMagic && card(t("Rules"), field(t("Allow any whole numbers"), anyNumbers)),
  ].filter(Boolean);

  const [framing, rulesInWords] = [new Lane(), h("div", { class: "notes rules" })];
  let shape;
  function showRules({ puzzle, symbols, rules }) {
    const before = shape;
    shape = JSON.stringify([symbols, rules]);
    if (shape === before) return;
    framing.stop();
    board.showFrame(null);
    put(rulesInWords);
    if (!rules.length) return;
    framing.run(async (ask) => {
      const frame = await ask("latin/frame", { puzzle: { puzzle, symbols, rules } });
      board.showFrame(frame);
      put(rulesInWords, paragraphs(frame.notes));
    });
  }

  function show() {
    const { puzzle, symbols, rules } = work.record;
    const isPlaying = work.mode === "play";
    const shown = isPlaying ? merged(work.record) : bare(work.record);
    const text = (value) => value === null ? "" : symbols?.[value - 1] ?? `${value}`;
    const clues = puzzle.flat().map((value) => value !== null);
    const isFull = clues.every(Boolean);
    // A verdict on the clues is for the setter, unless they leave nothing to play.
    const isJudged = !isPlaying || isFull;
    anyNumbers.checked = rules.some(({ value }) => value === "any");
    // A phone's keypad for numbers has no minus.
    const isNumeric = symbols ? symbols.every((s) => /^\d+$/.test(s)) : !anyNumbers.checked;
    board.show(mapped(shown.puzzle, text), clues, { isNumeric, isPlaying });
    if (!isMagic) showRules(work.record);
    for (const name of isJudged ? ["found"] : ["found", "suspect", "varies"]) board.mark(name);
    complete.setAttribute("aria-disabled", isFull);
    onlyFull.hidden = isFull || !isMagic;
    for (const each of changers) each.disabled = !onlyFull.hidden;
    for (const each of [acting, completing]) each.stop();
    verdict.clear();
    put(standing);
    showOnly(isPlaying && isFull ? "full" : work.mode, {
      play: [yours],
      full: [verdict.card],
      edit: [verdict.card, ...setters],
    });
    lane.run(async (ask) => {
      const progress = await ask(`${family}/progress`, { puzzle: shown });
      board.mark("clash", progress.clashes);
      if (isMagic) board.showSums(progress.sums);
      put(notes, paragraphs(isMagic ? magicNotes(progress) : latinNotes(symbols)));
      put(standing, !isJudged && progress.solved && h("p", {}, t("The puzzle is solved.")));
    });
    if (!isJudged) return;
    verdict.lane.run((ask) =>
      verdict.judge(ask, bare(work.record), ({ conflict, open }) => {
        board.mark("suspect", conflict);
        board.mark("varies", open);
      })
    );
  }

  const exported = (record, answer) => ({ puzzle: isMagic ? merged(record) : record, answer });
  acceptInput(work);
  bench(work, {
    title: isMagic ? t("Magic squares") : t("Latin squares"),
    modes,
    tabs: squareTabs(family),
    actions: puzzleActions(work, () => newDialog(work, family), exported),
    stage: [board.element, board.fault, notes, rulesInWords, lane.element, framing.element],
    panel: [standing, yours, verdict.card, completing.element, setters],
    show,
  });
}

const mapped = (grid, change) => grid.map((row, r) => row.map((value, c) => change(value, r, c)));

/** With the entries among the clues, since the library's magic square has no entries. */
const merged = (record) => ({
  ...bare(record),
  puzzle: mapped(record.puzzle, (clue, r, c) => clue ?? record.entries?.[r][c] ?? null),
});

/** For the same reason, a link's entries go round the server's reader. */
async function magicIn(link) {
  const { entries, ...rest } = await recordIn(link);
  const { puzzle } = await ask("magic/read", { text: JSON.stringify(rest) });
  const entry = (_clue, r, c) => valueOf(`${entries[r]?.[c]}`, puzzle) ?? null;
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

/** It is undefined for text that is no symbol, or no number. */
function valueOf(text, { symbols }) {
  if (!symbols) return /^[-−]?\d{1,9}$/.test(text) ? Number(text.replace("−", "-")) : undefined;
  const folded = symbols.map((symbol) => symbol.toLowerCase());
  return symbols.indexOf(text) + 1 || folded.indexOf(text.toLowerCase()) + 1 || undefined;
}

const latinNotes = (symbols) => [t("Use {symbols}.", { symbols: symbols.join(" ") })];

function magicNotes({ target, unused }) {
  return [
    target !== null && t("Every line adds up to {sum}.", { sum: target }),
    unused.length > 0 && t("Still to place: {numbers}.", { numbers: unused.join(" ") }),
  ].filter(Boolean);
}

const generate = async (ask, family, size) => alone(await ask(`${family}/generate`, { size }));

function newDialog(work, family) {
  const size = number("size", work.record.puzzle.length, 2, about.limits.sides[family]);
  const actions = {
    puzzle: t("A puzzle"),
    classic: t("The classic square"),
    random: t("A random square"),
    blank: t("Blank grid"),
  };
  dialog(t("New square"), field(t("Order"), size), actions, async (values, ask, action) => {
    const size = Number(values.size);
    if (action === "puzzle") return work.start(await generate(ask, family, size), "play");
    const made = action === "blank"
      ? ask(`${family}/read`, { text: JSON.stringify({ puzzle: table(size, size, null) }) })
      : ask(`${family}/build`, { size, seed: action === "random" ? anySeed() : null });
    work.start((await made).puzzle, "edit");
  });
}

// The Sudoku view: play, explain, set, and the solution's unavoidable sets.

import { ask, Lane } from "./api.js";
import { bench, puzzleActions, showOnly, veil } from "./bench.js";
import { button, card, dialog, field, gradeFor, input, keysCard } from "./controls.js";
import { live, row, select, sides, stepper } from "./controls.js";
import { h, paragraphs, put, table } from "./dom.js";
import { Credits } from "./credits.js";
import { acceptInput } from "./files.js";
import { bare, unsolved } from "./records.js";
import { SudokuBoard } from "./sudoku-board.js";
import { Explanation, Hints, Verdict } from "./teaching.js";
import { about, grades, t } from "./words.js";
import { puzzleIn, Work } from "./work.js";

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), set: t("Set"), sets: t("Unavoidable") };
  const work = await Work.open("sudoku", {
    modes: Object.keys(modes),
    read: puzzleIn("sudoku"),
    fresh: () => generate(ask, { grade: "medium", symmetry: "half-turn" }),
  });
  const board = new SudokuBoard((value, inPencil) => {
    const write = { play: inPencil ? pencil : enter, set: setClue }[work.mode];
    return Boolean(write) && work.edit((record) => write(record, board.places, value));
  }, () => work.undo());
  const hints = new Hints(work, board);
  const explanation = new Explanation(work);
  const verdict = new Verdict("sudoku");
  const credits = new Credits(work);
  const lane = new Lane();
  const standing = live("standing");
  const sets = h("div");
  const setsCard = card(t("Unavoidable sets"), sets);
  const veiled = veil(work, t("The unavoidable sets are shown on the solution."));
  const marks = card(
    t("Your grid"),
    row(
      button(t("Fill in pencil marks"), () =>
        lane.run(async (ask) => {
          const { candidates } = await ask("sudoku/candidates", { puzzle: work.record });
          work.replace({ ...work.record, candidates });
        })),
      button(t("Start again"), () => work.replace(bare(work.record))),
    ),
  );
  const keys = keysCard([
    ["← ↑ → ↓", t("Move. With Shift, select several cells.")],
    ["1 … 9", t("Write. With Shift, make a pencil mark.")],
    [t("Space"), t("Take up the pencil, or put it down.")],
    ["⌫", t("Erase")],
    ["Ctrl+Z, Ctrl+Y", t("Undo and redo")],
    ["Ctrl+V", t("Paste a puzzle")],
  ]);

  const tasks = {
    play: () =>
      lane.run(async (ask) => {
        const { clashes, solved } = await ask("sudoku/progress", { puzzle: work.record });
        board.grid.mark("clash", clashes);
        const more = button(t("See its unavoidable sets"), () => work.reveal("sets"));
        more.hidden = work.record.puzzle.length > about.limits.unavoidable;
        put(standing, solved && [h("p", {}, t("The puzzle is solved.")), more]);
      }),
    explain: () => explanation.start(),
    set: () =>
      verdict.lane.run((ask) =>
        verdict.judge(ask, bare(work.record), (answer) => {
          board.grid.mark("varies", answer.open);
          board.grid.mark("clash", answer.conflict);
        })
      ),
    sets: () =>
      lane.run(async (ask) => {
        const found = await ask("sudoku/unavoidable", { puzzle: work.record });
        board.show({ ...bare(work.record), entries: found.grid });
        showSets(sets, found, board.grid);
      }),
  };

  let mode;
  function show() {
    for (const part of [hints, explanation, verdict]) part.clear();
    lane.stop();
    put(standing);
    credits.show();
    board.show(work.mode === "play" ? work.record : bare(work.record), work.mode === "play");
    if (mode !== work.mode || mode === "sets") {
      for (const name of ["varies", "clash", "unavoidable"]) board.grid.mark(name);
      put(sets);
    }
    mode = work.mode === "sets" && !work.isRevealed ? "veiled" : work.mode;
    board.element.classList.toggle("fixed", work.mode === "sets");
    showOnly(mode, {
      play: [board.element, board.keypad, standing, hints.card, marks, keys],
      explain: [explanation.pictures, explanation.card],
      set: [board.element, board.keypad, verdict.card, credits.card, keys],
      sets: [board.element, setsCard],
      veiled: [veiled],
    });
    tasks[mode]?.();
  }

  acceptInput(work);
  bench(work, {
    title: t("Sudoku"),
    modes,
    actions: puzzleActions(work, () => newDialog(work)),
    stage: [veiled, board.element, hints.pictures, explanation.pictures, board.keypad, board.rules],
    panel: [
      standing,
      hints.card,
      marks,
      explanation.card,
      verdict.card,
      credits.card,
      setsCard,
      lane.element,
      keys,
    ],
    show,
  });
}

const blank = ({ puzzle }) => table(puzzle.length, puzzle.length, null);

function enter(record, places, value) {
  const open = places.filter(([r, c]) => !record.puzzle[r][c]);
  const has = ([r, c]) => record.entries?.[r][c] ?? null;
  if (!value && !open.some(has)) return pencil(record, open, null);
  const again = open.every((place) => has(place) === value);
  for (const [r, c] of open) (record.entries ??= blank(record))[r][c] = again ? null : value;
}

/** The mark goes into all the cells, unless they all have it. Null rubs out all marks. */
function pencil(record, places, value) {
  const open = places.filter(([r, c]) => !record.puzzle[r][c] && !record.entries?.[r][c]);
  const marksAt = ([r, c]) => record.candidates?.[r][c] ?? [];
  const again = open.every((place) => marksAt(place).includes(value));
  for (const [r, c] of open.filter((place) => value || marksAt(place).length)) {
    const others = marksAt([r, c]).filter((mark) => value && mark !== value);
    (record.candidates ??= blank(record))[r][c] = value && !again ? [...others, value] : others;
  }
}

function setClue(record, places, value) {
  if (places.every(([r, c]) => record.puzzle[r][c] === value)) return;
  for (const [r, c] of places) {
    record.puzzle[r][c] = value;
    // A clue takes the place of what was played in its cell, and of nothing else.
    for (const grid of [record.entries, record.candidates]) if (grid && value) grid[r][c] = null;
  }
  delete record.solution;
}

function showSets(element, { sets, text }, grid) {
  const meaning = t(
    "The cells of such a set can be refilled in another way, so every puzzle with this solution needs a clue in each set.",
  );
  put(element, paragraphs([meaning, ...text]));
  if (!sets?.length) return;
  const go = (index) => {
    list.selectedIndex = (index + sets.length) % sets.length;
    grid.mark("unavoidable", sets[list.selectedIndex].cells);
  };
  const list = h(
    "select",
    { "aria-label": t("Unavoidable set"), onchange: () => go(list.selectedIndex) },
    sets.map(({ cells }, index) => h("option", {}, `${index + 1}. ${cells.join(" ")}`)),
  );
  const labels = [t("Previous set"), t("Next set")];
  element.append(stepper(list, (by) => go(list.selectedIndex + by), labels));
  go(0);
}

const generate = async (ask, wish) => unsolved(await ask("sudoku/generate", wish));

function newDialog(work) {
  const symmetries = {
    "half-turn": t("a half turn"),
    "quarter-turn": t("a quarter turn"),
    "left-right": t("a left-right mirror"),
    none: t("none"),
  };
  const size = select("size", sides([4, 6, 8, 9, 12, 16]), 9);
  const grade = gradeFor(size, select("grade", { "": t("any"), ...grades() }, "medium"));
  const content = [
    row(field(t("Size"), size), field(t("Grade"), grade)),
    field(t("Symmetry"), select("symmetry", symmetries)),
    field(t("The diagonals count too"), input("diagonal", { type: "checkbox" })),
  ];
  const actions = { generate: t("Generate"), blank: t("Blank grid") };
  dialog(t("New Sudoku"), content, actions, async (values, ask, action) => {
    const [size, diagonal] = [Number(values.size), Boolean(values.diagonal)];
    if (action === "blank") {
      const rules = diagonal ? [{ type: "diagonals" }] : [];
      const text = JSON.stringify({ puzzle: table(size, size, null), rules });
      work.start((await ask("sudoku/read", { text })).puzzle, "set");
    } else {
      const wish = { ...values, size, diagonal, grade: values.grade || null };
      work.start(await generate(ask, wish), "play");
    }
  });
}

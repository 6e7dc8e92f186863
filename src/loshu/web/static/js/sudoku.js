// What only the Sudoku view has: its new puzzles, and the solution's unavoidable sets.

import { ask, Lane } from "./api.js";
import { veil } from "./bench.js";
import { cellsOf } from "./cell-edits.js";
import { button, card, dialog, field, gradeFor, input, row, select, sides } from "./controls.js";
import { stepper } from "./controls.js";
import { h, paragraphs, put, range, table } from "./dom.js";
import { gridView } from "./grid-view.js";
import { bare, unsolved } from "./records.js";
import { about, grades, t, variants } from "./words.js";
import { puzzleIn, Work } from "./work.js";

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), set: t("Set"), sets: t("Unavoidable") };
  const work = await Work.open("sudoku", {
    modes: Object.keys(modes),
    read: puzzleIn("sudoku"),
    fresh: () => generate(ask, { grade: "medium", symmetry: "half-turn" }),
  });
  const extend = (board) => unavoidable(work, board);
  await gridView(work, { title: t("Sudoku"), modes, create: () => newDialog(work), extend });
}

function unavoidable(work, board) {
  const [lane, sets] = [new Lane(), h("div")];
  const panel = card(t("Unavoidable sets"), sets, lane.element);
  const veiled = veil(work, t("The unavoidable sets are shown on the solution."));
  const find = async (ask) => {
    const found = await ask("sudoku/unavoidable", { puzzle: work.record });
    board.showCells(cellsOf({ ...bare(work.record), entries: found.grid }));
    showSets(sets, found, board.grid);
  };
  return {
    stage: veiled,
    panel,
    shown: { sets: [board.element, panel], veiled: [veiled] },
    solved: () =>
      work.record.puzzle.length <= about.limits.unavoidable &&
      work.record.rules.every(({ type }) => type === "boxes") &&
      button(t("See its unavoidable sets"), () => work.reveal("sets")),
    show(mode) {
      lane.stop();
      put(sets);
      board.grid.mark("unavoidable");
      board.element.classList.toggle("fixed", mode === "sets");
      if (mode === "sets" && !work.isRevealed) return "veiled";
      if (mode === "sets") lane.run(find);
    },
  };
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
  const size = select("size", sides([4, 5, 6, 7, 8, 9, 10, 12, 16]), 9);
  const grade = gradeFor(size, select("grade", { "": t("any"), ...grades() }, "medium"));
  const content = [
    row(field(t("Size"), size), field(t("Grade"), grade)),
    row(
      field(t("Variant"), select("variant", variants())),
      field(t("Symmetry"), select("symmetry", symmetries)),
    ),
    field(t("The diagonals count too"), input("diagonal", { type: "checkbox" })),
  ];
  const actions = { generate: t("Generate"), blank: t("Blank grid") };
  dialog(t("New Sudoku"), content, actions, async (values, ask, action) => {
    const [size, diagonal] = [Number(values.size), Boolean(values.diagonal)];
    const hasNoBoxes = [5, 7].includes(size);
    if (action === "blank") {
      const rows = { type: "regions", grid: range(size, 1).map((n) => Array(size).fill(n)) };
      const rules = [hasNoBoxes && rows, diagonal && { type: "diagonals" }].filter(Boolean);
      const text = JSON.stringify({ puzzle: table(size, size, null), rules });
      work.start((await ask("sudoku/read", { text })).puzzle, "set", true);
    } else {
      const variant = [values.variant, hasNoBoxes && "jigsaw"].filter(Boolean).join() || null;
      const wish = { ...values, size, diagonal, variant, grade: values.grade || null };
      work.start(await generate(ask, wish), "play");
    }
  });
}

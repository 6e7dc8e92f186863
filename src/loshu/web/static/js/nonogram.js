// The nonogram view: play, explain, and draw.

import { ask, Lane } from "./api.js";
import { bench, puzzleActions, showOnly, veil } from "./bench.js";
import { button, card, dialog, field, input, keysCard, live, number } from "./controls.js";
import { row, select } from "./controls.js";
import { h, paragraphs, put, table } from "./dom.js";
import { Credits } from "./credits.js";
import { acceptInput, upload } from "./files.js";
import { NonogramBoard } from "./nonogram-board.js";
import { bare, same } from "./records.js";
import { Explanation, Hints, Verdict } from "./teaching.js";
import { about, grades, t } from "./words.js";
import { puzzleIn, Work } from "./work.js";

const INKS = [
  "#000000",
  "#d8412f",
  "#2d6fd2",
  "#f0b429",
  "#2f9e5b",
  "#8a4fc2",
  "#8b5a2b",
  "#f29cc0",
];

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), draw: t("Draw") };
  const work = await Work.open("nonogram", {
    modes: Object.keys(modes),
    read: puzzleIn("nonogram"),
    fresh: () => ask("nonogram/generate", { size: 10, grade: "easy" }),
    whole: withClues,
  });
  const board = new NonogramBoard((stroke) =>
    work.mode === "draw" ? drawSafely(stroke) : work.edit((record) => play(record, stroke))
  );
  const hints = new Hints(work, board);
  const explanation = new Explanation(work);
  const lane = new Lane();
  const standing = live("standing");
  const changes = live("told");
  const typos = row();

  const veiled = veil(work, t("Draw shows the picture, which is this puzzle's solution."));

  const showChanges = ({ changed, text }) => {
    board.grid.mark("ringed", changed);
    put(changes, paragraphs(text));
  };
  const repair = button(t("Repair"), () =>
    lane.run(async (ask) => {
      const repaired = await ask("nonogram/repair", { puzzle: bare(work.record) });
      work.replace({ ...repaired.puzzle, entries: work.record.entries });
      showChanges(repaired);
      board.grid.element.focus({ preventScroll: true });
    }), { class: "primary", hidden: true });
  const verdict = new Verdict("nonogram", row(repair), typos);
  const credits = new Credits(work);
  const mend = ({ line, clue }) =>
    button(
      t("Change {line} to {clue}", { line, clue: clue.map((run) => run[0] ?? run).join(" ") || 0 }),
      () =>
        work.edit((record) =>
          record[line[0] === "r" ? "rows" : "columns"][line.slice(1) - 1] = clue
        ),
    );
  const fromImage = (file) =>
    imageDialog(file, (made) => {
      work.start(made.puzzle, "draw", true);
      showChanges(made);
    });
  const tracing = card(
    t("Picture"),
    changes,
    h("p", { class: "quiet" }, t("Draw on the grid, or drop an image on this page.")),
    row(button(t("From an image"), () => fromImage())),
  );
  const again = card(
    t("Your grid"),
    row(button(t("Start again"), () => work.replace(bare(work.record)))),
  );
  const keys = keysCard([
    ["← ↑ → ↓", t("Move. With Shift, carry the cell's paint along.")],
    [t("Space"), t("Paint with the brush.")],
    ["X", t("Mark a blank, as the right mouse button does.")],
    ["1 … 9", t("Paint in that colour.")],
    ["⌫", t("Erase")],
    ["Ctrl+Z, Ctrl+Y", t("Undo and redo")],
  ]);

  function showGrid() {
    const { palette, symbols, puzzle, entries, solution } = work.record;
    const isDrawing = work.mode === "draw" && work.isRevealed;
    const cells = (isDrawing ? solution : entries) ?? blank(work.record, isDrawing ? 0 : null);
    board.show({ palette, symbols, cells, givens: isDrawing ? null : puzzle, isDrawing });
    if (work.record.rows) board.showClues(work.record);
  }

  let drawn; // a record whose clues are known to be those of its picture
  let waiting = Promise.resolve(); // strokes, in order, until that is known

  /** A stroke makes all the clues anew, so clues that were typed get a copy to be drawn on. */
  function drawSafely(stroke) {
    const apply = () => work.edit((record) => draw(record, stroke));
    const isSafe = () => !work.record.rows || work.record === drawn;
    if (isSafe()) return apply();
    const check = async (ask) => {
      if (isSafe() || await fitsPicture(ask, work.record)) return apply();
      showGrid();
      if (!document.querySelector("dialog")) copyDialog(work, stroke);
    };
    waiting = waiting.then(() => work.lane.run(check));
  }

  /** A stroke leaves a picture without clues, and a file may have clues without a picture. */
  async function whole(ask) {
    if (!work.record.rows) {
      work.amend(drawn = await withClues(ask, work.record));
      board.showClues(work.record); // not the cells, where the next stroke may have begun
    } else if (work.mode === "draw" && !work.record.solution) {
      const [solution] = (await ask("nonogram/solve", { puzzle: work.record })).solutions;
      work.amend({ ...work.record, solution });
      showGrid();
    }
    return work.record;
  }

  const tasks = {
    play: () =>
      lane.run(async (ask) => {
        const progress = await ask("nonogram/progress", { puzzle: await whole(ask) });
        board.tick(progress);
        const isSolved = progress.solved && Boolean(work.record.entries);
        board.element.classList.toggle("solved", isSolved);
        put(standing, isSolved && h("p", {}, t("The puzzle is solved.")));
      }),
    explain: () => explanation.start(),
    draw: () =>
      verdict.lane.run(async (ask) =>
        verdict.judge(ask, bare(await whole(ask)), (answer) => {
          board.grid.mark("varies", answer.open ?? differences(answer.solutions));
          board.tick({ broken: answer.conflict });
          put(typos, answer.typos?.slice(0, 5).map(mend));
          const isFine = answer.verdict === "unique" && !answer.stalled?.length;
          repair.hidden = isFine || !work.record.solution;
        })
      ),
  };

  function show() {
    for (const part of [hints, explanation, verdict]) part.clear();
    lane.stop();
    for (const each of [standing, changes, typos]) put(each);
    credits.show();
    showGrid();
    board.element.classList.remove("solved");
    const mode = work.mode === "draw" && !work.isRevealed ? "veiled" : work.mode;
    showOnly(mode, {
      play: [board.element, board.tools, standing, hints.card, again, keys],
      explain: [explanation.pictures, explanation.card],
      draw: [board.element, board.tools, verdict.card, tracing, credits.card, keys],
      veiled: [veiled],
    });
    tasks[mode]?.();
  }

  acceptInput(work, (file) => {
    const isImage = file.type.startsWith("image/") || /\.p[bgpn]m$/i.test(file.name);
    if (isImage) fromImage(file);
    return isImage;
  });
  for (const part of [hints, explanation]) part.pictures.classList.add("paper");
  bench(work, {
    title: t("Nonograms"),
    modes,
    actions: puzzleActions(work, () => newDialog(work)),
    stage: [veiled, board.element, hints.pictures, explanation.pictures, board.tools],
    panel: [
      standing,
      hints.card,
      again,
      explanation.card,
      verdict.card,
      tracing,
      credits.card,
      lane.element,
      keys,
    ],
    show,
  });
}

function blank({ puzzle, solution }, value) {
  const shape = solution ?? puzzle;
  return table(shape.length, shape[0].length, value);
}

/** The cells in which two solutions differ, to show until the full report has come. */
function differences([first, second]) {
  const other = second?.flat() ?? [];
  return other.length ? first.flat().flatMap((v, index) => v === other[index] ? [] : [index]) : [];
}

function play(record, stroke) {
  for (const [r, c, value] of stroke) {
    if (value !== null || record.entries) (record.entries ??= blank(record, null))[r][c] = value;
  }
}

function draw(record, stroke) {
  if (stroke.every(([r, c, value]) => (record.solution?.[r][c] ?? 0) === value)) return;
  record.solution ??= blank(record, 0);
  for (const [r, c, value] of stroke) {
    record.solution[r][c] = value;
    if ((record.puzzle?.[r][c] ?? null) !== null) record.puzzle[r][c] = value;
  }
  delete record.rows;
  delete record.columns;
}

async function withClues(ask, record) {
  if (record.rows) return record;
  return (await ask("nonogram/read", { text: JSON.stringify(record) })).puzzle;
}

async function fitsPicture(ask, { rows, columns, palette, solution }) {
  const made = solution && await withClues(ask, { palette, solution });
  return Boolean(made) && same([made.rows, made.columns], [rows, columns]);
}

function copyDialog(work, stroke) {
  const words = t(
    "These clues are not those of the picture, so drawing would replace them. You can draw on a copy, and this puzzle stays in My puzzles.",
  );
  dialog(t("Keep the clues"), h("p", {}, words), { copy: t("Draw on a copy") }, () => {
    const copy = structuredClone(bare(work.record));
    draw(copy, stroke);
    work.start(copy, "draw", true);
  });
}

const side = (name, value) => number(name, value, 2, about.limits.sides.nonogram);
const colours = () => field(t("Colours"), number("colours", 1, 1, INKS.length));

function newDialog(work) {
  const content = [
    row(field(t("Width"), side("width", 15)), field(t("Height"), side("height", 15))),
    row(colours(), field(t("Grade"), select("grade", { "": t("any"), ...grades() }, "easy"))),
  ];
  const actions = { generate: t("Generate"), blank: t("Blank grid") };
  dialog(t("New nonogram"), content, actions, async (values, ask, action) => {
    const [width, height, colours] = [values.width, values.height, values.colours].map(Number);
    if (action === "blank") {
      const palette = ["#ffffff", ...INKS.slice(0, colours)];
      const solution = table(height, width, 0);
      const text = JSON.stringify({ palette, solution });
      work.start((await ask("nonogram/read", { text })).puzzle, "draw", true);
    } else {
      const wish = { size: [width, height], colours, grade: values.grade || null };
      work.start(await ask("nonogram/generate", wish), "play");
    }
  });
}

function imageDialog(dropped, show) {
  const content = [
    dropped
      ? h("p", {}, dropped.name)
      : field(t("Image"), input("file", { type: "file", required: true })),
    row(field(t("Longer side, in cells"), side("size", 25)), colours()),
  ];
  dialog(t("From an image"), content, { make: t("Make the puzzle") }, async (values, ask) => {
    const file = await upload(dropped ?? values.file);
    const body = { file, size: Number(values.size), colours: Number(values.colours) };
    show(await ask("nonogram/from-image", body));
  });
}

// The nonogram view: play, explain, draw, and edit the clues.

import { ask, Lane, Refusal } from "./api.js";
import { bench, puzzleActions, showOnly, veil } from "./bench.js";
import { button, card, dialog, field, input, keysCard, live, number } from "./controls.js";
import { row, select } from "./controls.js";
import { h, paragraphs, put, table } from "./dom.js";
import { creditOf, Credits, isSecret } from "./credits.js";
import { acceptInput, read, upload } from "./files.js";
import { NonogramBoard } from "./nonogram-board.js";
import { Changes } from "./nonogram-changes.js";
import { ClueEditor, faultsIn, likeliest, mendButton } from "./nonogram-clues.js";
import { Colours } from "./nonogram-colours.js";
import { Photo } from "./photo.js";
import { bare, same } from "./records.js";
import { Explanation, Hints, Verdict } from "./teaching.js";
import { Timer } from "./timer.js";
import { about, grades, t } from "./words.js";
import { puzzleIn, Work } from "./work.js";

const MOST_COLOURS = 8; // of a new puzzle

export async function open() {
  const modes = { play: t("Play"), explain: t("Explain"), draw: t("Draw"), clues: t("Clues") };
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
  const credit = h("small", { class: "quiet" });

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
  const reveal = button(t("Show the solution"), () => work.reveal());
  const forget = button(t("Discard the goal picture"), () => work.edit((r) => delete r.solution));
  const stalls = h("p", { class: "quiet" }, t("Dots mark the cells that line logic leaves open."));
  const verdict = new Verdict("nonogram", stalls, row(repair, reveal, forget), typos);
  const [credits, timer, photo] = [new Credits(work), new Timer(work), new Photo(work)];
  const helpful = new Changes(board);
  const palette = new Colours(work, whole);
  const editor = new ClueEditor(work, (side, index) => board.light({ [side]: index }));
  board.onclue = (side, index) => work.mode === "clues" && editor.focus(side, index);
  const unreadable = card(
    t("Clues"),
    h("p", {}, t("Some of the typed clues can't be read yet.")),
    row(button(t("Edit the clues"), () => work.switchTo("clues"), { class: "primary" })),
  );
  const fromImage = (file) =>
    imageDialog(work, file, (made) => {
      work.start(made.puzzle, "draw", true);
      showChanges(made);
    });
  const tracing = card(
    t("Picture"),
    changes,
    h("p", { class: "quiet" }, t("Draw on the grid, or drop an image on this page.")),
    row(button(t("From an image"), () => fromImage())),
  );
  const again = card(t("Your grid"), row(timer.againButton()));
  const keys = keysCard([
    ["← ↑ → ↓", t("Move. With Shift, carry the cell's paint along.")],
    [
      t("Space"),
      t("Paint with the brush. For a straight line or a rectangle, press it at both ends."),
    ],
    ["X", t("Mark a blank, as the right mouse button does.")],
    ["1 … 9", t("Paint in that colour.")],
    ["⌫", t("Erase")],
    ["Esc", t("Drop the stroke that is under way.")],
    ["Ctrl+Z, Ctrl+Y", t("Undo and redo")],
  ]);
  const editorKeys = keysCard([
    ["↵ ↓ ↑", t("Go to the next line, or the one before.")],
    ["⇧ ↵", t("Insert a line.")],
    ["⇧ ⌫", t("Delete the line, if it is empty.")],
  ]);

  /** `found` is a solution of the clues that are being edited. */
  function showGrid(found) {
    const { palette, symbols, puzzle, entries, solution } = work.record;
    const isDrawing = work.mode === "draw" && work.isRevealed;
    const mode = isDrawing || work.mode === "clues" ? work.mode : "play";
    const cells = { play: entries, draw: solution, clues: work.isRevealed ? found : null }[mode] ??
      blank(work.record, isDrawing ? 0 : null);
    board.show({ palette, symbols, cells, givens: isDrawing ? null : puzzle, mode });
    if (work.record.rows) board.showClues(work.record);
  }

  let drawn; // a record whose clues are known to be those of its picture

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
    work.inTurn(() => work.lane.run(check));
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

  /** Works any typed text into the clues. The text stays while a line of it can't be read. */
  async function readTyped(ask) {
    const reading = await reread(ask, await whole(ask));
    const { typed } = work.record;
    const isRead = !faultsIn(reading).length;
    if (typed) work.amend(isRead ? reading.puzzle : { ...reading.puzzle, typed });
    return reading;
  }

  function markReport({ open, solutions, conflict }) {
    board.grid.mark("varies", open ?? differences(solutions));
    board.tick({ broken: conflict });
  }

  function judgeClues(ask) {
    // Doubts would withhold the verdict, which is what tells whether they are misreadings.
    const { doubtful: _doubts, ...puzzle } = bare(work.record);
    return verdict.judge(ask, puzzle, (answer) => {
      const [found] = answer.solutions;
      // Edited clues that settle another picture have that as their goal. Undo brings the old back.
      const isOutdated = work.canUndo && puzzle.solution && !same(puzzle.solution, found);
      if (answer.verdict === "unique" && isOutdated) {
        work.amend({ ...work.record, solution: puzzle.solution = found });
      }
      showGrid(found);
      markReport(answer);
      editor.showTypos(answer.typos);
      reveal.hidden = work.isRevealed || !answer.solutions.length;
      forget.hidden = answer.stated_solution?.right ?? true;
    });
  }

  const tasks = {
    play: () =>
      lane.run(async (ask) => {
        const progress = await ask("nonogram/progress", { puzzle: await whole(ask) });
        board.tick(progress);
        const isSolved = progress.solved && Boolean(work.record.entries);
        if (isSolved && isSecret(work)) return work.reveal(); // which shows it all anew
        board.element.classList.toggle("solved", isSolved);
        put(standing, isSolved && h("p", {}, t("The puzzle is solved.")));
        timer.run(!isSolved);
      }),
    explain: () => explanation.start(),
    draw: () =>
      verdict.lane.run(async (ask) => {
        const puzzle = bare(await whole(ask));
        helpful.start(puzzle);
        await verdict.judge(ask, puzzle, (answer) => {
          markReport(answer);
          put(typos, likeliest(work.record, answer.typos).map((typo) => mendButton(work, typo)));
          const stalled = answer.verdict === "unique" && answer.stalled || [];
          board.grid.mark("stalled", stalled);
          stalls.hidden = !stalled.length;
          const isFine = answer.verdict === "unique" && !answer.stalled?.length;
          repair.hidden = isFine || !work.record.solution;
        });
      }),
    clues: () =>
      lane.run(async (ask) => {
        const reading = await readTyped(ask);
        showGrid();
        palette.show();
        editor.card.inert = false;
        editor.showReading(reading);
        editor.show();
        photo.show();
        verdict.word.hidden = verdict.card.hidden = editor.hasFault;
        if (editor.hasFault) markReport({ solutions: [] });
        else verdict.lane.run(judgeClues);
      }),
    unreadable: () =>
      lane.run(async (ask) => {
        await readTyped(ask);
        if (work.record.typed) unreadable.hidden = false;
        else work.onchange();
      }),
  };

  function show() {
    for (const part of [hints, explanation, verdict, palette, helpful]) part.clear();
    lane.stop();
    for (const each of [standing, changes, typos]) put(each);
    for (const each of [stalls, reveal, forget]) each.hidden = true;
    repair.hidden ||= work.mode !== "draw";
    credits.show();
    credit.hidden = !put(credit, creditOf(work.record)).textContent;
    photo.show();
    if (work.mode !== "play") timer.run(false);
    palette.show();
    showGrid();
    board.element.classList.remove("solved");
    board.grid.mark("stalled");
    let mode = work.mode === "draw" && !work.isRevealed ? "veiled" : work.mode;
    if (work.record.typed && mode !== "clues") mode = "unreadable";
    editor.card.inert = !work.record.rows; // until a stroke's clues have come
    if (mode === "clues" && work.record.rows) editor.show();
    const making = [
      board.element,
      board.tools,
      verdict.word,
      verdict.card,
      palette.card,
      credits.card,
    ];
    showOnly(mode, {
      play: [board.element, board.tools, timer.element, standing, hints.card, again, keys],
      explain: [explanation.pictures, explanation.card],
      draw: [...making, tracing, keys],
      clues: [...making, editor.card, editorKeys],
      veiled: [veiled],
      unreadable: [],
    });
    credits.card.hidden ||= isSecret(work);
    unreadable.hidden = true; // until the server has found a fault
    verdict.card.hidden ||= mode === "clues" && editor.hasFault;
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
    aside: [timer.element, verdict.word],
    stage: [
      [veiled, unreadable, board.element, hints.pictures, explanation.pictures],
      [board.tools, photo.card],
    ],
    panel: [
      standing,
      hints.card,
      again,
      explanation.card,
      editor.card,
      lane.element,
      verdict.card,
      helpful.card,
      tracing,
      palette.card,
      credits.card,
      keys,
      editorKeys,
      credit,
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

const reread = (ask, { typed, ...puzzle }) => ask("nonogram/clues", { puzzle, ...typed });

/** Makes the clues of a picture, or of typed text, which is refused if a line can't be read. */
async function withClues(ask, record) {
  if (record.typed) {
    const reading = await reread(ask, record);
    const [fault] = faultsIn(reading);
    if (fault) throw new Refusal(fault);
    return reading.puzzle;
  }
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
const colours = () => field(t("Colours"), number("colours", 1, 1, MOST_COLOURS));

function newDialog(work) {
  const content = [
    row(field(t("Width"), side("width", 15)), field(t("Height"), side("height", 15))),
    row(colours(), field(t("Grade"), select("grade", { "": t("any"), ...grades() }, "easy"))),
  ];
  const actions = { generate: t("Generate"), draw: t("Blank grid"), clues: t("Type the clues") };
  dialog(t("New nonogram"), content, actions, async (values, ask, action) => {
    const [width, height, colours] = [values.width, values.height, values.colours].map(Number);
    if (action !== "generate") {
      const empty = { rows: table(height, 0), columns: table(width, 0) };
      if (action === "draw") empty.solution = table(height, width, 0);
      const { puzzle } = await ask("nonogram/colours", { puzzle: empty, add: colours - 1 });
      work.start(puzzle, action, action === "draw");
    } else {
      const wish = { size: [width, height], colours, grade: values.grade || null };
      work.start(await ask("nonogram/generate", wish), "play");
    }
  });
}

/** An image may be of a puzzle's clues, or a picture to make a puzzle of. */
function imageDialog(work, dropped, show) {
  const content = [
    dropped
      ? h("p", {}, dropped.name)
      : field(t("Image"), input("file", { type: "file", required: true })),
    row(field(t("Longer side, in cells"), side("size", 25)), colours()),
  ];
  const actions = { make: t("Make the puzzle"), read: t("It shows a puzzle: read the clues") };
  dialog(t("From an image"), content, actions, async (values, ask, action) => {
    if (action === "read") return read(work, ask, { file: dropped ?? values.file });
    const file = await upload(dropped ?? values.file);
    const body = { file, size: Number(values.size), colours: Number(values.colours) };
    show(await ask("nonogram/from-image", body));
  });
}

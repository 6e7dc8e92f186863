// Playing, explaining and setting a Sudoku or a Latin square, with any further rules.

import { ask, Lane } from "./api.js";
import { bench, puzzleActions, showOnly } from "./bench.js";
import { cellsOf, play, setClue } from "./cell-edits.js";
import { button, card, field, input, keysCard, live, row } from "./controls.js";
import { Credits } from "./credits.js";
import { h, put } from "./dom.js";
import { acceptInput } from "./files.js";
import { GridBoard } from "./grid-board.js";
import { Keypad } from "./keypad.js";
import { Photo } from "./photo.js";
import { bare } from "./records.js";
import { cellsIn, RuleTools } from "./rule-tools.js";
import { recall, remember } from "./storage.js";
import { Explanation, Hints, Verdict } from "./teaching.js";
import { Timer } from "./timer.js";
import { cellName, t } from "./words.js";

/**
 * `modes` has the labels of Play, Explain and Set, in that order, and of any others. `extend(board)`
 * gives the family's own parts: their `stage` and `panel`, which of them are `shown` in each mode,
 * and `show(mode)`, which may return another mode. `solved` gives more to say of a solved puzzle.
 */
export async function gridView(work, { title, modes, tabs, create, extend }) {
  const family = work.view;
  const isSetting = () => work.mode === work.modes[2];
  const { groups } = await ask("tools");
  const board = new GridBoard(family, title);
  const keypad = new Keypad(board, (kind, value) => {
    if (isSetting()) return work.edit((record) => setClue(record, board.places, value));
    return work.mode === "play" && work.edit((record) => play(record, board.places, kind, value));
  }, () => work.undo());
  const tools = new RuleTools(work, board, groups, takePen);
  const [hints, explanation] = [new Hints(work, board), new Explanation(work)];
  const [credits, timer, photo] = [new Credits(work), new Timer(work), new Photo(work)];
  const [lane, standing] = [new Lane(), live("standing")];
  const truth = input("truth", {
    type: "checkbox",
    role: "switch",
    onchange: () => {
      remember("truth", truth.checked);
      work.reveal();
    },
  });
  const verdict = new Verdict(family);
  const truthField = field(t("True candidates"), truth);
  const own = extend(board);

  // The grid keeps the focus, so that keys and buttons can be mixed.
  const pad = h(
    "div",
    { class: "pad", onmousedown: (event) => event.target.closest("button") && keepFocus(event) },
    [tools.element, keypad.element, row(keypad.erase, board.several, board.zoom), truthField],
  );
  board.keypad = pad;
  const keepFocus = (event) => {
    event.preventDefault();
    if (board.selection.size) board.grid.element.focus({ preventScroll: true });
  };
  const ruleList = h("details", {}, h("summary", {}, t("Each rule")), tools.list);
  const rules = card(t("Rules"), board.notes, ruleList);
  board.onframe = (frame, stated) => {
    tools.showList(frame.rules, stated);
    ruleList.hidden = !isSetting() || !tools.list.firstChild;
  };
  board.onselect = () => photo.show(board.places.map((place) => cellName(...place)));

  const yours = card(
    t("Your grid"),
    row(
      button(t("Fill in pencil marks"), () =>
        lane.run(async (ask) => {
          const { candidates } = await ask(`${family}/candidates`, { puzzle: work.record });
          work.replace({ ...work.record, candidates });
          board.makeRoom();
        })),
      timer.againButton(),
      own.buttons,
    ),
  );
  const keys = keysCard([
    ["← ↑ → ↓", t("Move. With Shift, select several cells.")],
    ["M", t("Select several: the arrows then only move, and Space picks a cell.")],
    [
      "1 … 9",
      t("Write. With Shift, a corner mark; with Ctrl, a centre mark; with both, a colour."),
    ],
    [`Z X C V, ${t("Space")}`, t("Switch between digits, corner marks, centre marks and colours.")],
    [t("Enter"), t("With a setter's tool, draw on the selected cells.")],
    ["⌫", t("Erase")],
    ["Ctrl+Z, Ctrl+Y", t("Undo and redo")],
    ["Ctrl+V", t("Paste a puzzle")],
  ]);

  function takePen() {
    const isDrawing = isSetting() && tools.isOpen;
    board.pen = isDrawing ? tools : keypad;
    board.keepMargin(isDrawing && tools.drawsOutside ? 0.9 : 0);
    keypad.element.hidden = keypad.erase.hidden = isDrawing;
  }

  /** The setter's cells, with what the last verdict found for the empty ones. */
  let found = { id: null };
  function draft() {
    const { record } = work;
    const cells = cellsOf({ ...bare(record), entries: record.doubtful && record.entries });
    const marks = truth.checked && found.id === work.id && found.marks;
    return cells.map((cell, index) =>
      marks
        ? { ...cell, centre: marks[index].length < record.puzzle.length ? marks[index] : [] }
        : cell
    );
  }

  function showFindings({ verdict, solutions, candidates, open, conflict, conflict_rules }) {
    board.grid.mark("varies", truth.checked && candidates ? [] : open);
    board.grid.mark("clash", conflict);
    board.grid.mark("shaded", conflict_rules?.flatMap(cellsIn));
    // Unless there is one solution, the findings come with the second answer.
    if (["multiple", "none"].includes(verdict) && !open && !conflict) return;
    const only = verdict === "unique" && solutions[0].flat().map((value) => [value]);
    found = { id: work.id, marks: only || candidates?.flat() };
    board.element.classList.remove("unsure");
    board.showCells(draft());
  }

  const tasks = {
    play: () =>
      lane.run(async (ask) => {
        const { clashes, solved } = await ask(`${family}/progress`, { puzzle: work.record });
        board.grid.mark("clash", clashes);
        put(standing, solved && [h("p", {}, t("The puzzle is solved.")), own.solved?.()]);
        timer.run(!solved);
      }),
    explain: () => explanation.start(),
    set: () => verdict.lane.run((ask) => verdict.judge(ask, bare(work.record), showFindings)),
  };

  let last;
  function show() {
    for (const part of [hints, explanation, verdict]) part.clear();
    lane.stop();
    put(standing);
    credits.show();
    // Whoever types in a plain puzzle may well mean to play it.
    const isVariant = work.record.rules.some(({ type }) => type !== "boxes");
    truth.checked = work.isRevealed && (recall("truth") ?? isVariant);
    const isPlaying = work.mode === "play";
    board.show(work.record, isPlaying ? cellsOf(work.record) : draft());
    board.element.classList.toggle("unsure", isSetting() && truth.checked);
    if (last !== `${work.mode} ${work.id}`) {
      for (const name of ["varies", "clash"]) board.grid.mark(name);
    }
    last = `${work.mode} ${work.id}`;
    board.grid.mark("doubtful", work.record.doubtful?.filter((name) => /^r\d+c\d+$/.test(name)));
    takePen();
    keypad.show(isPlaying);
    tools.show();
    board.onselect();
    if (!isPlaying) timer.run(false);
    const usual = isSetting() ? "set" : work.mode;
    const mode = own.show(usual) ?? usual;
    const always = [board.element, pad, rules, keys];
    ruleList.hidden = mode !== "set" || !tools.list.firstChild;
    showOnly(mode, {
      play: [...always, timer.element, standing, hints.card, yours],
      explain: [explanation.pictures, explanation.card, rules],
      set: [...always, tools.element, truthField, verdict.word, verdict.card, credits.card],
    }, own.shown);
    tasks[mode]?.();
  }

  acceptInput(work);
  bench(work, {
    title,
    modes,
    tabs,
    actions: puzzleActions(work, create),
    aside: [timer.element, verdict.word],
    stage: [own.stage, board.element, hints.pictures, explanation.pictures],
    panel: [
      [standing, pad, photo.card, hints.card, explanation.card, verdict.card, rules, yours],
      [own.panel, credits.card, lane.element, keys],
    ],
    show,
  });
}

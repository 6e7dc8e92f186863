// The games view. The record has the first position and the moves, and the server replays them.

import { ask, Lane } from "./api.js";
import { bench } from "./bench.js";
import { button, card, choices, dialog, field, input, live, select } from "./controls.js";
import { h, paragraphs, put } from "./dom.js";
import { boardFor, Roving } from "./game-boards.js";
import { exportDialog } from "./sharing.js";
import { recall, remember } from "./storage.js";
import { about, t } from "./words.js";
import { recordIn, Work } from "./work.js";

const THINKING = 700; // ms, so that the player sees one move before the next

const start = (position, more) => ({
  version: 1,
  family: "game",
  position,
  moves: [],
  computer_starts: false,
  mistakes: 0,
  ...more,
});
const example = (name) => `${name} ${about.games[name]}`;
const match = ({ position, moves }) => ({ position, moves });
const isYours = (record, turn) => (turn % 2 === 1) === Boolean(record.computer_starts);

export async function open() {
  const work = await Work.open("game", {
    modes: ["play"],
    read: async (link) => {
      const record = start("", await recordIn(link));
      await ask("game/choose", { ...match(record), mistakes: record.mistakes });
      return record;
    },
    fresh: () => start(example("nim")),
  });
  const names = {
    nim: "Nim",
    fibonacci: "Fibonacci",
    turtles: t("Turtles"),
    "tiouk-tiouk": "Tiouk-Tiouk",
    poker: t("Poker"),
  };
  const tabs = choices(t("Game"), names, (name) => {
    const { computer_starts, mistakes } = work.record;
    work.start(start(example(name), { computer_starts, mistakes }));
  });
  const lane = new Lane();
  const hinting = new Lane();
  const table = h("div", { class: "table", role: "group", tabindex: -1, "aria-label": t("Board") });
  const roving = new Roving(table);
  const [status, hint, theory] = [live("status"), live("told"), h("div", { class: "theory" })];
  const [rules, log] = [h("p", { class: "quiet" }), h("ol", { class: "log", reversed: true })];
  const reveal = input("reveal", { type: "checkbox", role: "switch", checked: recall("reveal") });
  const advice = button(t("Hint"), () => hinting.run(advise));
  const panel = [
    card(t("Nim in disguise"), field(t("Show the Nim heaps"), reveal), theory),
    card(t("Game"), rules, advice, hint, hinting.element),
    card(t("Moves"), log),
  ];
  const showTheory = () =>
    panel.forEach((each) => each.classList.toggle("revealed", reveal.checked));
  reveal.addEventListener("change", () => {
    remember("reveal", reveal.checked);
    showTheory();
  });
  showTheory();

  async function advise(ask) {
    const { move, outcome } = await ask("game/choose", match(work.record));
    const none = t("No move wins against best play. Play on, and hope for a mistake.");
    put(hint, h("p", {}, outcome === "win" ? t("This wins: {move}", { move: move.text }) : none));
  }

  async function draw(ask) {
    const { record } = work;
    const game = await ask("game/play", match(record));
    const yours = isYours(record, record.moves.length);
    const hadFocus = table.contains(document.activeElement);
    const play = (move) => {
      if (work.record === record) work.edit(({ moves }) => moves.push(move.typed));
    };
    const last = record.moves.length ? game.turns.at(-1) : null;
    const side = yours === (game.board.mover === "white") ? "white" : "black";
    const moves = yours ? game.moves : [];
    put(table, boardFor(game.board, { moves, play, last, side, isYours: yours }));
    roving.restore(hadFocus);
    tabs.choose(game.game.replace("northcott", "tiouk-tiouk"));
    rules.textContent = game.rules.join(" ");
    put(theory, binarySum(game.theory.table), paragraphs(game.theory.text));
    put(log, game.turns.slice(1).map((turn, i) => logged(turn, isYours(record, i))).reverse());
    advice.disabled = !moves.length;
    status.dataset.turn = game.moves.length ? (yours ? "yours" : "theirs") : "over";
    const ending = yours ? t("The computer wins.") : t("You win.");
    const next = yours ? t("Your move.") : t("The computer is thinking.");
    put(
      status,
      h("b", {}, game.moves.length ? next : ending),
      last && h("p", {}, told(last, !yours)),
    );
    if (yours || !game.moves.length) return;
    await new Promise((resume) => setTimeout(resume, THINKING));
    const { move } = await ask("game/choose", { ...match(record), mistakes: record.mistakes });
    // An amendment, so that one undo takes back the player's move with its answer.
    work.amend({ ...record, moves: [...record.moves, move.typed] });
    await draw(ask);
  }

  // The analysis is of the position that has been reached.
  const exported = (record, answer) => ({ ...match(answer ? work.record : record), answer });

  bench(work, {
    title: t("Games"),
    tabs,
    actions: { create: () => newDialog(work), save: () => exportDialog(work, exported) },
    stage: [status, table, lane.element],
    panel,
    show: () => {
      hinting.stop();
      put(hint);
      if (status.dataset.turn === "over") put(status);
      advice.disabled = true;
      delete status.dataset.turn;
      lane.run(draw);
    },
  });
}

const told = ({ text: move }, isYours) =>
  isYours ? t("You: {move}", { move }) : t("Computer: {move}", { move });

function logged(turn, isYours) {
  const sum = `${turn.heaps.length > 1 ? turn.heaps.join(" ⊕ ") : t("Nim heap")} = ${turn.value}`;
  const theory = h("div", { class: "theory" }, h("b", {}, sum), h("p", {}, turn.remark));
  return h("li", {}, told(turn, isYours), theory);
}

function binarySum({ heading, rows, total }) {
  const line = (cells, tag = "td") =>
    h(
      "tr",
      {},
      cells.map((text, i) => h(tag, { "data-bit": i > 1 && tag === "td" && text }, text)),
    );
  return h(
    "table",
    { "aria-label": t("The heaps in binary") },
    h("thead", {}, line(heading, "th")),
    h("tbody", {}, rows.map((cells) => line(cells))),
    h("tfoot", {}, line(total)),
  );
}

function newDialog(work) {
  const { position, computer_starts: checked, mistakes } = work.record;
  const levels = { 0: t("perfect"), 0.25: t("sometimes careless"), 0.6: t("a beginner") };
  const content = [
    field(t("Position"), input("position", { value: position, spellcheck: "false" })),
    field(t("The computer is"), select("mistakes", levels, mistakes)),
    field(t("The computer starts"), input("computer_starts", { type: "checkbox", checked })),
  ];
  dialog(t("New game"), content, { start: t("Play") }, async (values, ask) => {
    const options = {
      mistakes: Number(values.mistakes),
      computer_starts: !!values.computer_starts,
    };
    const record = start(values.position, options);
    await ask("game/play", match(record));
    work.start(record);
  });
}

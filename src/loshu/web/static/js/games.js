// The games view. The record has the first position and the moves, and the server replays them.

import { ask, Lane } from "./api.js";
import { bench } from "./bench.js";
import { button, card, field, input, live, row } from "./controls.js";
import { h, paragraphs, put } from "./dom.js";
import { tableOf, worked } from "./figures.js";
import { boardFor, pointOut } from "./game-boards.js";
import { example, gameList, isMisere, newDialog, start, withMisere } from "./game-dialog.js";
import { Roving } from "./roving.js";
import { exportDialog } from "./sharing.js";
import { recall, remember } from "./storage.js";
import { t } from "./words.js";
import { recordIn, Work } from "./work.js";

const THINKING = 700; // ms, so that the player sees one move before the next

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
  const [lane, hinting, proving] = [new Lane(), new Lane(), new Lane()];
  const misere = input("misere", { type: "checkbox" });
  const games = gameList(begin);
  games.setAttribute("aria-label", t("Game"));
  misere.addEventListener("change", () => begin(work.record.position));
  const table = h("div", { class: "table", role: "group", tabindex: -1, "aria-label": t("Board") });
  const roving = new Roving(table);
  const [status, hint, theory] = [live("status"), live("told"), h("div", { class: "theory" })];
  const rules = h("p", { class: "quiet" });
  const log = h("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": t("Moves") });
  const proof = h("div", { class: "game-proof", tabindex: -1 });
  const reveal = input("reveal", { type: "checkbox", role: "switch", checked: recall("reveal") });
  const advice = button(t("Hint"), () => hinting.run(advise));
  const panel = [
    card(t("Rules"), rules, advice, hint, hinting.element, proving.element),
    card(t("Nim in disguise"), field(t("Show the Nim heaps"), reveal), theory),
    card(t("Moves"), log),
  ];
  const showTheory = () =>
    panel.forEach((each) => each.classList.toggle("revealed", reveal.checked));
  reveal.addEventListener("change", () => {
    remember("reveal", reveal.checked);
    showTheory();
  });
  showTheory();
  let legal = [];

  /** The game on show stays if the new one is refused, as misère play of a large one may be. */
  async function begin(text) {
    const { computer_starts, mistakes, position: old } = work.record;
    const position = withMisere(text, misere.checked);
    const isStarted = await work.lane.run(async (ask) => {
      await ask("game/play", { position });
      work.start(start(position, { computer_starts, mistakes }));
    });
    if (!isStarted && text === old) misere.checked = isMisere(work.record.position);
  }

  async function advise(ask) {
    const { move, outcome } = await ask("game/hint", match(work.record));
    const [words, question] = {
      win: [t("This wins: {move}", { move: move?.text }), t("Why does this move win?")],
      draw: [t("This draws: {move}", { move: move?.text }), t("Why is it a draw?")],
      loss: [
        t("No move wins against best play. Play on, and hope for a mistake."),
        t("Why does no move win?"),
      ],
    }[outcome];
    const why = button(question, () => proving.run((ask) => prove(ask, question)));
    put(hint, h("p", {}, words), row(why));
    if (move) pointOut(table, legal.find(({ typed }) => typed === move.typed));
  }

  async function prove(ask, question) {
    const { steps, ending } = await ask("game/explain", match(work.record));
    const titled = (step, index) => [
      h("h3", {}, t("Step {number}: {name}", { number: index + 1, name: step.name })),
      worked(step),
    ];
    const close = button(t("Back to the game"), () => {
      put(proof);
      status.scrollIntoView({ block: "center" });
      roving.restore(true);
    });
    put(proof, card(question, steps.map(titled), h("b", {}, ending.join(" ")), close));
    proof.focus({ preventScroll: true });
    proof.scrollIntoView();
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
    legal = yours ? game.moves : [];
    put(table, boardFor(game.board, { moves: legal, play, last, isYours: yours }));
    roving.restore(hadFocus);
    [games.value, misere.checked] = [game.game, game.misere];
    rules.textContent = game.rules.join(" ");
    const { table: sum, text } = game.theory;
    put(theory, sum && tableOf(sum, t("The heaps in binary")), paragraphs(text));
    put(log, game.turns.slice(1).map((turn, i) => logged(turn, isYours(record, i))).reverse());
    advice.disabled = !legal.length;
    status.dataset.turn = game.moves.length ? (yours ? "yours" : "theirs") : "over";
    const ending = yours === game.misere ? t("You win.") : t("The computer wins.");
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
    tabs: h("div", { class: "game-choice" }, games, field(t("Misère"), misere)),
    actions: {
      create: () => newDialog(work, games.value),
      save: () => exportDialog(work, exported),
    },
    stage: [status, table, lane.element],
    panel,
    show: () => {
      for (const each of [hinting, proving]) each.stop();
      put(hint);
      put(proof);
      if (status.dataset.turn === "over") put(status);
      advice.disabled = true;
      delete status.dataset.turn;
      lane.run(draw);
    },
  });
  document.querySelector("main").append(proof);
}

const told = ({ text: move }, isYours) =>
  isYours ? t("You: {move}", { move }) : t("Computer: {move}", { move });

function logged(turn, isYours) {
  const sum = `${turn.heaps.length > 1 ? turn.heaps.join(" ⊕ ") : t("Nim heap")} = ${turn.value}`;
  const theory = [turn.value !== null && h("b", {}, sum), h("p", {}, turn.remark)];
  return h("li", {}, told(turn, isYours), h("div", { class: "theory" }, theory));
}

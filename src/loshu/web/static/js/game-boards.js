// Boards for the games. The server says which spots make each move, so no rule is known here.

import { button, field, row, select } from "./controls.js";
import { h, range, svg } from "./dom.js";
import { figures } from "./figures.js";
import { t } from "./words.js";

/** The spots that the player has picked. A move is played once nothing else can be meant. */
class Picker {
  #ways;
  #waysBySpot = new Map();
  #picked = [];
  #buttons = new Map();
  #pending = h("span", { "aria-live": "polite" });
  #finish = button(t("Finish the move"), () => this.play(this.#meant()), {
    class: "primary",
    disabled: true,
  });

  constructor(moves, play) {
    this.play = play;
    this.#ways = moves.flatMap((move) => move.picks.map((spots) => ({ move, spots })));
    for (const way of this.#ways) {
      for (const id of way.spots) {
        this.#waysBySpot.set(id, [...this.#waysBySpot.get(id) ?? [], way]);
      }
    }
    this.element = this.#ways.some(({ spots }) => spots.length > 1) &&
      h("div", { class: "game-finish" }, this.#pending, this.#finish);
  }

  /** A button, if some move uses the spot. One that makes a move at once is named for that. */
  spot(id, [r, c], label, attributes, children) {
    const ways = this.#waysBySpot.get(id);
    if (!ways) return h("span", attributes, children);
    const isWhole = ways.length === 1 && ways[0].spots.length === 1;
    const name = isWhole ? ways[0].move.text : label;
    const made = h("button", {
      ...attributes,
      ...!isWhole && { "aria-pressed": false },
      type: "button",
      tabindex: -1,
      "aria-label": name,
      title: name,
      "data-row": r,
      "data-column": c,
      "data-spot": id,
      onclick: () => this.#pick(id),
    }, children);
    this.#buttons.set(id, made);
    return made;
  }

  #including(picked) {
    return this.#ways.filter(({ spots }) => picked.every((id) => spots.includes(id)));
  }

  #meant() {
    return this.#including(this.#picked).find(({ spots }) => spots.length === this.#picked.length)
      ?.move;
  }

  /** A spot that can't go with those picked so far starts a new move. */
  #pick(id) {
    const others = this.#picked.filter((each) => each !== id);
    if (others.length < this.#picked.length) this.#picked = others;
    else this.#picked = this.#including([...others, id]).length ? [...others, id] : [id];
    const [open, move] = [this.#including(this.#picked), this.#meant()];
    const isCertain = move && open.length === 1;
    this.#finish.disabled = !move || isCertain;
    if (isCertain) return this.play(move);
    const next = new Set(open.flatMap(({ spots }) => spots));
    for (const [each, made] of this.#buttons) {
      if (made.hasAttribute("aria-pressed")) {
        made.setAttribute("aria-pressed", this.#picked.includes(each));
      }
      made.classList.toggle("apart", !next.has(each));
    }
    this.#pending.textContent = move?.text ?? "";
  }
}

/** `moves` is empty on the computer's turn. `last` is the move that led here. */
export function boardFor(board, { moves, play, last, isYours }) {
  const picker = new Picker(moves, play);
  const parts = (board.parts ?? [board]).map((part, index) => {
    const number = index + 1;
    const turn = {
      isYours,
      play,
      moves: moves.filter((move) => move.part === number),
      changes: last?.changes.filter((change) => (change.part ?? 1) === number) ?? [],
      // Arrow keys go from the last row of one part to the first of the next.
      spot: (line, along, [r, c], label, attributes, ...children) =>
        picker.spot(
          `${number}.${line}.${along}`,
          [1000 * index + r, c],
          board.parts ? t("Game {part}: {sentence}", { part: number, sentence: label }) : label,
          attributes,
          children,
        ),
    };
    const title = t("Game {part}: {sentence}", { part: number, sentence: part.title });
    return h(
      "div",
      { class: "game-part" },
      board.parts && h("h2", {}, title),
      KINDS[part.kind](part, turn),
      h("p", { class: "quiet help" }, part.help.join(" ")),
    );
  });
  return [parts, picker.element];
}

/** Rings the spots of a move, or chooses it in its list. */
export function pointOut(table, move) {
  for (const id of move.picks[0] ?? []) {
    table.querySelector(`[data-spot="${id}"]`).classList.add("hinted");
  }
  for (const option of table.querySelectorAll("option")) {
    if (option.value === move.typed) option.selected = true;
  }
}

const isButton = (spot) => spot instanceof HTMLButtonElement;

function heaps({ heaps: sizes, names, reserves, splits }, { spot, moves, changes, isYours }) {
  const rows = sizes.map((size, r) => {
    const name = names[r];
    const last = changes.find(({ place }) => place === r + 1);
    const left = last?.to.split("+").reduce((sum, part) => sum + Number(part), 0);
    const room = moves.length && reserves ? reserves[0] : 0;
    const label = (n) => t("Bean {n} of heap {heap}", { n, heap: name });
    const bean = (n) => {
      const gap = splits && spot(r + 1, -n, [r, n + 0.5], label(n), { class: "gap" });
      return [spot(r + 1, n, [r, n], label(n), { class: "bean" }), isButton(gap) && gap];
    };
    return h(
      "div",
      { class: "heap", role: "group", "aria-label": t("Heap {n}: {size}", { n: name, size }) },
      h("b", { "aria-hidden": true }, name, h("small", {}, `${size}`)),
      h(
        "div",
        { class: splits ? "tray splits" : "tray" },
        range(size, 1).map(bean),
        range(room, size + 1).map((n) => spot(r + 1, n, [r, n], label(n), { class: "room" })),
        range(last ? Math.max(0, last.from - left - room) : 0).map(() =>
          h("span", { class: "gone" })
        ),
      ),
    );
  });
  const [yours, theirs] = isYours ? reserves ?? [] : reserves?.toReversed() ?? [];
  const bowl = (label, n) =>
    h("div", { class: "bowl" }, h("p", {}, label), range(n).map(() => h("i")));
  const bowls = reserves && h(
    "div",
    { class: "bowls" },
    bowl(t("Your reserve: {n}", { n: yours }), yours),
    bowl(t("The computer's reserve: {n}", { n: theirs }), theirs),
  );
  return [h("div", { class: "heaps" }, rows), bowls];
}

function turtle() {
  const part = (name, d) => svg("path", { class: name, d });
  return svg(
    "svg",
    { viewBox: "0 0 64 44", "aria-hidden": true },
    part("skin", "M13 30h9v7a4.5 4.5 0 0 1-9 0zM33 30h9v7a4.5 4.5 0 0 1-9 0zM8 27 1 33l10-1z"),
    part("skin", "M46 24c2-9 16-9 16-1 0 6-7 8-16 8z"),
    part("eye", "M56 20.500a1.3 1.3 0 1 0 .1 0z"),
    part("shell", "M6 29C6 0 49 0 49 29q0 3-3 3H9q-3 0-3-3z"),
    part("plates", "M21 15h13l4 8-4 9M21 15l-4 8 4 9M21 15l-3-5M34 15l3-5M17 23H7M38 23h10"),
  );
}

function turtles({ turtles: ways }, { spot, changes }) {
  const each = [...ways].map((way, index) => {
    const n = index + 1;
    const label = way === "U" ? t("Turtle {n}, up", { n }) : t("Turtle {n}, down", { n });
    const wasTurned = changes.some(({ place }) => place === n);
    const look = { class: `turtle ${way === "D" ? "down" : "up"} ${wasTurned ? "last" : ""}` };
    const made = spot(1, n, [0, n], label, look, turtle(), h("span", {}, `${n}`));
    return isButton(made) ? made : asImage(made, label);
  });
  return h("div", { class: "turtles" }, each);
}

function asImage(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

const wasUsed = (changes, square) =>
  changes.some(({ from, to }) => [from, to].includes(`${square}`));

function pieces({ lines, in_columns: inColumns, mover }, { spot, changes, isYours }) {
  const length = Math.max(...lines.map((line) => line.length));
  const [height, width] = inColumns ? [length, lines.length] : [lines.length, length];
  const players = { W: t("White"), B: t("Black") };
  const square = (place) => {
    const [line, along] = inColumns ? place.toReversed() : place;
    const mark = lines[line - 1][along - 1];
    const isLast = wasUsed(changes.filter((change) => change.place === line), along);
    const look = `${mark ? (line % 2 ? "light" : "dark") : "void"} ${isLast ? "last" : ""}`;
    const piece = players[mark] && asImage(
      h("i", { class: mark === "W" ? "white" : "black" }),
      t("{player}, line {line}, square {n}", { player: players[mark], line, n: along }),
    );
    return spot(line, along, place, "", { class: look }, piece);
  };
  const number = (n) => h("b", { "aria-hidden": true }, n ? `${n}` : "");
  const rows = range(height, 1).map((r) => [number(r), range(width, 1).map((c) => square([r, c]))]);
  const side = players[isYours === (mover === "white") ? "W" : "B"];
  return [
    h("div", { class: "pieces", "--rows": height, "--columns": width }, [
      range(width + 1).map(number),
      rows,
    ]),
    h("p", {}, t("You play {side}.", { side })),
  ];
}

function strip({ squares }, { spot, changes }) {
  const length = Math.max(...squares, ...changes.map(({ from }) => Number(from)));
  const each = range(length, 1).map((n) => {
    const look = { class: `${n % 2 ? "light" : "dark"} ${wasUsed(changes, n) ? "last" : ""}` };
    const coin = squares.includes(n) &&
      asImage(h("i", { class: "coin" }), t("A coin on square {n}", { n }));
    return spot(1, n, [0, n], "", look, coin, h("small", { "aria-hidden": true }, `${n}`));
  });
  return h("div", { class: "coin-strip" }, each);
}

function list({ figures: drawn, title }, { moves, play }) {
  const menu = select("move", Object.fromEntries(moves.map(({ typed, text }) => [typed, text])));
  const chosen = () => play(moves.find(({ typed }) => typed === menu.value));
  const controls = row(field(t("Moves"), menu), button(t("Play"), chosen, { class: "primary" }));
  return [figures(drawn, title), moves.length > 0 && controls];
}

const KINDS = { heaps, turtles, pieces, strip, list };

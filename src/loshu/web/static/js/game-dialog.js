// Starting a game. A position is text, as on the command line, and the server reads it.

import { Lane } from "./api.js";
import { button, dialog, field, input, row, select } from "./controls.js";
import { h } from "./dom.js";
import { about, t } from "./words.js";

const MISERE = /\s*--mis[eè]re(?!\S)/g;

export const start = (position, more) => ({
  version: 1,
  family: "game",
  position,
  moves: [],
  computer_starts: false,
  mistakes: 0,
  ...more,
});

export const example = (name) => `${name} ${about.games[name]}`;
export const isMisere = (position) => position.search(MISERE) >= 0;
export const withMisere = (position, on) => position.replace(MISERE, "") + (on ? " --misere" : "");

/** The built-in games, and `sum`, each with a position to start from. */
export function gameList(onpick) {
  const list = select("game", { ...about.game_titles, sum: t("A sum of games") });
  list.addEventListener("change", () => {
    onpick(list.value === "sum" ? "nim 3 + kayles 5 + turtles DUDU" : example(list.value));
  });
  return list;
}

export function newDialog(work, name) {
  const { position: value, computer_starts: checked, mistakes } = work.record;
  const levels = { 0: t("perfect"), 0.25: t("sometimes careless"), 0.6: t("a beginner") };
  const lane = new Lane();
  const position = input("position", { value, spellcheck: "false", autocapitalize: "off" });
  const misere = input("misere", { type: "checkbox", checked: isMisere(value) });
  const write = (text) => {
    lane.stop();
    position.value = withMisere(text, misere.checked);
  };
  const games = gameList(write);
  games.value = name;
  misere.addEventListener("change", () => write(position.value));
  position.addEventListener("input", () => {
    lane.stop();
    misere.checked = isMisere(position.value);
  });
  const shuffle = async (ask) => {
    position.value = (await ask("game/generate", { position: position.value })).position;
  };
  const content = [
    field(t("Game"), games),
    field(t("Position"), position),
    h("p", { class: "quiet" }, t("Change the example as you like. A + adds another game.")),
    row(button(t("A random position like this"), () => lane.run(shuffle))),
    lane.element,
    field(t("Misère play: whoever can't move wins."), misere),
    field(t("The computer starts"), input("computer_starts", { type: "checkbox", checked })),
    field(t("The computer is"), select("mistakes", levels, mistakes)),
  ];
  const box = dialog(t("New game"), content, { start: t("Play") }, async (values, ask) => {
    lane.stop();
    await ask("game/play", { position: values.position });
    work.start(start(values.position, {
      mistakes: Number(values.mistakes),
      computer_starts: Boolean(values.computer_starts),
    }));
  });
  box.addEventListener("close", () => lane.stop());
}

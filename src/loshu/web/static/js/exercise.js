// A lesson's exercise. The learner picks a cell and a value, and the server marks that claim.

import { Lane } from "./api.js";
import { anySeed } from "./bench.js";
import { button, card, live, row } from "./controls.js";
import { h, paragraphs, put } from "./dom.js";
import { figure, figures } from "./figures.js";
import { Roving } from "./roving.js";
import { cellWords, t } from "./words.js";

/** The address keeps the exercise's seed, so that a reload or a link gives the same one. */
export function exerciseCard(family, { id: technique, name }) {
  const [lane, body] = [new Lane(), h("div")];
  const [path, query] = location.hash.split("?");
  const load = (seed) =>
    lane.run(async (ask) => {
      const exercise = await ask("learn/exercise", { family, technique, seed });
      const { token } = await ask("link", { record: exercise.puzzle });
      history.replaceState(null, "", `${path}?exercise=${seed}`);
      const play = h(
        "a",
        { class: "lesson-link", href: `#/${family}/play/${token}` },
        t("Open in Play"),
      );
      const another = button(t("Another exercise"), () => load(anySeed()));
      put(body, attempt({ family, technique }, name, exercise, lane, [another, play]));
      body.querySelector(".exercise-cells [tabindex='0']").focus({ preventScroll: true });
      body.parentElement.scrollIntoView({ block: "nearest" });
    });
  const seed = new URLSearchParams(query).get("exercise");
  const first = button(t("Try an exercise"), () => load(anySeed()), { class: "primary" });
  put(body, row(first));
  if (/^\d{1,15}$/.test(seed)) load(Number(seed));
  return card(t("Exercise"), body, lane.element);
}

function attempt(lesson, name, exercise, lane, onward) {
  const { puzzle, removes, choices } = exercise;
  const [values, said] = [h("div", { class: "exercise-values" }), live("told")];
  const board = figure(exercise.figure, t("Exercise"));
  const stage = h("div", { class: "figures" }, board);
  const shares = Object.entries(exercise.figure.grid).map(([key, share]) => [`--${key}`, share]);
  const cells = choices.map((cell) =>
    h("button", {
      type: "button",
      "aria-label": `${cellWords(cell.row - 1, cell.column - 1)}: ${
        cell.values.map(([, label]) => label).join(", ")
      }`,
      "aria-pressed": false,
      "data-row": cell.row,
      "data-column": cell.column,
      "--row": cell.row,
      "--column": cell.column,
      onclick: (event) => choose(cell, event),
    })
  );
  const attributes = { class: "exercise-cells", role: "group", "aria-label": t("Open cells") };
  const spots = h("div", { ...attributes, ...Object.fromEntries(shares) }, cells);
  board.append(spots);
  new Roving(spots).restore(false);

  function choose({ row: r, column, values: labels }, { target, detail }) {
    lane.stop();
    put(said);
    for (const each of cells) each.setAttribute("aria-pressed", each === target);
    const cell = `r${r}c${column}`;
    const label = removes ? t("Remove from {cell}:", { cell }) : t("{cell} is:", { cell });
    const buttons = labels.map(([value, text]) =>
      button(text, () => mark({ row: r, column, value }))
    );
    put(values, h("div", { role: "group", "aria-label": label }, h("b", {}, label), buttons));
    if (!detail) buttons[0].focus(); // by keyboard
    values.scrollIntoView({ block: "nearest" });
  }

  function mark(claim) {
    lane.run(async (ask) => {
      const { mark, step } = await ask("learn/answer", { ...lesson, puzzle, claim });
      const words = {
        right: t("Right."),
        true: t("That is true, but it is not what this technique finds here. Try again."),
        wrong: t("No, that would be a mistake. Try again."),
      }[mark];
      put(said, words && h("p", { "data-mark": mark }, words));
      if (step) reveal(step);
      else said.scrollIntoView({ block: "nearest" });
    });
  }

  function reveal(step) {
    stage.replaceWith(figures(step.figures, step.name));
    said.append(...paragraphs(step.text.split("\n")));
    for (const each of [task, values, help]) each.remove();
    onward[0].classList.add("primary");
    onward[0].focus({ preventScroll: true });
  }

  const task = h(
    "div",
    { class: "told" },
    h("p", {}, t("Find the next step. The technique is: {name}.", { name })),
    h(
      "p",
      { class: "quiet" },
      removes
        ? t("Pick a cell, and then a candidate that it loses.")
        : t("Pick a cell, and then what goes in it."),
      !exercise.is_easiest && ` ${t("This position has an easier step too.")}`,
    ),
    exercise.notes.map((note) => h("p", { class: "quiet" }, note)),
  );
  const help = row(
    button(t("Where"), () => {
      put(said, h("p", {}, exercise.where));
      choices.forEach((cell, index) => cells[index].classList.toggle("sought", cell.is_sought));
    }),
    button(t("Show the answer"), () => mark()),
  );
  const beside = h("div", { class: "exercise-side" }, values, said, help, row(onward));
  return [task, h("div", { class: "worked" }, stage, beside)];
}

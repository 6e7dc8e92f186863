// What the views of magic and Latin squares share.

import { Lane } from "./api.js";
import { anySeed } from "./bench.js";
import { button, card, choices, dialog, field, number, row } from "./controls.js";
import { table } from "./dom.js";
import { alone, bare, hasProgress } from "./records.js";
import { about, t } from "./words.js";

export function squareTabs(view) {
  const names = { magic: t("Magic"), latin: t("Latin"), walk: t("Siamese walk") };
  const tabs = choices(t("Squares"), names, (name) => location.hash = `#/${name}`);
  tabs.choose(view);
  return tabs;
}

export const mapped = (grid, change) =>
  grid.map((row, r) => row.map((value, c) => change(value, r, c)));

/** Completing and transforming. Each of the `transforms` is a label, and a function for options. */
export class SquareTools {
  lane = new Lane();

  constructor(work, transforms) {
    this.work = work;
    const withSolution = (use) => () =>
      this.lane.run(async (ask) => {
        const { solutions, text } = await ask(`${work.view}/solve`, { puzzle: bare(work.record) });
        if (solutions.length) use(solutions[0], work.record);
        else this.lane.complain(text[0]);
      });
    this.solve = button(
      t("Show the solution"),
      withSolution((solution, record) => {
        const entry = (value, r, c) => record.puzzle[r][c] === null ? value : null;
        work.replace({ ...record, entries: mapped(solution, entry) });
      }),
    );
    // The full square is kept apart, or the puzzle would be lost and its link would be the answer.
    this.complete = button(
      t("Complete it"),
      withSolution((puzzle, record) => work.start({ ...alone(record), puzzle })),
      { class: "primary" },
    );
    this.changers = transforms.map(([label, options]) =>
      button(label, () =>
        this.lane.run(async (ask) => {
          const body = { puzzle: bare(work.record), ...options() };
          const { puzzle } = await ask(`${work.view}/transform`, body);
          // A player's entries stay with the square that they were made in.
          if (hasProgress(work.record)) work.start(puzzle);
          else work.replace(puzzle);
        }))
    );
    this.card = card(t("Transform"), row(this.complete, this.changers));
  }

  show(canTransform) {
    this.lane.stop();
    this.complete.hidden = !this.work.record.puzzle.flat().includes(null);
    for (const each of this.changers) each.disabled = !canTransform;
  }
}

export const generate = async (ask, family, wish) => alone(await ask(`${family}/generate`, wish));

/** `wishes` are fields for further options of a puzzle. */
export function newDialog(work, wishes = []) {
  const family = work.view;
  const size = number("size", work.record.puzzle.length, 2, about.limits.sides[family]);
  const actions = {
    puzzle: t("A puzzle"),
    classic: t("The classic square"),
    random: t("A random square"),
    blank: t("Blank grid"),
  };
  const content = row(field(t("Order"), size), wishes);
  dialog(t("New square"), content, actions, async (values, ask, action) => {
    const size = Number(values.size);
    const wish = Object.fromEntries(Object.entries({ ...values, size }).filter(([, v]) => v));
    if (action === "puzzle") return work.start(await generate(ask, family, wish), "play");
    const made = action === "blank"
      ? ask(`${family}/read`, { text: JSON.stringify({ puzzle: table(size, size, null) }) })
      : ask(`${family}/build`, { size, seed: action === "random" ? anySeed() : null });
    work.start((await made).puzzle, "edit", true);
  });
}

// The Siamese walk, a step at a time or as a film.

import { ask, Lane, viewSignal } from "./api.js";
import { bench } from "./bench.js";
import { button, card, field, live, select, sides, stepper } from "./controls.js";
import { h, paragraphs, put, svg } from "./dom.js";
import { Grid } from "./grid.js";
import { fileDialog } from "./sharing.js";
import { squareTabs } from "./squares.js";
import { t } from "./words.js";
import { recordIn, Work } from "./work.js";

const ORDERS = [3, 5, 7, 9, 11, 13, 15];
const FILM = 20_000; // ms for the whole walk, where that leaves a step under a second

export async function open() {
  const work = await Work.open("walk", {
    modes: ["watch"],
    read: async (link) => {
      const { size } = await recordIn(link);
      await ask("magic/walk", { size });
      return { version: 1, size: Number(size) };
    },
    fresh: () => ({ version: 1, size: 5 }),
  });
  let walk, grid, timer;
  const lane = new Lane();
  const board = h("div", { class: "board walk" });
  const told = live("told step");
  const trail = svg("path", { class: "trail" });
  const order = select("size", sides(ORDERS));
  order.addEventListener("change", () => work.replace({ version: 1, size: Number(order.value) }));
  const byHand = (step) => {
    run(false);
    go(step);
  };
  const oninput = () => byHand(slider.valueAsNumber);
  const slider = h("input", { type: "range", "aria-label": t("Step"), oninput });
  const toggle = button("", () => run(!timer), { class: "primary" });

  function run(on) {
    clearInterval(timer);
    const last = walk?.steps.length - 1;
    if (on && work.step === last) go(0);
    const onward = () => work.step + 1 < last ? go(work.step + 1) : byHand(last);
    timer = on && walk && setInterval(onward, Math.min(900, FILM / last));
    toggle.textContent = timer ? t("Pause") : t("Watch");
    told.setAttribute("aria-live", timer ? "off" : "polite");
  }

  function go(wanted) {
    if (!walk) return;
    const step = slider.value = work.step = Math.max(0, Math.min(walk.steps.length - 1, wanted));
    const cells = walk.steps.map(({ place }) => grid.indexOf(place[0].cell));
    cells.forEach((index, n) =>
      grid.patch(
        index,
        n <= step,
        (cell) => (cell.textContent = n <= step ? n + 1 : "") || t("empty"),
      )
    );
    grid.mark("selected", [cells[step]]);
    grid.mark("tinted", step ? [cells[step - 1]] : []);
    trail.setAttribute(
      "d",
      step ? arrow(walk.steps[step], cells.slice(step - 1, step + 1), grid) : "",
    );
    const isLast = step === cells.length - 1;
    put(told, paragraphs([walk.steps[step].text, ...isLast ? walk.text : []]));
  }

  async function load(ask) {
    const { size } = work.record;
    order.value = size;
    walk = await ask("magic/walk", { size });
    grid = new Grid(size, size, t("Siamese walk"));
    grid.element.addEventListener("keydown", (event) => grid.steer(event));
    board.style.setProperty("--size", size);
    board.style.setProperty("--letters", `${size * size}`.length);
    const frame = { class: "lines", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true };
    put(board, grid.element, svg("svg", frame, trail));
    slider.max = walk.steps.length - 1;
    go(work.step);
  }

  viewSignal().addEventListener("abort", () => clearInterval(timer));
  const rule = t(
    "Start in the middle of the top row, and keep going one up and one right, wrapping round the edges. Where that cell is taken, go one down.",
  );
  const save = () => fileDialog("magic", null, null, () => ({ puzzle: { puzzle: walk.grid } }));
  bench(work, {
    title: t("Siamese walk"),
    tabs: squareTabs("walk"),
    actions: { save },
    stage: [board, lane.element],
    panel: card(
      t("Siamese walk"),
      stepper(toggle, (by) => byHand(work.step + by)),
      slider,
      told,
      h("p", { class: "quiet" }, rule),
      field(t("Order"), order),
    ),
    show: () => {
      run(false);
      lane.run(load);
    },
  });
}

/** A step that wraps round leaves by one edge, and comes in by another. */
function arrow({ technique }, cells, grid) {
  const [from, to] = cells.map((index) => grid.place(index).map((value) => value + 0.5));
  const [down, across] = technique === "down" ? [1, 0] : [-1, 1];
  const at = ([r, c], share, aside = 0) =>
    `${c + share * across + aside * down} ${r + share * down - aside * across}`;
  const barb = technique === "down" ? 0.09 : 0.065;
  const head = `M${at(to, -0.3 - 1.4 * barb, barb)}L${at(to, -0.3)}L${
    at(to, -0.3 - 1.4 * barb, -barb)
  }`;
  return `M${at(from, 0.3)}L${at(from, 0.5)}M${at(to, -0.5)}L${at(to, -0.3)}${head}`;
}

// What a cell of a Sudoku shows: its symbol or its pencil marks, and its colours.

import { h, put, range } from "./dom.js";
import { t } from "./words.js";

const LEAST_PIXELS = 8; // of a mark's type
const CORNER_SIZE = 0.24; // of a cell
const CENTRE_SIZE = 0.27;
const MORE = "…";
// For each number of marks, the places that they take among nine, in reading order.
const CORNERS = ["", "0", "02", "026", "0268", "01268", "012678", "0123678", "01235678"];

export const colourNames = () => [
  t("grey"),
  t("green"),
  t("purple"),
  t("orange"),
  t("red"),
  t("yellow"),
  t("blue"),
  t("pink"),
  t("brown"),
];

/** `room` has the cell's side in `pixels`, and its `padding`. The result is the cell in words. */
export function drawCell(element, cell, symbols, room) {
  const { given, value, centre, corner, colours } = cell;
  const named = (values) => values.map((each) => symbols[each - 1]).join(" ");
  const slices = colours.map((n, i) => `var(--colour-${n}) 0 ${(i + 1) / colours.length}turn`);
  element.classList.toggle("given", Boolean(given));
  element.classList.toggle("coloured", colours.length > 0);
  element.style.setProperty("--slices", slices.join());
  const hasMarks = !value && centre.length + corner.length > 0;
  put(element, value ? named([value]) : hasMarks && marks(centre, corner, symbols, room));
  const words = [
    value && (given ? t("clue {symbol}", { symbol: named([value]) }) : named([value])),
    !value && centre.length && t("pencil marks {list}", { list: named(centre) }),
    !value && corner.length && t("corner marks {list}", { list: named(corner) }),
    !value && !hasMarks && t("empty"),
    ...colours.map((n) => colourNames()[n - 1]),
  ];
  return words.filter(Boolean).join(", ");
}

/** No mark is too small to read. Where they don't all fit, the last one shown is an ellipsis. */
function marks(centre, corner, symbols, { pixels, padding: [left, top, right, bottom] }) {
  const least = LEAST_PIXELS / (pixels || Infinity);
  const [width, height] = [1 - left - right, 1 - top - bottom];
  const isSpaced = symbols.some((symbol) => symbol.length > 1);
  const letters = Math.max(...[...centre, ...corner].map((value) => symbols[value - 1].length));
  const wide = 0.61 * letters + 0.2 * isSpaced; // a mark, as a share of its type's size
  const mark = (value, more) =>
    h("i", { "data-value": value, "data-symbol": symbols[value - 1] ?? MORE, ...more });
  const cut = (values, most) => values.length > most ? [...values.slice(0, most - 1), 0] : values;

  const small = Math.max(least, Math.min(CORNER_SIZE, height / 2.8, width / 3 / wide));
  const isRoomy = 3 * small * wide <= width * 1.01;
  const shown = cut(corner, isRoomy ? (centre.length || 2.8 * small > height * 1.01 ? 6 : 8) : 4);
  const corners = shown.map((value, i) => mark(value, { class: `at${CORNERS[shown.length][i]}` }));

  const tall = corner.length ? Math.max(height - 1.7 * small, least) : height;
  const sizeIn = (count, rows) =>
    Math.min(Math.max(CENTRE_SIZE, least), tall / rows, width / Math.ceil(count / rows) / wide);
  const bestRows = (count) =>
    range(5, 1).reduce((a, b) => sizeIn(count, b) > 1.2 * sizeIn(count, a) ? b : a);
  const fits = (count) => range(5, 1).some((rows) => sizeIn(count, rows) >= least);
  const listed = cut(centre, range(centre.length, 1).findLast(fits) ?? 1);
  const rows = range(5, bestRows(listed.length)).find((n) => sizeIn(listed.length, n) >= least) ??
    1;
  const across = Math.ceil(listed.length / rows);
  const size = Math.max(least, sizeIn(listed.length, rows));
  const line = (n) => h("span", {}, listed.slice(n * across, (n + 1) * across).map((v) => mark(v)));
  return h(
    "div",
    { class: isSpaced ? "marks spaced" : "marks" },
    corner.length > 0 && h("div", { class: "corners", "--type": small }, corners),
    centre.length > 0 && h("div", { class: "centre", "--type": size }, range(rows).map(line)),
  );
}

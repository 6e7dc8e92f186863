// A step of reasoning with its pictures and tables, for lessons and for games.

import { h, paragraphs, picture } from "./dom.js";

export const figures = (drawn, label) =>
  drawn.length > 0 && h("div", { class: "figures" }, drawn.map((each) => figure(each, label)));

export function figure(drawn, label) {
  if (!drawn.svg) return tableOf(drawn, label);
  const drawing = picture(drawn.svg, label);
  const attributes = { class: drawn.themed ? "figure" : "figure paper" };
  const { width, height } = drawing.viewBox.baseVal;
  return h("div", { ...attributes, "--width": `${width}px`, "--shape": width / height }, drawing);
}

/** A wide table scrolls, so its box takes the focus, for the arrow keys. */
export function tableOf({ heading, rows, total, names }, label) {
  const line = (cells, isHeading) =>
    h(
      "tr",
      {},
      cells.map((text, i) =>
        h(isHeading && text ? "th" : "td", {
          class: i === names - 1 && "named",
          "data-bit": total.length > 0 && i >= names && !isHeading && text,
        }, text)
      ),
    );
  return h(
    "div",
    { class: "figure-table", tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      { "aria-label": label },
      h("thead", {}, line(heading, true)),
      h("tbody", {}, rows.map((cells) => line(cells))),
      total.length > 0 && h("tfoot", {}, line(total)),
    ),
  );
}

/** `more` follows the step's sentences. */
export const worked = ({ name, text, figures: drawn }, ...more) =>
  h(
    "div",
    { class: "worked" },
    figures(drawn, name),
    h("div", { class: "told" }, paragraphs(text.split("\n")), more),
  );

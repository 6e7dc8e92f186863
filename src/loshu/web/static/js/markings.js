// A variant's cages, lines, dots and outside clues on a live board. The server draws them.

import { picture } from "./dom.js";

const SIDES = ["left", "top", "right", "bottom"];

/** Lays the `markings` that /frame gives under and over a board's cells, or takes them off. */
export function showMarkings(board, markings) {
  for (const old of board.querySelectorAll(".markings")) old.remove();
  board.classList.toggle("marked", Boolean(markings));
  if (!markings) return;
  SIDES.forEach((side, index) => {
    board.style.setProperty(`--out-${side}`, markings.margins[index]);
    board.style.setProperty(`--in-${side}`, markings.padding[index]);
  });
  if (!markings.behind) return;
  board.prepend(layer(markings.behind));
  board.append(layer(markings.in_front));
}

function layer(source) {
  const drawing = picture(source, "");
  drawing.setAttribute("aria-hidden", true);
  drawing.classList.add("markings");
  return drawing;
}

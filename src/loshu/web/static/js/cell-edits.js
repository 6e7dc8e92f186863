// How a key changes the record of a Sudoku or a Latin square, and what its cells then show.

import { table } from "./dom.js";
import { cellName } from "./words.js";

const FIELDS = { centre: "candidates", corner: "corner_marks", colours: "highlights" };

const gridIn = (record, field) =>
  record[field] ??= table(record.puzzle.length, record.puzzle.length, null);

const allowedIn = ({ rules }) => rules.find((rule) => rule.type === "allowed")?.grid;

/** The cells as the board takes them. Marks that a rule allows stand in until the player has any. */
export function cellsOf(record) {
  const allowed = allowedIn(record);
  const { puzzle, entries, candidates, corner_marks: corners, highlights } = record;
  const sorted = (marks) => (marks ?? []).toSorted((a, b) => a - b);
  return puzzle.flatMap((row, r) =>
    row.map((given, c) => ({
      given,
      value: given ?? entries?.[r][c] ?? null,
      centre: sorted(candidates?.[r][c] ?? allowed?.[r][c]),
      corner: sorted(corners?.[r][c]),
      colours: sorted(highlights?.[r][c]),
    }))
  );
}

/** `kind` is "value" or a key of FIELDS. A `value` of null erases. */
export function play(record, places, kind, value) {
  const open = places.filter(([r, c]) => !record.puzzle[r][c]);
  const entry = ([r, c]) => record.entries?.[r][c] ?? null;
  const reach = (kind) => kind === "colours" ? places : open.filter((place) => !entry(place));
  const marksAt = (kind, [r, c]) =>
    record[FIELDS[kind]]?.[r][c] ??
      (value && kind === "centre" ? allowedIn(record)?.[r][c] : null) ?? [];
  if (!value) {
    // Erasing takes off one layer at a time, starting with that of the pen.
    const has = (kind) =>
      kind === "value" ? open.some(entry) : reach(kind).some((at) => marksAt(kind, at).length);
    kind = [kind, "value", ...Object.keys(FIELDS)].find(has);
    if (!kind) return;
  }
  if (kind === "value") {
    const again = open.every((place) => entry(place) === value);
    for (const [r, c] of open) gridIn(record, "entries")[r][c] = again ? null : value;
    return settle(record, open);
  }
  // The mark goes into all the cells, unless they all have it.
  const again = reach(kind).every((place) => marksAt(kind, place).includes(value));
  for (const [r, c] of reach(kind)) {
    const others = marksAt(kind, [r, c]).filter((mark) => value && mark !== value);
    const marks = value && !again ? [...others, value] : others;
    gridIn(record, FIELDS[kind])[r][c] = marks.length ? marks : null;
  }
}

export function setClue(record, places, value) {
  // What a photograph took for a player's digit is on show too, while it is in doubt.
  const isDoubtful = (place) => record.doubtful?.includes(cellName(...place));
  for (const [r, c] of places) {
    if (record.puzzle[r][c] !== value) delete record.solution;
    record.puzzle[r][c] = value;
    // A clue takes the place of what was played in its cell, and of nothing else.
    for (const grid of [record.entries, record.candidates, record.corner_marks]) {
      if (grid && (value || isDoubtful([r, c]))) grid[r][c] = null;
    }
  }
  settle(record, places);
}

/** A cell that has been written in is no longer in doubt. */
function settle(record, places) {
  const names = places.map((place) => cellName(...place));
  record.doubtful &&= record.doubtful.filter((name) => !names.includes(name));
  if (!record.doubtful?.length) delete record.doubtful;
}

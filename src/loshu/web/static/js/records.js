// The parts of a record: the puzzle, a player's progress, and the solution.

const PROGRESS = ["entries", "candidates", "corner_marks", "highlights", "moves"];
const CLUES = ["puzzle", "rules", "rows", "columns", "position", "size"];
const WORDS = ["title", "comment", "description"];

const without = (keys) => (record) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

/** The record without a player's work. */
export const bare = without(PROGRESS);

/** Just what a hint may change. A part that it has emptied is undefined. */
export const progressIn = ({ entries, candidates }) => ({ entries, candidates });

/** A file may also have its solution among its words, as many digits together or in rows. */
export function unsolved({ solution: _solution, ...record }) {
  const masked = (text) => `${text}`.replace(/\d(?:[\s,;/|]{0,3}\d){15,}/g, "…");
  for (const key of WORDS) if (record[key]) record[key] = masked(record[key]);
  for (const key of ["rating", "grade"]) if (record[key] === null) delete record[key];
  if (record.unread) record.unread = [record.unread].flat().map(masked);
  return record;
}

/** What a new player is given. */
export const alone = (record) => unsolved(bare(record));
/** Without what is true only of its present clues. */
export const withoutFacts = without(["seed", "id", "rating", "grade"]);

export const countIn = (grid) => (grid ?? []).flat(2).filter((value) => value !== null).length;
export const hasProgress = (record) => PROGRESS.some((key) => countIn(record[key]) > 0);

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const haveSameClues = (one, other) => CLUES.every((key) => same(one[key], other[key]));

/** Whether it has all that `part` has, and perhaps more. */
export const holds = (record, part) =>
  Object.entries(part).every(([key, value]) => same(record[key], value));

/** Whether play has gone on from `earlier`, and kept all its entries and moves. */
export const goesOn = (record, earlier) =>
  ["entries", "moves"].every((key) => {
    const now = (record[key] ?? []).flat();
    return (earlier[key] ?? []).flat().every((was, at) => was === null || same(was, now[at]));
  });

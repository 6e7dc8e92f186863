// The parts of a record: the puzzle, a player's progress, and the solution.

const PROGRESS = ["entries", "candidates", "moves"];
const CLUES = ["puzzle", "rules", "rows", "columns", "position", "size"];

const without = (keys) => (record) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

/** The record without a player's work. */
export const bare = without(PROGRESS);

/** A file may also have its solution in a comment or a strange column, as a long run of digits. */
export function unsolved({ solution: _solution, ...record }) {
  const masked = (text) => `${text}`.replace(/\d{16,}/g, "…");
  for (const key of ["comment", "description"]) if (record[key]) record[key] = masked(record[key]);
  if (record.unread) record.unread = [record.unread].flat().map(masked);
  return record;
}

/** What a new player is given. */
export const alone = (record) => unsolved(bare(record));
/** Of what `generate` gives, the stored puzzle. */
export const generated = without(["seed", "id", "rating", "grade"]);

export const countIn = (grid) => (grid ?? []).flat(2).filter((value) => value !== null).length;
export const hasProgress = (record) => PROGRESS.some((key) => countIn(record[key]) > 0);

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const haveSameClues = (one, other) => CLUES.every((key) => same(one[key], other[key]));

/** Whether it has all that `part` has, and perhaps more. */
export const holds = (record, part) =>
  Object.entries(part).every(([key, value]) => same(record[key], value));

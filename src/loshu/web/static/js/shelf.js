// The user's puzzles in the browser. Each item has a key of its own, so none overwrites another.

import { h } from "./dom.js";
import { attempt } from "./storage.js";
import { t } from "./words.js";

const PREFIX = "loshu.2."; // with the version of what is stored

/** The text of each item that the browser has refused, by its id. It lasts as long as the page. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** Says so when something could not be kept. */
export const warning = h("p", { class: "fault storage", role: "alert" });

let hasShed = false;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** `origin` is the record that it began as. `past` and `future` hold records as text, for undo. */
export const newItem = (view, record) => ({
  id: newId(),
  view,
  record,
  origin: record,
  step: 0,
  past: [],
  future: [],
  edited: Date.now(),
  isRevealed: false,
});

export function load(id) {
  const item = attempt(() => JSON.parse(unsaved.get(id) ?? localStorage.getItem(PREFIX + id)));
  return item?.record ? item : null;
}

/** The latest comes first. */
export function items() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ids, ...unsaved.keys()])].map(load).filter(Boolean)
    .sort((a, b) => b.edited - a.edited);
}

/** The result says whether the browser took it. */
export function save(item) {
  unsaved.set(item.id, JSON.stringify(item));
  flush();
  return !unsaved.has(item.id);
}

export function remove(id) {
  hasShed = false;
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
  flush();
}

function write(id, text) {
  const isWritten = attempt(() => {
    localStorage.setItem(PREFIX + id, text);
    return true;
  });
  if (isWritten) unsaved.delete(id);
  return isWritten;
}

/** Where room is short, undo histories make way, the oldest first. A puzzle never does. */
function flush() {
  const isDone = () => [...unsaved].every(([id, text]) => write(id, text));
  for (const item of isDone() ? [] : items().reverse()) {
    if (!item.past.length && !item.future.length) continue;
    if (write(item.id, JSON.stringify({ ...item, past: [], future: [] }))) hasShed = true;
    if (isDone()) break;
  }
  const words = trouble();
  if (words !== warning.textContent) warning.textContent = words; // or it would be read out again
}

function trouble() {
  const lost = t(
    "Your work is not being saved: the browser's storage is full or switched off. Export it, or delete puzzles that you no longer need.",
  );
  const shed = t(
    "The browser's storage is nearly full, so some undo steps were dropped. Delete puzzles that you no longer need.",
  );
  return unsaved.size ? lost : hasShed ? shed : "";
}

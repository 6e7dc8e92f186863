// Version 1 kept one piece of work a view, in each tab and for the browser. Each becomes an item.

import { bare, hasProgress, haveSameClues, same } from "./records.js";
import * as shelf from "./shelf.js";
import { attempt, OWN, recall, remember, SETTINGS, SHARED } from "./storage.js";

export function migrate(views) {
  for (const view of views) {
    for (const store of [SHARED, OWN]) {
      const old = recall(view, [store]);
      if (old?.record) move(view, old, store);
    }
  }
}

function move(view, old, store) {
  const text = ({ record, past, future }) => JSON.stringify([record, past, future]);
  const item = shelf.items().find((each) => each.view === view && text(each) === text(old)) ?? {
    ...shelf.newItem(view, old.record),
    ...old,
    origin: bare(old.record),
    edited: old.edited || Date.now(),
    isRevealed: ["draw", "sets"].includes(old.mode),
  };
  // The old key goes first, as there may be no room for both.
  attempt(() => globalThis[store].removeItem(SETTINGS + view));
  if (!shelf.save(item)) remember(view, old, [store]);
  remember(`current.${view}`, item.id, [store]);
  listEarlier(item);
}

/** A puzzle that was played, and then left for another, was only in the undo history. */
function listEarlier({ view, record, past, edited }) {
  const states = past.map((text) => attempt(() => JSON.parse(text))).filter(Boolean);
  const met = [record];
  for (const state of states.reverse().filter(hasProgress)) {
    if (met.some((other) => haveSameClues(other, state))) continue;
    met.push(state);
    if (shelf.items().some((item) => same(item.record, state))) continue;
    shelf.save({ ...shelf.newItem(view, state), origin: bare(state), edited: edited - met.length });
  }
}

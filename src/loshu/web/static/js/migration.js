// Version 1 kept one piece of work a view, in each tab and for the browser. Each becomes an item.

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
    edited: old.edited || Date.now(),
    isRevealed: ["draw", "sets"].includes(old.mode),
  };
  // The old key goes first, as there may be no room for both.
  attempt(() => globalThis[store].removeItem(SETTINGS + view));
  if (!shelf.save(item)) remember(view, old, [store]);
  remember(`current.${view}`, item.id, [store]);
}

// The settings that the browser remembers. A tab has its own, and a new tab starts from the shared.

export const SETTINGS = "loshu.1."; // with the version of what is stored

export const [OWN, SHARED] = ["sessionStorage", "localStorage"];

/** Gives the result, or null if storage is switched off or full, or what it holds is damaged. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function recall(key, stores = [OWN, SHARED]) {
  const read = (store) => attempt(() => JSON.parse(globalThis[store].getItem(SETTINGS + key)));
  return stores.map(read).find((value) => value !== null) ?? null;
}

export function remember(key, value, stores = [OWN, SHARED]) {
  for (const store of stores) {
    attempt(() => globalThis[store].setItem(SETTINGS + key, JSON.stringify(value)));
  }
}

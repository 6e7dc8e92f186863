// The files that a form names. Its record has only each one's name and id, so that its link is
// short. The data is in IndexedDB, which takes none of the room that My puzzles has.

import { newId } from "./shelf.js";

const GRACE = 3_600_000; // ms, in which another tab's form may not be stored yet

/** Each file that this page has met: its `data` in base64, and whether the browser `isKeeping` it. */
const met = new Map();
let database;

/** Resolves to the result of the request that `act` makes, or to null if storage fails. */
async function stored(mode, act) {
  try {
    database ??= new Promise((resolve, onerror) => {
      const opening = Object.assign(indexedDB.open("loshu.uploads", 1), { onerror });
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onsuccess = () => resolve(opening.result);
    });
    const transaction = (await database).transaction("files", mode);
    const request = act(transaction.objectStore("files"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result ?? null;
  } catch {
    return null;
  }
}

/** Takes a file as a request has it, and gives what a record holds in its place. */
export async function keep({ name, data }) {
  const id = `${Date.now().toString(36)}-${newId()}`;
  const key = await stored("readwrite", (files) => files.put(data, id));
  met.set(id, { data, isKeeping: key !== null });
  return { name, id };
}

/** Gives a file's data, or null if this browser does not have it. */
export async function find({ id }) {
  const data = !met.has(id) && await stored("readonly", (files) => files.get(id));
  if (typeof data === "string") met.set(id, { data, isKeeping: true });
  return met.get(id) ?? null;
}

/** Deletes the files that are named neither in these items nor in their undo histories. */
export async function sweep(items) {
  const text = JSON.stringify(items);
  for (const id of await stored("readonly", (files) => files.getAllKeys()) ?? []) {
    const isOld = Date.now() - parseInt(id, 36) > GRACE;
    if (isOld && !text.includes(id)) await stored("readwrite", (files) => files.delete(id));
  }
}

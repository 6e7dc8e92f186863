// The work on show: an item of the shelf, with its mode and its undo. Each change is stored at once.

import { ask, Lane, Refusal, viewSignal } from "./api.js";
import {
  alone,
  goesOn,
  hasProgress,
  haveSameClues,
  holds,
  same,
  unsolved,
  withoutFacts,
} from "./records.js";
import * as shelf from "./shelf.js";
import { OWN, recall, remember } from "./storage.js";

const HISTORY_KEPT = 300_000; // characters, in storage
const ADDRESS_DELAY = 350; // ms. Safari allows 100 changes of address in 30 s.

// Chromium drops the history's state if the address changes just as a reload starts.
addEventListener("pagehide", () => remember("history", history.state, [OWN]));
if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  history.replaceState(history.state ?? recall("history", [OWN]), "");
}

export class Work {
  #item;
  #stored; // the record, as this tab last read or wrote it
  #isFollowing = false; // another tab made the latest edit, and stores what comes of it
  #typedIn = null; // the field of the latest edit
  #timer;
  #waiting = null; // the last of the edits that wait for the server
  #addressing = new Lane();
  /** For what has no place of its own to be said. */
  lane = new Lane();
  onchange = () => {};

  /**
   * The first of `modes` is the player's. `read` takes a link to its record, and `fresh` makes one
   * for a first visit. `whole(ask, record)` fills in what an edit has left for the server to do.
   */
  static async open(view, { modes, read, fresh, whole = (_ask, record) => record }) {
    const work = Object.assign(new Work(), { view, modes, whole });
    const [path, query] = location.hash.split("?");
    const [, , mode, token] = path.split("/");
    const ofView = (id) => [shelf.load(id)].find((item) => item?.view === view);
    // An address of our own making knows its item, after a reload or going back.
    let item = ofView(history.state?.id);
    const wanted = item ? history.state.mode : mode;
    if (token && !item) {
      try {
        const step = Number(new URLSearchParams(query).get("step")) - 1;
        item = itemFor(view, await read(location.href));
        item.step = step > 0 ? Math.floor(step) : 0;
      } catch (error) {
        if (!(error instanceof Refusal) || error.mayPass) throw error;
        work.lane.complain(error.message);
      }
    }
    item ??= ofView(recall(`current.${view}`)) ?? itemsOf(view)[0] ??
      shelf.newItem(view, await fresh());
    work.#hold(item, [wanted, item.mode, modes[0]].find((each) => modes.includes(each)));
    work.#save();
    // A tab that the browser had frozen has missed the others' events.
    for (const type of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(type, () => work.#catchUp(), { signal: viewSignal() });
    }
    return work;
  }

  get id() {
    return this.#item.id;
  }

  get record() {
    return this.#item.record;
  }

  get mode() {
    return this.#item.mode;
  }

  /** The step on show, in an explanation or a walk. */
  get step() {
    return this.#item.step;
  }

  set step(step) {
    this.#item.step = step;
    this.#save();
  }

  /** Whether the user drew this puzzle's solution, or has asked to see it. */
  get isRevealed() {
    return this.#item.isRevealed;
  }

  get canUndo() {
    return this.#item.past.length > 0;
  }

  get canRedo() {
    return this.#item.future.length > 0;
  }

  /** Turns to a new puzzle. The one on show stays on the shelf. */
  start(record, mode = this.mode, isRevealed = false) {
    const twin = itemsOf(this.view).find((item) => same(item.record, record));
    const item = twin ?? shelf.newItem(this.view, record);
    item.isRevealed ||= isRevealed;
    this.#turnTo(item, mode);
  }

  /** Turns to a puzzle from outside, with any progress that was made on it before. */
  resume(record) {
    this.#turnTo(itemFor(this.view, record), this.mode);
  }

  /** `change` alters a copy of the record. The result says whether anything changed. */
  edit(change, field) {
    const copy = structuredClone(this.record);
    change(copy);
    return this.replace(copy, field);
  }

  /** Edits in a row from one `field` are one step to undo. */
  replace(record, field = null) {
    if (same(record, this.record)) return false;
    if (!field || field !== this.#typedIn) this.#item.past.push(JSON.stringify(this.record));
    this.#item.future = [];
    this.#change(haveSameClues(record, this.record) ? record : withoutFacts(record));
    this.#typedIn = field;
    return true;
  }

  /** Puts the record in a fuller form, which is no step to undo. */
  amend(record) {
    this.#item.record = record;
    this.#save();
  }

  /** Runs an edit that needs the server, after any earlier one. Undo and modes wait for them all. */
  inTurn(edit) {
    const turn = this.#waiting = (this.#waiting ?? Promise.resolve()).then(edit).catch(reportError)
      .then(() => {
        if (this.#waiting === turn) this.#waiting = null;
      });
  }

  #next(act) {
    if (this.#waiting) this.inTurn(act);
    else act();
  }

  switchTo(mode) {
    this.#next(() => mode === this.mode || this.#show({ mode }));
  }

  reveal(mode = this.mode) {
    this.#show({ mode, isRevealed: true });
  }

  undo() {
    this.#next(() => this.#travel(this.#item.past, this.#item.future));
  }

  redo() {
    this.#next(() => this.#travel(this.#item.future, this.#item.past));
  }

  /** The end of a link that opens the record in that mode. */
  async hashOf(ask, record, mode = this.modes[0]) {
    const { token } = await ask("link", { record });
    const isStepping = this.step && (mode === "explain" || mode === "watch");
    const query = isStepping ? `?step=${this.step + 1}` : "";
    return `#/${this.view}/${mode}/${token}${query}`;
  }

  #save() {
    if (!this.#isFollowing) this.#store();
    const state = { id: this.id, mode: this.mode };
    if (!same(state, history.state)) history.replaceState(state, "");
    // People copy the address, so it holds the puzzle alone.
    const address = async (ask) => {
      const hash = await this.hashOf(ask, alone(await this.whole(ask, this.record)));
      if (hash !== location.hash) history.replaceState(history.state, "", hash);
    };
    this.#addressing.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#addressing.run(address), ADDRESS_DELAY);
  }

  #hold(item, mode) {
    this.#item = { ...item, mode };
    this.#stored = item.record;
    this.#typedIn = null;
  }

  #turnTo(item, mode) {
    if (item.id !== this.id) history.pushState(null, "", `#/${this.view}`);
    this.#hold(item, mode);
    this.#show({});
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(JSON.stringify(this.record));
    this.#change(JSON.parse(from.pop()));
  }

  #change(record) {
    this.#show({ record, step: 0, edited: Date.now() });
  }

  #show(changes) {
    Object.assign(this.#item, changes);
    [this.#isFollowing, this.#typedIn] = [false, null];
    this.lane.stop();
    this.onchange();
    this.#save();
  }

  /** The item as it is stored, if another tab has changed it. */
  #theirs() {
    const item = shelf.load(this.id);
    return item && !same(item.record, this.#stored) ? item : null;
  }

  #catchUp() {
    const theirs = this.#theirs();
    if (!theirs) return;
    this.#hold(theirs, this.mode);
    this.#isFollowing = true;
    this.lane.stop();
    this.onchange();
    this.#save();
  }

  #store() {
    const item = this.#item;
    // If two tabs have edited it before either heard of the other, both versions are kept.
    const theirs = this.#theirs();
    if (theirs && !same(theirs.record, item.record)) item.id = shelf.newId();
    shelf.save({ ...item, past: latest(item.past), future: latest(item.future) });
    this.#stored = item.record;
    remember(`current.${this.view}`, item.id);
  }
}

const itemsOf = (view) => shelf.items().filter((item) => item.view === view);

/** The item in which the user has gone on from this record; or else a new one. */
function itemFor(view, record) {
  const has = (state) => holds(state, record) || holds(unsolved(state), record);
  const hasBeen = (item) =>
    [item.record, item.origin].some(has) || item.past.some((text) => has(JSON.parse(text)));
  const found = itemsOf(view).filter((item) => haveSameClues(item.record, record) && hasBeen(item));
  const item = hasProgress(record)
    // Saved progress that has since been wiped or changed is opened afresh.
    ? found.find((each) => has(each.origin) && hasProgress(each.record)) ??
      found.find((each) => goesOn(each.record, record))
    // Progress that came from outside, and was left as it came, may be someone else's.
    : found.find((each) => !hasProgress(each.origin)) ?? found.find((each) => each.past.length);
  return item ?? shelf.newItem(view, record);
}

function latest(records) {
  let room = HISTORY_KEPT;
  return records.slice(records.findLastIndex((text) => (room -= text.length) < 0) + 1);
}

/** The server's reading of a puzzle is whole and checked, whatever the link held. */
export const puzzleIn = (family) => async (link) =>
  (await ask(`${family}/read`, { text: link })).puzzle;

export const recordIn = async (link) => (await ask("unlink", { link })).record;

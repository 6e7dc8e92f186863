// The time spent on each puzzle. It runs only while the puzzle is being played and is on show.

import { viewSignal } from "./api.js";
import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { bare, same } from "./records.js";
import * as shelf from "./shelf.js";
import { OWN, recall, remember, SHARED } from "./storage.js";
import { t } from "./words.js";

// The times are kept apart from the items, or each second would look like an edit to other tabs.
const times = () => recall("times", [SHARED]) ?? {};

export class Timer {
  #isRunning = false;
  #face = h("span", { role: "timer", "aria-label": t("Time") });
  #toggle = iconButton("clock", t("Show the timer"), () => {
    remember("timer", this.#face.hidden);
    this.#show();
  });
  element = h("div", { class: "timer" }, this.#face, this.#toggle);

  constructor(work) {
    this.work = work;
    remember("times", Object.fromEntries(Object.entries(times()).filter(isKept)), [SHARED]);
    const ticking = setInterval(() => {
      if (this.#isRunning && !document.hidden) this.#set(this.#seconds + 1);
    }, 1000);
    viewSignal().addEventListener("abort", () => clearInterval(ticking));
  }

  run(isRunning) {
    this.#isRunning = isRunning;
    this.#takeBack();
    this.#show();
  }

  /** Clears the player's work, and the time with it. */
  againButton() {
    return button(t("Start again"), () => {
      const { id, record } = this.work;
      if (this.work.replace(bare(record))) {
        remember("cleared", { id, record, seconds: this.#seconds }, [OWN]);
      }
      this.#set(0);
    });
  }

  /** The time comes back with the work, if Start again has been undone. */
  #takeBack() {
    const cleared = this.work.canRedo && recall("cleared", [OWN]);
    if (cleared?.id !== this.work.id || !same(cleared.record, this.work.record)) return;
    remember("cleared", null, [OWN]);
    this.#set(cleared.seconds + this.#seconds);
  }

  get #seconds() {
    return times()[this.work.id] ?? 0;
  }

  #set(seconds) {
    remember("times", { ...times(), [this.work.id]: seconds }, [SHARED]);
    this.#show();
  }

  #show() {
    const seconds = this.#seconds;
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const text = parts.map((part) => `${part}`.padStart(2, "0")).join(":");
    this.#face.textContent = text.replace(/^(00:)?0?/, "");
    this.#face.hidden = recall("timer") === false;
    this.#toggle.setAttribute("aria-pressed", !this.#face.hidden);
  }
}

const isKept = ([id]) => shelf.load(id);

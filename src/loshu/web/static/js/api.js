// Requests. Dropping one closes its connection, and the server then stops its work.

import { h } from "./dom.js";
import { about, t } from "./words.js";

export class Refusal extends Error {
  /** `mayPass` is for a fault of the moment, and not of the request. */
  constructor(cause, mayPass = false) {
    super(cause);
    this.mayPass = mayPass;
  }
}

let view = new AbortController();

/** Ends with the view on show: its requests, its timers and its listeners. */
export const viewSignal = () => view.signal;

export function leaveView() {
  view.abort();
  view = new AbortController();
}

export async function ask(path, body = {}, signal = view.signal) {
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": about.lang },
      body: JSON.stringify({ lang: about.lang, ...body }),
      signal,
    });
    answer = await response.json();
  } catch {
    signal.throwIfAborted();
    throw new Refusal(
      response
        ? t("Loshu failed on this request. Its terminal says why.")
        : t("Loshu does not answer. Is loshu serve still running? Your work is kept."),
      true,
    );
  }
  signal.throwIfAborted();
  if (!response.ok) {
    const cause = answer.error.replace(/^\p{L}(?![^\s:]*\.\w)/u, (first) => first.toUpperCase()); // but no file's name
    const { field, problem } = answer;
    throw Object.assign(new Refusal(cause, response.status === 429), { field, problem });
  }
  return answer;
}

/** A line of work in which a newer task cancels the older. `element` shows how it goes. */
export class Lane {
  #task = new AbortController();
  #view = view.signal;
  #fault = h("p", { class: "fault", role: "alert" });
  #busy = h("p", { class: "busy", role: "status" });
  element = h("div", { class: "lane" }, this.#busy, this.#fault);

  canRetry = true;

  stop() {
    this.#task.abort();
    this.#busy.textContent = this.#fault.textContent = "";
  }

  complain(cause) {
    this.#fault.textContent = cause;
  }

  /** The task gets an `ask` of its own. The result is true if it ran to its end. */
  async run(task) {
    this.stop();
    this.#task = new AbortController();
    const signal = AbortSignal.any([this.#task.signal, this.#view]);
    const timer = setTimeout(() => {
      if (!signal.aborted) this.#busy.textContent = t("Working…");
    }, 250);
    try {
      await task((path, body) => ask(path, body, signal));
      return true;
    } catch (error) {
      if (error instanceof Refusal) this.complain(error.message);
      else if (!signal.aborted) throw error;
      const retry = { type: "button", onclick: () => this.run(task) };
      if (error.mayPass && this.canRetry) this.#fault.append(h("button", retry, t("Try again")));
      return false;
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) this.#busy.textContent = "";
    }
  }
}

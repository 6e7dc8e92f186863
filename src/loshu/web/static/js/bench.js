// The frame of every view: tabs and tools above, a stage, and a panel beside it.

import { viewSignal } from "./api.js";
import { button, choices, iconButton, row } from "./controls.js";
import { titleOf } from "./credits.js";
import { h, isTyping, put } from "./dom.js";
import { openDialog } from "./files.js";
import { exportDialog, shareDialog } from "./sharing.js";
import { warning } from "./shelf.js";
import { t } from "./words.js";

/**
 * `actions` may have `create`, `open` and `save`. `aside` stands beside the puzzle's title. `show` is
 * called now, and on every change.
 */
export function bench(work, { title, modes, tabs, actions, aside, stage, panel, show }) {
  const switcher = modes && choices(t("Mode"), modes, (mode) => work.switchTo(mode));
  const undo = iconButton("undo", t("Undo"), () => work.undo());
  const redo = iconButton("redo", t("Redo"), () => work.redo());
  const tools = [
    actions.create && button(t("New"), actions.create, { icon: "new" }),
    actions.open && button(t("Open"), actions.open, { icon: "open" }),
    actions.save && button(t("Export"), actions.save, { icon: "export" }),
    button(t("Share"), () => shareDialog(work), { icon: "share" }),
  ];
  const main = document.querySelector("main");
  const caption = h("p", { class: "caption" });
  const unread = h("div", { class: "unread", role: "status" });

  work.onchange = () => {
    switcher?.choose(work.mode);
    // Not `disabled`, which would drop the focus.
    undo.setAttribute("aria-disabled", !work.canUndo);
    redo.setAttribute("aria-disabled", !work.canRedo);
    const [own, { author }] = [stage && titleOf(work), work.record];
    const heading = own && author ? t("{title}, by {author}", { title: own, author }) : own;
    const drawn = stage && work.record.seed != null && t("Seed {seed}", work.record);
    caption.title = caption.textContent = heading || drawn || "";
    put(unread, unreadNotice(work));
    document.title = `${own || title} · Loshu`;
    const hadFocus = main.contains(document.activeElement);
    show();
    // A board may be built anew, or the control in use hidden.
    if (
      hadFocus &&
      !(main.contains(document.activeElement) && document.activeElement.checkVisibility())
    ) {
      const places = main.querySelectorAll(".stage [tabindex='0'], [aria-pressed=true]");
      [...places].findLast((each) => each.checkVisibility() && !each.closest(".brushes, .pad"))
        ?.focus({ preventScroll: true });
    }
  };
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    if (isTyping(event) && !event.target.closest(".board")) return;
    const key = event.key.toLowerCase();
    if (key === "y" || (key === "z" && event.shiftKey)) work.redo();
    else if (key === "z") work.undo();
    else return;
    event.preventDefault();
  }, { signal: viewSignal() });

  put(
    main,
    h("h1", { class: "unseen" }, title),
    h("div", { class: "bar" }, tabs, switcher, h("div", { class: "tools" }, tools, undo, redo)),
    warning,
    work.lane.element,
    unread,
    h(
      "div",
      { class: `bench ${work.view}-bench` },
      stage && h("div", { class: "stage" }, h("div", { class: "headline" }, caption, aside), stage),
      h("div", { class: "panel" }, panel),
    ),
  );
  work.onchange();
}

/** What came with the puzzle and was not read. It withholds a verdict until it is dismissed. */
function unreadNotice(work) {
  const { unread } = work.record;
  return unread && [
    h("p", {}, t("This was not read. If it states a rule, the puzzle here lacks that rule:")),
    h("ul", {}, unread.map((part) => h("li", {}, part))),
    button(t("It is no rule"), () => work.edit((record) => delete record.unread)),
  ];
}

/** Stands in for a mode that shows the solution, until the user asks for that. */
export function veil(work, words) {
  return h(
    "div",
    { class: "card veil" },
    h("p", {}, words),
    row(
      button(t("Back to the puzzle"), () => work.switchTo("play"), { class: "primary" }),
      button(t("Show the solution"), () => work.reveal()),
    ),
  );
}

export const puzzleActions = (work, create, exported) => ({
  create,
  open: () => openDialog(work),
  save: () => exportDialog(work, exported),
});

/** Shows each element in just the modes that list it, in any of the tables. */
export function showOnly(mode, ...tables) {
  const shown = tables.flatMap((table) => table[mode] ?? []);
  for (const element of tables.flatMap(Object.values).flat()) {
    element.hidden = !shown.includes(element);
  }
}

export const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

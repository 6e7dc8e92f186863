// The list of the user's puzzles, to reopen or delete.

import { button, dialog, iconButton } from "./controls.js";
import { titleOf } from "./credits.js";
import { h, put } from "./dom.js";
import { countIn } from "./records.js";
import * as shelf from "./shelf.js";
import { about, t } from "./words.js";

/** `route` shows what the address asks for. */
export function shelfDialog(route) {
  const current = shelf.load(history.state?.id);
  const open = ({ id, view }) => {
    if (id === current?.id) return box.close();
    history.pushState({ id }, "", `#/${view}`);
    route();
  };
  const lines = shelf.items().map((item) => line(item, item.id === current?.id, open));
  const note = t("They are kept in this browser, for this address.");
  const content = [h("p", { class: "quiet" }, note), h("ul", { class: "shelf" }, lines)];
  const box = dialog(t("My puzzles"), content, {});
  box.addEventListener("close", () => {
    if (!current || shelf.load(current.id)) return;
    history.replaceState(null, "", `#/${current.view}`);
    route();
  });
}

/** A deleted item can be restored for as long as the list is open. */
function line(item, isCurrent, open) {
  const element = h("li");
  const [name, details] = described(item);
  const toggle = (isKept) => {
    if (isKept) shelf.save(item);
    else {
      item = shelf.load(item.id) ?? item; // another tab may have gone on with it
      shelf.remove(item.id);
    }
    show(isKept).lastChild.focus();
  };
  const show = (isKept) =>
    put(
      element,
      h(
        "button",
        { type: "button", "aria-current": isCurrent, disabled: !isKept, onclick: () => open(item) },
        h("b", {}, name),
        h("span", { class: "quiet" }, isKept ? details : t("Deleted")),
      ),
      isKept
        ? iconButton("delete", t("Delete {name}", { name }), () => toggle(false))
        : button(t("Restore"), () => toggle(true)),
    );
  return show(true);
}

export function described({ view, record, edited, isRevealed }) {
  const grid = record.puzzle ?? record.solution;
  const kind = {
    sudoku: t("Sudoku"),
    nonogram: t("Nonogram"),
    magic: t("Magic square"),
    latin: t("Latin square"),
    game: t("Game"),
    walk: t("Siamese walk"),
    book: t("Book"),
    worksheet: t("Worksheet"),
  }[view];
  const counted = (grid, words) => countIn(grid) > 0 && words({ n: countIn(grid) });
  const [name, ...details] = [
    titleOf({ record, isRevealed }),
    grid ? `${kind} ${grid[0].length}×${grid.length}` : kind,
    record.position,
    view !== "nonogram" && counted(record.puzzle, (n) => t("clues: {n}", n)),
    counted(record.entries, (n) => t("entries: {n}", n)),
    counted(record.moves, (n) => t("moves: {n}", n)),
    new Date(edited).toLocaleString(about.lang, { dateStyle: "medium", timeStyle: "short" }),
  ].filter(Boolean);
  return [`${name}`, details.join(" · ")];
}

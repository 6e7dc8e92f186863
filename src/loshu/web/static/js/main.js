// The header, and which view the address asks for.

import { Lane, leaveView } from "./api.js";
import * as book from "./book.js";
import { button, iconButton, select } from "./controls.js";
import { h, isTyping, put } from "./dom.js";
import { follow } from "./files.js";
import * as game from "./games.js";
import * as latin from "./latin.js";
import * as magic from "./magic.js";
import * as lessons from "./learn.js";
import { migrate } from "./migration.js";
import * as nonogram from "./nonogram.js";
import { shelfDialog } from "./shelf-dialog.js";
import { recall, remember } from "./storage.js";
import * as sudoku from "./sudoku.js";
import * as walk from "./walk.js";
import { about, t } from "./words.js";

const VIEWS = { sudoku, nonogram, game, magic, latin, walk, book, worksheet: book, learn: lessons };
const root = document.documentElement;
const main = document.querySelector("main");

function switchTheme() {
  const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const now = root.dataset.theme ?? (isDark ? "dark" : "light");
  remember("theme", root.dataset.theme = now === "dark" ? "light" : "dark");
}

function showHeader(view) {
  const names = {
    sudoku: t("Sudoku"),
    nonogram: t("Nonograms"),
    game: t("Games"),
    magic: t("Squares"),
    learn: t("Learn"),
    book: t("Book"),
  };
  const current = view in names ? view : view === "worksheet" ? "book" : "magic";
  const links = Object.entries(names).map(([name, label]) =>
    h(
      "a",
      { href: `#/${name}`, id: `to-${name}`, "aria-current": name === current && "page" },
      label,
    )
  );
  const inItself = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  const codes = about.languages.map((code) => [code, inItself(code.replace("_", "-"))]);
  const language = select("lang", Object.fromEntries(codes), about.lang);
  language.id = "language";
  language.setAttribute("aria-label", t("Language"));
  language.addEventListener("change", () => {
    remember("lang", language.value);
    route();
  });
  const focused = document.activeElement.id;
  put(
    document.querySelector("header"),
    h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Loshu"),
    h("nav", {}, links),
    h(
      "div",
      { class: "settings" },
      button(t("My puzzles"), () => shelfDialog(route), { icon: "list", id: "shelf" }),
      language,
      iconButton("theme", t("Light or dark"), switchTheme),
    ),
  );
  if (focused) document.getElementById(focused)?.focus();
}

async function learn(ask) {
  if (!about.languages) Object.assign(about, await ask("about"));
  const wishes = [recall("lang"), ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  const lang = wishes.find((code) => about.languages.includes(code));
  if (lang !== about.lang) Object.assign(about, await ask("about", { lang }), { lang });
  root.lang = lang;
}

function route() {
  leaveView();
  const lane = new Lane();
  const named = [location.hash.split("/")[1], recall("view"), "sudoku"];
  const view = named.find((name) => Object.hasOwn(VIEWS, name));
  remember("view", view);
  put(main, lane.element);
  lane.run(async (ask) => {
    await learn(ask);
    showHeader(view);
    await VIEWS[view].open(view);
  });
}

if (recall("theme")) root.dataset.theme = recall("theme");
migrate(Object.keys(VIEWS));
// Not `hashchange`, since two pieces of work on one puzzle have one address.
addEventListener("popstate", route);
// The first click of a double one may bring another control under the pointer.
let clicked;
addEventListener("click", (event) => {
  const control = event.target.closest("button, summary, a");
  if (event.detail < 2) clicked = control;
  else if (control && control !== clicked) {
    event.stopPropagation();
    event.preventDefault();
  }
}, { capture: true });
addEventListener("paste", (event) => {
  if (!event.defaultPrevented && !isTyping(event)) {
    follow(event.clipboardData.getData("text/plain"));
  }
});
route();

// Learn: a family's lessons at #/learn/FAMILY, and one of them at #/learn/FAMILY/ID.

import { ask, Refusal } from "./api.js";
import { card, choices, icon, input } from "./controls.js";
import { h, paragraphs, put } from "./dom.js";
import { exerciseCard } from "./exercise.js";
import { worked } from "./figures.js";
import { recall, remember } from "./storage.js";
import { about, grades, t } from "./words.js";

const titles = () => ({
  sudoku: t("Sudoku"),
  nonogram: t("Nonograms"),
  latin: t("Latin squares"),
});
const titleOf = (family) => titles()[family] ?? family;

let sought = ""; // kept, so that going back from a lesson finds the list as it was
let lastRead = null;

export async function open() {
  const [, , named, id] = location.hash.split("?")[0].split("/");
  const family = [named, recall("lessons"), "sudoku"].find((f) => Object.hasOwn(about.lessons, f));
  remember("lessons", family);
  const { topics } = await ask("learn/contents", { family });
  try {
    if (id) {
      return showLesson(
        family,
        topics,
        await ask("learn/lesson", { family: named, technique: id }),
      );
    }
    showContents(family, topics);
  } catch (error) {
    if (!(error instanceof Refusal) || error.mayPass) throw error;
    showContents(family, topics, error.message);
  }
}

const addressOf = (family, { id }) => `#/learn/${family}/${id}`;
const gradeOf = ({ grade }) =>
  h("span", { class: "lesson-grade", "data-grade": grade }, grades()[grade]);

/** Without case, accents or hyphens, so that "x wing" finds the X-wing. */
const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("-", " ").toLowerCase();

function showContents(family, topics, fault) {
  const names = Object.fromEntries(Object.keys(about.lessons).map((name) => [name, titleOf(name)]));
  const tabs = choices(t("Puzzle"), names, (name) => location.hash = `#/learn/${name}`);
  tabs.choose(family);
  const label = t("Search the lessons");
  const attributes = { type: "search", value: sought, placeholder: label, "aria-label": label };
  const search = input("search", { ...attributes, oninput: () => list() });
  const [shown, none] = [h("div", { class: "lesson-topics" }), h("p", { role: "status" })];
  // Kindred techniques, such as a pair and a triple, share their idea.
  const entry = (kin) =>
    h(
      "li",
      {},
      kin.map((lesson) =>
        h("a", { href: addressOf(family, lesson) }, h("b", {}, lesson.name), gradeOf(lesson))
      ),
      h("p", { class: "quiet" }, kin[0].idea),
    );
  function list() {
    const wanted = plain(sought = search.value).trim().replace(/\s+/g, " ");
    const cards = topics.map(({ name, lessons }) => {
      const found = lessons.filter((each) =>
        [name, each.name, each.id, each.idea].some((text) => plain(text).includes(wanted))
      );
      const ideas = [...new Set(found.map(({ idea }) => idea))];
      const entries = ideas.map((idea) => entry(found.filter((each) => each.idea === idea)));
      return found.length > 0 && card(name, h("ul", {}, entries));
    });
    put(shown, cards);
    none.textContent = cards.some(Boolean) ? "" : t("No lesson has those words.");
  }
  list();
  document.title = `${t("Learn")} · Loshu`;
  put(
    document.querySelector("main"),
    h("h1", { class: "unseen" }, t("Learn")),
    h("div", { class: "bar learn-bar" }, tabs, search),
    fault && h("div", { class: "lane" }, h("p", { class: "fault", role: "alert" }, fault)),
    shown,
    none,
  );
  // The page is built anew, so the keyboard is put back where it was.
  const links = [...shown.querySelectorAll("a")];
  const place = links.find((link) => link.hash === lastRead);
  if (!document.activeElement.closest("header")) {
    (place ?? tabs.querySelector("[aria-pressed=true]")).focus();
  }
  lastRead = null;
}

function showLesson(family, topics, lesson) {
  const all = topics.flatMap(({ lessons }) => lessons);
  const at = all.findIndex(({ id }) => id === lesson.id);
  const link = (href, ...content) => h("a", { class: "lesson-link", href }, content);
  const [before, after] = [all[at - 1], all[at + 1]];
  const heading = h("h1", { tabindex: -1 }, lesson.name);
  const key = h("details", {}, h("summary", {}, t("How to read this")), paragraphs(lesson.key));
  document.title = `${lesson.name} · Loshu`;
  lastRead = addressOf(family, lesson);
  put(
    document.querySelector("main"),
    h(
      "article",
      { class: "lesson" },
      link(`#/learn/${family}`, icon("back"), t("Lessons: {family}", { family: titleOf(family) })),
      h("div", { class: "lesson-title" }, heading, gradeOf(lesson)),
      h("p", { class: "idea" }, lesson.idea),
      h(
        "div",
        { class: "texts" },
        card(t("What to look for"), h("p", {}, lesson.definition)),
        lesson.why ? card(t("Why it holds"), h("p", {}, lesson.why)) : null,
      ),
      card(t("Example"), worked(lesson.example, key)),
      exerciseCard(family, lesson),
      h(
        "div",
        { class: "lesson-links" },
        before ? link(addressOf(family, before), icon("back"), before.name) : h("span"),
        after && link(addressOf(family, after), after.name, icon("next")),
      ),
    ),
  );
  if (!document.activeElement.closest("header")) heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

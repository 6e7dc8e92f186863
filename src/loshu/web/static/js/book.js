// Books and worksheets. The record is what /api/book or /api/worksheet takes, but for its files'
// data. Each edit makes the PDF and its preview anew, so what is saved is what was seen.

import { ask, Lane, Refusal } from "./api.js";
import { anySeed, bench } from "./bench.js";
import { withFiles } from "./book-files.js";
import { Form, newSection } from "./book-form.js";
import { Preview } from "./book-preview.js";
import { button, card, choices, live, row } from "./controls.js";
import { h, put } from "./dom.js";
import { download } from "./files.js";
import * as shelf from "./shelf.js";
import { OWN, recall, remember } from "./storage.js";
import { sweep } from "./uploads.js";
import { checked, unmark } from "./validity.js";
import { about, t } from "./words.js";
import { recordIn, Work } from "./work.js";

const PAUSE = 600; // ms after an edit, before the book is made again
const VERSION = 2; // of recipes

function fresh(view) {
  const section = (kind, more) => newSection(view, kind, more);
  const isBook = view === "book";
  const others = isBook ? [section("sudoku", { grade: "hard" }), section("nonogram")] : [];
  const title = isBook ? t("Puzzles for a Rainy Day") : t("Worksheet");
  return { version: VERSION, title, trim: "a4", sections: [section("sudoku"), ...others] };
}

async function read(link) {
  const record = await recordIn(link);
  const isSection = (each) => each?.constructor === Object;
  if (Array.isArray(record.sections) && record.sections.every(isSection)) return record;
  throw new Refusal(t("The link holds no form of a book or a worksheet."));
}

export async function open(view) {
  const fields = await ask("book/form");
  const work = await Work.open(view, { modes: ["form"], read, fresh: () => fresh(view) });
  const [form, preview, lane] = [new Form(work, fields), new Preview(), new Lane()];
  const facts = live("told");
  /** The seed of a form that states none, so that an edit keeps the puzzles that are on show. */
  let drawn = recall(`seed.${view}`, [OWN]) ?? anySeed();
  /** For the form as it is: the `reply`, whether that `isComing`, and a file that is `wanted`. */
  let job = {};
  let timer;

  /** An older form keeps its old defaults only for as long as a seed depends on them. */
  const isOutdated = ({ version, seed }) => version === 1 && (seed ?? drawn) === drawn;

  function make() {
    const { record } = work;
    const own = job;
    const seed = record.seed ?? drawn;
    const version = isOutdated(record) ? VERSION : record.version;
    clearTimeout(timer);
    remember(`seed.${view}`, drawn, [OWN]);
    lane.run(async (ask) => {
      own.isComing = true;
      try {
        own.reply = await checked(
          form.element,
          async () => ask(view, { ...await withFiles(record), seed, version, preview: true }),
        );
      } catch (error) {
        if (own.wanted) error.control?.focus();
        own.wanted = null;
        throw error;
      } finally {
        own.isComing = false;
      }
      preview.show(own.reply.preview);
      put(facts, told(own.reply, seed));
      shuffle.hidden = own.reply.seed === null;
      if (own.wanted) save(own.wanted);
    });
  }

  function save(file) {
    job.wanted = file;
    if (!job.reply) return job.isComing || make();
    const title = work.record.title || view;
    const names = { pdf: title, cover: `${title} cover`, puzzles: `${title}.puzzles` };
    download(job.reply[file], names[file]);
  }

  function forget() {
    job = {};
    clearTimeout(timer);
    lane.stop();
    unmark(form.element);
    preview.isStale = true;
    put(facts);
  }

  function show() {
    const isFirst = timer === undefined;
    if (isOutdated(work.record) && work.record.seed != null) {
      work.amend({ ...work.record, version: VERSION });
    }
    forget();
    form.show();
    timer = setTimeout(make, isFirst ? 0 : PAUSE);
  }

  const shuffle = button(t("Other puzzles"), () => {
    drawn = anySeed();
    if (work.record.seed == null) forget();
    else work.edit((record) => record.seed = drawn);
    make();
  }, { icon: "redo" });
  const saver = (file, words, more) => button(words, () => save(file), { icon: "export", ...more });
  const isBook = view === "book";
  const savers = [
    saver("pdf", isBook ? t("Download the book") : t("Download"), { class: "primary" }),
    isBook && [saver("cover", t("The cover")), saver("puzzles", t("Its puzzles and answers"))],
  ];
  const cancel = button(t("Cancel"), () => {
    savers[0].focus();
    forget();
  });
  preview.element.append(h("div", { class: "making" }, lane.element, cancel));
  const names = { book: t("Book"), worksheet: t("Worksheet") };
  const tabs = choices(t("Print"), names, (name) => location.hash = `#/${name}`);
  tabs.choose(view);
  bench(work, {
    title: names[view],
    tabs,
    actions: {},
    panel: h(
      "div",
      { class: "press" },
      form.element,
      card(t("Preview"), preview.element, row(savers, shuffle), facts),
    ),
    show,
  });
  sweep(shelf.items());
}

/** What is known of a book or a worksheet that was made, and whatever is amiss in it. */
function told({ pages, seed: used, cover_size, spine, unread, preflight, warnings }, seed) {
  const inches = (length) => length.toLocaleString(about.lang, { maximumFractionDigits: 3 });
  const sentences = [
    cover_size ? t("The book has {pages} pages.", { pages }) : t("Pages: {pages}.", { pages }),
    cover_size && t("Its cover is {size} in, with a spine of {spine} in.", {
      size: cover_size.map(inches).join(" × "),
      spine: inches(spine),
    }),
    used !== null && t("Its seed is {seed}, which makes it again.", { seed }),
  ];
  const remarks = [
    ...unread.map((part) => t("Not read, and so not printed: {part}", { part })),
    ...preflight ?? [],
    ...warnings ?? [],
  ];
  const list = { class: "book-remarks", tabindex: 0, "aria-label": t("Before you print") };
  return [
    h("p", { class: "quiet" }, sentences.filter(Boolean).join(" ")),
    remarks.length > 0 && h("ul", list, remarks.map((text) => h("li", {}, text))),
  ];
}

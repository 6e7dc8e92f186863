// A book's own files: choosing them, listing them, and putting their data into the request.

import { Lane, Refusal } from "./api.js";
import { button, dialog, field, iconButton, input, row } from "./controls.js";
import { h, put } from "./dom.js";
import { upload } from "./files.js";
import { alone, bare } from "./records.js";
import { described } from "./shelf-dialog.js";
import * as shelf from "./shelf.js";
import * as uploads from "./uploads.js";
import { about, t } from "./words.js";

const IMAGES = "image/png,image/jpeg,image/webp,image/gif,image/bmp";
const TYPES = { cover_art: `${IMAGES},.pdf`, cover_design: `${IMAGES},.pdf` };
const OF_PUZZLES = ["files", "exclude"];
const PRINTABLE = ["sudoku", "nonogram", "latin", "magic", "game"];

const listOf = (value) => [value].flat().filter((file) => file?.id);
const naturally = (a, b) => a.name.localeCompare(b.name, about.lang, { numeric: true });

/** `slot` is the field's place in the record: see `book-fields.js`. */
export function fileField({ name, label, kind }, slot) {
  const lane = new Lane();
  const isList = kind === "files";
  const store = (files) => slot.set(isList ? files : files.at(-1), { redraws: true });

  async function add(files) {
    const added = await Promise.all(files.map(uploads.keep));
    const list = [];
    // A file that is chosen again takes the place that it had.
    for (const old of listOf(slot.get())) {
      const again = added.findIndex((each) => each.name === old.name);
      list.push(again < 0 || await uploads.find(old) ? old : added.splice(again, 1)[0]);
    }
    store([...list, ...added]);
  }

  const take = (files) =>
    lane.run(async () => {
      if (!isList && files.length > 1) throw new Refusal(t("Choose just one file."));
      await add(await Promise.all(files.sort(naturally).map(named)));
    });
  const picker = input(null, {
    type: "file",
    hidden: true,
    multiple: isList,
    accept: TYPES[name],
    "aria-label": label,
    onchange: () => {
      take([...picker.files]);
      picker.value = "";
    },
  });
  const words = isList ? t("Add files") : t("Choose a file");
  const choose = button(words, () => picker.click(), {
    icon: "open",
    name: slot.name,
    id: slot.name,
    "data-label": label,
    "aria-label": t("{field}: {cause}", { field: label, cause: words }),
  });
  const fromShelf = OF_PUZZLES.includes(name) &&
    button(t("From My puzzles"), () => shelfPicker(add), {
      icon: "list",
      id: `${slot.name}.shelf`,
    });
  const lines = listOf(slot.get()).map((file, at, all) =>
    line(file, () => {
      choose.focus();
      store(all.toSpliced(at, 1));
    })
  );
  const ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) take([...event.dataTransfer.files]);
  };
  return h(
    "div",
    { class: "field wide uploads", ondrop, ondragover: (event) => event.preventDefault() },
    h("span", {}, label),
    lines.length > 0 && h("ul", {}, lines),
    row(choose, fromShelf, picker),
    lane.element,
  );
}

const named = (file) =>
  upload(file).catch(({ message }) => {
    throw new Refusal(t("{field}: {cause}", { field: file.name, cause: message }));
  });

function line(file, remove) {
  const note = h("small");
  uploads.find(file).then((found) => {
    if (!found) put(note, t("This browser does not have it. Choose it again."));
    else if (!found.isKeeping) put(note, t("The browser can't keep it. A reload will lose it."));
  });
  const name = `${file.name}`;
  const removal = iconButton("close", t("Remove {name}", { name }), remove);
  return h("li", {}, h("div", {}, name, note), removal);
}

/** Each chosen puzzle is copied as it is now, without the player's work. */
function shelfPicker(add) {
  const items = shelf.items().filter(({ view }) => PRINTABLE.includes(view));
  const boxes = items.map((item, at) =>
    h("li", {}, field(described(item).join(" · "), input(at, { type: "checkbox" })))
  );
  const content = items.length
    ? h("ul", { class: "book-picker" }, boxes)
    : h("p", {}, t("You have no puzzles yet. Those that you open or set will be listed here."));
  dialog(t("From My puzzles"), content, items.length ? { add: t("Add") } : {}, (values) => {
    const chosen = items.filter((_item, at) => values[at]);
    if (!chosen.length) throw new Refusal(t("Choose at least one puzzle."));
    return add(chosen.map(asFile));
  });
}

function asFile({ view, record, edited }) {
  if (record.typed) throw new Refusal(t("Some of the typed clues can't be read yet."));
  // A picture that was just drawn has no clues yet.
  const puzzle = view === "nonogram" && !record.rows ? bare(record) : alone(record);
  const bytes = new TextEncoder().encode(JSON.stringify({ ...puzzle, family: view }));
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: described({ view, record: puzzle, edited }).join(" · "), data };
}

/** The record as a request: each file has its data, and a list of none is left out. */
export async function withFiles(record) {
  let room = about.limits.request_bytes - 4 * JSON.stringify(record).length;
  async function filled(value, field) {
    const refusal = (problem) => Object.assign(new Refusal(problem), { field, problem });
    if (!value || typeof value !== "object") return value;
    if (typeof value.id === "string" && "name" in value) {
      const found = await uploads.find(value);
      if (!found) throw refusal(t("choose {name} again, or remove it", value));
      if ((room -= found.data.length) >= 0) return { name: value.name, data: found.data };
      const n = Math.floor(0.74 * about.limits.request_bytes / 2 ** 20);
      throw refusal(t("the files together are over the limit of {n} MB", { n }));
    }
    const parts = [];
    for (const [key, part] of Object.entries(value)) {
      if (field.length || part?.length !== 0) {
        parts.push([key, await filled(part, [...field, key])]);
      }
    }
    return Array.isArray(value) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
  }
  return await filled(record, []);
}

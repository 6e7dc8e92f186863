// The controls of a book's form, made from the fields that the server declares.
//
// A `slot` is a field's place in the record. It has a `name`, `get()`, and `set(value, how)`, in
// which no value removes the key.

import { fileField } from "./book-files.js";
import { field, input, select } from "./controls.js";
import { h, put } from "./dom.js";
import { t } from "./words.js";

const OTHER = "…";

export function controlFor(spec, slot) {
  if (spec.kind === "file" || spec.kind === "files") return fileField(spec, slot);
  if (spec.kind === "table") return (spec.choices.length ? texts : pairs)(spec, slot);
  if (spec.kind === "switch") return checkbox(spec, slot);
  if (spec.choices.length) return list(spec, slot);
  const element = field(spec.label, typed(spec, slot));
  element.classList.toggle("wide", spec.kind === "prose" || spec.kind === "grid");
  return element;
}

function checkbox(spec, { name, get, set }) {
  const checked = Boolean(get() ?? spec.default);
  const oninput = () => set(box.checked === Boolean(spec.default) ? undefined : box.checked);
  const box = input(name, { type: "checkbox", id: name, checked, oninput });
  return field(spec.label, box);
}

function typed(spec, { name, get, set }) {
  const isNumber = spec.kind === "number";
  const isColour = /^#/.test(spec.default);
  const usual = spec.default ?? (isNumber && !spec.is_required ? t("automatic") : null);
  const shared = { id: name, placeholder: spec.placeholder ?? usual, required: spec.is_required };
  const control = spec.kind === "prose" || spec.kind === "grid"
    ? h("textarea", { name, rows: spec.rows ?? 3, class: spec.kind, ...shared })
    : input(name, {
      type: isNumber ? "number" : isColour ? "color" : "text",
      min: spec.least,
      max: spec.most,
      ...shared,
    });
  control.value = get() ?? (isColour ? spec.default : "");
  control.addEventListener("input", () => {
    const { value } = control;
    // A long seed stays text, as a number would lose its last digits.
    const isExact = isNumber && Number.isSafeInteger(+value);
    set(value === "" ? undefined : isExact ? +value : value, { isTyped: true });
  });
  return control;
}

/** A list of choices. A value that it lacks is typed in a box below it. */
function list(spec, slot) {
  const now = `${slot.get() ?? spec.default ?? ""}`;
  const isOther = !spec.choices.some(([value]) => `${value}` === now);
  const choices = [...spec.choices];
  if (spec.takes_others || isOther) choices.push([OTHER, t("other…")]);
  // Not from an object, which would put the numbers first.
  const menu = put(
    select(null, {}),
    choices.map(([value, label]) => h("option", { value }, label)),
  );
  const box = typed(spec, slot);
  box.dataset.label = spec.label;
  box.setAttribute("aria-label", t("Other value: {label}", spec));
  const arrange = () => {
    box.hidden = box.disabled = menu.value !== OTHER;
    [menu.name, box.name] = box.hidden ? [slot.name, ""] : ["", slot.name];
  };
  menu.id = `${slot.name}.menu`;
  menu.value = isOther ? OTHER : now;
  menu.addEventListener("input", () => {
    box.value = slot.get() ?? "";
    arrange();
    const [value] = choices[menu.selectedIndex];
    if (box.hidden) slot.set(value === "" ? undefined : value, { redraws: true });
  });
  arrange();
  return h("div", { class: "field" }, field(spec.label, menu), box);
}

/** A table whose keys are known, with a text for each. */
function texts({ label, choices }, slot) {
  return choices.map(([key, heading]) => {
    const words = t("{field}: {cause}", { field: label, cause: heading });
    return controlFor({ kind: "prose", label: words, choices: [], rows: 1 }, {
      name: `${slot.name}.${key}`,
      get: () => slot.get()?.[key],
      set: (value, how) => slot.set(tableOf({ ...slot.get(), [key]: value }), how),
    });
  });
}

/** A table of the book's English words and the user's, which always ends with an empty row. */
function pairs({ label }, slot) {
  const rows = h("div", { class: "book-pairs" });
  const addRow = ([english, own] = []) => {
    const isFirst = !rows.children.length;
    const box = (words, value, part, placeholder) => {
      const id = `${slot.name}.${rows.children.length}.${part}`;
      const name = isFirst && !part ? slot.name : null;
      const control = input(name, { id, value, placeholder, "data-label": label });
      control.setAttribute("aria-label", words);
      return control;
    };
    rows.append(
      box(t("The book's words, in English"), english, 0, isFirst && "easy"),
      box(t("Your words"), own, 1, isFirst && t("gentle")),
    );
  };
  rows.addEventListener("input", () => {
    const boxes = [...rows.children];
    const table = new Map();
    for (let at = 0; at < boxes.length; at += 2) {
      const [english, own] = [boxes[at].value, boxes[at + 1].value];
      boxes[at].setCustomValidity(english && table.has(english) ? t("this comes twice") : "");
      if (english || own) table.set(english, own);
    }
    slot.set(tableOf(Object.fromEntries(table)), { isTyped: true });
    if (boxes.slice(-2).some((box) => box.value)) addRow();
  });
  [...Object.entries(slot.get() ?? {}), []].forEach(addRow);
  const note = t("On the left, the book's words in English. On the right, yours.");
  return h("div", { class: "field wide" }, h("span", {}, label), rows, h("span", {}, note));
}

function tableOf(table) {
  const entries = Object.entries(table).filter(([, value]) => value !== undefined);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

// Buttons, fields, cards and dialogs.

import { Lane, viewSignal } from "./api.js";
import { h, paragraphs, put, svg } from "./dom.js";
import { checked } from "./validity.js";
import { t } from "./words.js";

const ICONS = {
  new: "M12 5v14M5 12h14",
  open: "M3 7a2 2 0 0 1 2-2h4l2 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  export: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4v4l3 2",
  camera: "M4 8h4l2-3h4l2 3h4v11H4zm8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  erase: "M9 5h11v14H9l-6-7zm3 4 5 6m0-6-5 6",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  zoom: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14m5 12 5 5M11 8v6m-3-3h6",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

export function button(label, onclick, { icon: name, ...attributes } = {}) {
  const content = [name && icon(name), h("span", {}, label)];
  return h("button", { type: "button", onclick, ...attributes }, content);
}

export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "square", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(name));
}

export function field(label, control) {
  const isBox = ["checkbox", "radio"].includes(control.type);
  control.setAttribute("aria-label", label); // or a list's options would be part of its name
  return h("label", { class: isBox ? "check" : "field" }, h("span", {}, label), control);
}

export const input = (name, attributes = {}) => h("input", { name, ...attributes });

export const number = (name, value, min, max) =>
  input(name, { type: "number", value, min, max, required: true });

/** `labels` maps each value to its label. */
export function select(name, labels, chosen) {
  const items = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === String(chosen) }, label)
  );
  return h("select", { name }, items);
}

/** Radio buttons, of which the first is chosen. Each item has a `name` and a `label`. */
export function options(name, legend, items) {
  const radio = (item, index) =>
    field(item.label, input(name, { type: "radio", value: item.name, checked: !index }));
  return h("fieldset", {}, h("legend", {}, legend), items.map(radio));
}

export const sides = (sizes) => Object.fromEntries(sizes.map((n) => [n, `${n}×${n}`]));

/** Small grids are all easy, so a change to one asks for no grade. */
export function gradeFor(size, grade) {
  size.addEventListener("input", () => {
    if (size.value > 4) return;
    grade.value = "";
    grade.dispatchEvent(new Event("input"));
  });
  return grade;
}

/** Buttons of which at most one is down. Its `choose` shows which. */
export function choices(label, labels, onpick) {
  const buttons = Object.entries(labels).map(([value, text]) =>
    button(text, () => onpick(value), { value })
  );
  const group = h("div", { class: "choices", role: "group", "aria-label": label }, buttons);
  group.choose = (value) => {
    for (const each of buttons) each.setAttribute("aria-pressed", each.value === String(value));
  };
  group.choose(null);
  return group;
}

export const row = (...children) => h("div", { class: "row" }, children);

/** A control between two buttons. `go` gets -1 or 1. */
export function stepper(control, go, [back, next] = [t("Previous step"), t("Next step")]) {
  return row(
    iconButton("back", back, () => go(-1)),
    control,
    iconButton("next", next, () => go(1)),
  );
}

export const card = (title, ...children) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), children);

export const live = (name) => h("div", { class: name, "aria-live": "polite" });

export function keysCard(keys) {
  const items = keys.map(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]);
  return h("details", { class: "card" }, h("summary", {}, t("Keys")), h("dl", {}, items));
}

/** Shows an answer's sentences. The first is the verdict. */
export function showVerdict(element, { verdict, text }) {
  element.dataset.verdict = verdict;
  element.classList.remove("stale");
  put(element, paragraphs(text));
}

/** `submit(values, ask, action)` may fail, and the dialog then stays, with the cause. */
export function dialog(title, content, actions, submit) {
  const lane = new Lane();
  lane.canRetry = false; // its own buttons do that
  const buttons = Object.entries(actions).map(([value, label], index) =>
    h("button", { value, class: index ? null : "primary" }, label)
  );
  const onsubmit = async (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form));
    let stays = false;
    const task = async (ask) => {
      stays = await checked(form, () => submit(values, ask, event.submitter?.value))
        .catch((error) => {
          error.control?.focus();
          throw error;
        });
    };
    if ((await lane.run(task)) && stays !== dialog.STAY) box.close();
  };
  const form = h("form", { onsubmit }, h("h2", {}, title), content, lane.element, row(buttons));
  form.noValidate = true;
  const onclose = () => {
    lane.stop();
    box.remove();
  };
  const close = iconButton("close", t("Close"), () => box.close());
  const box = h("dialog", { "aria-label": title, onclose }, form, close);
  // Not in `main`, which a view that is still loading will fill anew.
  document.body.append(box);
  viewSignal().addEventListener("abort", () => box.remove());
  box.showModal();
  return box;
}

dialog.STAY = Symbol("stay");

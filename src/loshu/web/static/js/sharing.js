// Exporting and sharing. Each gives the puzzle alone, unless more is chosen by name.

import { Refusal } from "./api.js";
import { dialog, field, input, options, select } from "./controls.js";
import { titleOf } from "./credits.js";
import { h } from "./dom.js";
import { download } from "./files.js";
import { alone, bare, hasProgress, unsolved } from "./records.js";
import { about, t } from "./words.js";

/** `record` takes from the whole what the choice lets out. */
function playersParts(work) {
  return [
    { name: "puzzle", label: t("The puzzle alone"), record: alone },
    hasProgress(work.record) &&
    { name: "progress", label: t("The puzzle and my progress"), record: unsolved },
  ].filter(Boolean);
}

/** `body(record, answer)` is what the view's `export` route takes. */
export function exportDialog(work, body = (puzzle, answer) => ({ puzzle, answer })) {
  const label = work.view === "game" ? t("The position and its analysis") : t("The solution");
  const solution = { name: "solution", label, record: bare };
  const parts = [...playersParts(work), solution];
  const request = async (ask, { part, to }) => {
    const chosen = to === "picture" ? solution : parts.find(({ name }) => name === part);
    return body(chosen.record(await work.whole(ask, work.record)), chosen === solution);
  };
  fileDialog(work.view, titleOf(work), options("part", t("Include"), parts), request);
}

/** `request(ask, values)` gives the body for the family's `export` route. */
export function fileDialog(family, title, fields, request) {
  const formats = Object.fromEntries(about.formats[family].map((name) => [name, name]));
  if (formats.picture) formats.picture = t("picture, which is the solution");
  const note = h("p", { role: "status" });
  const content = [fields, field(t("Format"), select("to", formats, "pdf")), note];
  dialog(t("Export"), content, { save: t("Download") }, async (values, ask) => {
    const file = await ask(`${family}/export`, { ...await request(ask, values), to: values.to });
    download(file, title || family);
    const lost = file.left_out.map((part) => t(part.replace("_", " "))).join(", ");
    note.textContent = lost &&
      t("Saved, but that format has no room for: {parts}.", { parts: lost });
    return lost && dialog.STAY;
  });
}

export function shareDialog(work) {
  const mode = work.modes.find((each) => ["set", "draw", "edit"].includes(each));
  const parts = [
    ...playersParts(work),
    mode && { name: "draft", label: t("My draft, with any solution"), record: bare, mode },
    work.mode === "explain" &&
    { name: "step", label: t("This step of the explanation"), record: alone, mode: "explain" },
  ].filter(Boolean);
  work.lane.run(async (ask) => {
    const whole = await work.whole(ask, work.record);
    const links = {};
    for (const { name, record, mode } of parts) {
      links[name] = new URL(await work.hashOf(ask, record(whole), mode), location.href).href;
    }
    const link = input("link", { value: links.puzzle, readonly: true });
    const choice = options("part", t("Include"), parts);
    choice.addEventListener("change", ({ target }) => link.value = links[target.value]);
    const note = h("p", { class: "quiet" }, t("Anyone who runs Loshu can open it or paste it in."));
    const content = [parts.length > 1 && choice, field(t("Link"), link), note];
    dialog(t("Share"), content, { copy: t("Copy") }, () => copy(link));
    link.select();
  });
}

async function copy(link) {
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    link.select();
    throw new Refusal(t("The browser did not allow that. Copy the link by hand."));
  }
}

// Puzzles in and out: opening, pasting, dropping and downloading.

import { Refusal, viewSignal } from "./api.js";
import { button, dialog, field, input, number, row } from "./controls.js";
import { blobAddress, h, isTyping } from "./dom.js";
import { keepPhoto, takePhoto } from "./photo.js";
import { about, t } from "./words.js";

export async function upload(file) {
  const most = Math.floor(0.74 * about.limits.request_bytes / 2 ** 20); // base64 adds a third
  if (file.size > most * 2 ** 20) {
    throw new Refusal(t("The file is over the limit of {n} MB.", { n: most }));
  }
  const address = await new Promise((onload, onerror) => {
    const reader = new FileReader();
    reader.onload = () => onload(reader.result);
    reader.onerror = () => onerror(new Refusal(t("The file can't be read.")));
    reader.readAsDataURL(file);
  });
  return { name: file.name, data: address.slice(address.lastIndexOf(",") + 1 || Infinity) };
}

export function download({ extension, data }, name) {
  const href = blobAddress(data, "application/octet-stream");
  h("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A link of the workbench leads to its own view, whatever address it starts with. */
export function follow(text) {
  const [hash] =
    text?.trim().match(/^[^\s{]*?(#\/[a-z]+\/[a-z]+\/\d+\.[\w-]*(\?step=\d+)?)\W*$/)?.slice(1) ??
      [];
  if (hash) location.hash = hash;
  return Boolean(hash);
}

/** The view on show may claim a file for itself, by returning true. */
let claims;

function take(work, ask, source) {
  const isTaken = source.file ? claims(source.file) : follow(source.text);
  return isTaken || read(work, ask, source);
}

export async function read(work, ask, { text, file, index }) {
  const source = file ? { file: await upload(file) } : { text };
  const { puzzle, more, image } = await ask(`${work.view}/read`, { ...source, index });
  work.resume(puzzle);
  if (image) {
    keepPhoto(work.id, image);
    // What is in doubt is corrected where the clues are edited.
    const editing = work.modes.find((mode) => ["set", "clues"].includes(mode));
    work.switchTo(work.record.doubtful && editing || work.modes[0]);
    work.onchange();
  }
  if (more && !index) openDialog(work, { text, file });
}

/** `several` is an input that turned out to hold more than one puzzle. */
export function openDialog(work, several) {
  const which = field(t("Which puzzle of several"), number("index", 1, 1));
  const content = several ? [h("p", {}, t("There are several puzzles here.")), which] : [
    field(
      t("Paste a puzzle or a link, in any format"),
      h("textarea", { name: "text", rows: 6, spellcheck: "false" }),
    ),
    field(t("Or choose a file"), input("file", { type: "file" })),
    ["sudoku", "nonogram"].includes(work.view) && [
      h("p", { class: "quiet" }, t("A photograph or a screenshot of a puzzle will do too.")),
      row(button(t("Take a photo"), () => (box.close(), takePhoto(use)), { icon: "camera" })),
    ],
  ];
  const use = (file) => work.lane.run((ask) => take(work, ask, { file }));
  const box = dialog(t("Open a puzzle"), content, { open: t("Open") }, (values, ask) => {
    const { text, file, index } = values;
    const source = several ?? { text, file: file.name ? file : null };
    return take(work, ask, { ...source, index: index && Number(index) });
  });
}

export function acceptInput(work, claim = () => false) {
  claims = claim;
  const receive = (event, transfer) => {
    const [file] = transfer.files;
    if (!file && isTyping(event)) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    const text = transfer.getData("text/plain");
    if (file || text) work.lane.run((ask) => take(work, ask, { text, file }));
  };
  const options = { signal: viewSignal() };
  document.addEventListener("paste", (event) => receive(event, event.clipboardData), options);
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer), options);
  document.addEventListener("dragover", (event) => event.preventDefault(), options);
}

// A photograph beside the puzzle that was read from it, and the camera that takes one.

import { Refusal } from "./api.js";
import { button, card, dialog, row } from "./controls.js";
import { blobAddress, h, put } from "./dom.js";
import { OWN, recall, remember } from "./storage.js";
import { t } from "./words.js";

/** Only the tab keeps it, and only the latest, since puzzles need the room more. */
export const keepPhoto = (id, data) => remember("photo", data && { id, data }, [OWN]);

export class Photo {
  #data;
  #image = h("img", { alt: t("The image that was read") });
  #rings = h("div", { "aria-hidden": true });
  #figure = h("div", { class: "photo" }, this.#image, this.#rings);
  #words = h("p", { role: "status" });
  #done = button("", () => {
    keepPhoto(null);
    if (!this.work.edit((record) => delete record.doubtful)) this.work.onchange();
  }, { class: "primary" });
  card = card(t("Image"), this.#figure, this.#words, row(this.#done));

  constructor(work) {
    this.work = work;
  }

  /** `selected` names cells. A Sudoku's image is straightened, so they can be ringed on it. */
  show(selected = []) {
    const { doubtful = [], puzzle } = this.work.record;
    const kept = recall("photo", [OWN]);
    const data = kept?.id === this.work.id ? kept.data : null;
    if (data && data !== this.#data) {
      URL.revokeObjectURL(this.#image.src);
      this.#image.src = blobAddress(data, "image/jpeg");
      this.#data = data;
    }
    this.#figure.hidden = !data;
    this.card.hidden = !data && !doubtful.length;
    this.#words.textContent = doubtful.length
      ? t("Doubtful: {parts}. Compare with the image.", { parts: doubtful.join(", ") })
      : t("Nothing is in doubt.");
    this.#done.lastChild.textContent = doubtful.length ? t("They are right") : t("Hide the image");
    const ring = (look) => (name) => {
      const [row, column] = name.match(/^r(\d+)c(\d+)$/)?.slice(1) ?? [];
      return row && h("i", { class: look, "--row": row, "--column": column });
    };
    this.#rings.style.setProperty("--size", puzzle?.length);
    const rings = [...doubtful.map(ring("doubt")), ...selected.map(ring("chosen"))];
    put(this.#rings, this.work.view === "sudoku" && rings);
  }
}

/** A phone has its own camera app, which also works where the page has no right to the camera. */
export function takePhoto(use) {
  if (!navigator.mediaDevices?.getUserMedia || matchMedia("(pointer: coarse)").matches) {
    const onchange = ({ target }) => target.files.length && use(target.files[0]);
    return h("input", { type: "file", accept: "image/*", capture: "environment", onchange })
      .click();
  }
  const video = h("video", { autoplay: true, playsinline: true, "aria-label": t("Camera") });
  const missing = t("The camera can't be used. Allow it in the browser, or choose a file.");
  const note = h("p", { role: "status" }, t("Hold the whole grid in view."));
  const box = dialog(t("Take a photo"), [video, note], { take: t("Take it") }, async () => {
    if (!video.videoWidth) throw new Refusal(missing);
    const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
    const blob = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92));
    use(new File([blob], "photo.jpg", { type: blob.type }));
  });
  const stop = () => video.srcObject?.getTracks().forEach((track) => track.stop());
  // Also when the dialog goes with its view.
  const watch = setInterval(() => box.isConnected || (stop(), clearInterval(watch)), 200);
  const wish = { video: { facingMode: "environment", width: { ideal: 1920 } } };
  navigator.mediaDevices.getUserMedia(wish).then((stream) => {
    video.srcObject = stream;
    if (!box.isConnected) stop();
  }, () => note.textContent = missing);
}

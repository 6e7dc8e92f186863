// The pages and the cover as they will be printed, to leaf through.

import { viewSignal } from "./api.js";
import { dialog, iconButton, select, stepper } from "./controls.js";
import { blobAddress, h, picture, put, range } from "./dom.js";
import { t } from "./words.js";

const SWIPE = 50; // px

export class Preview {
  /** What is seen at once: its `label`, and its `sheets`, each with a label and its SVG. */
  #openings = [];
  #images = [];
  #menu = select(null, {});
  #sheets = h("div", { class: "sheets", role: "group", "aria-label": t("Pages"), tabindex: 0 });
  #bar = stepper(this.#menu, (by) => this.#turn(by), [t("Previous page"), t("Next page")]);
  #viewer = h("div", { class: "book-viewer", hidden: true }, this.#sheets, this.#bar);
  element = h("div", { class: "book-preview" }, this.#viewer);

  constructor() {
    this.#menu.setAttribute("aria-label", t("Go to a page"));
    this.#menu.addEventListener("input", () => this.#draw());
    this.#bar.append(iconButton("zoom", t("Larger pages"), () => this.#enlarge()));
    this.#sheets.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!by || event.altKey) return;
      event.preventDefault();
      this.#turn(by);
    });
    let start;
    this.#sheets.addEventListener("pointerdown", (event) => start = event.clientX);
    this.#sheets.addEventListener("pointerup", ({ clientX }) => {
      if (Math.abs(start - clientX) > SWIPE) this.#turn(Math.sign(start - clientX));
    });
    viewSignal().addEventListener("abort", () => this.#forgetImages());
  }

  /** A book, which has a cover, is shown as it lies open: an odd page is on the right. */
  show({ pages, cover }) {
    const at = Math.max(this.#menu.selectedIndex, 0);
    const page = (n) =>
      pages[n - 1] && { label: t("Page {pages}", { pages: n }), svg: pages[n - 1] };
    const opening = (...sheets) => ({ label: sheets.find(Boolean).label, sheets });
    const spread = (n) => ({
      ...opening(page(n), page(n + 1)),
      ...page(n) && page(n + 1) && { label: t("Pages {a}–{b}", { a: n, b: n + 1 }) },
    });
    this.#openings = cover
      ? [
        opening({ label: t("The cover"), svg: cover }),
        ...range(pages.length / 2 + 1).map((n) => spread(2 * n)),
      ]
      : range(pages.length, 1).map((n) => opening(page(n)));
    put(this.#menu, this.#openings.map(({ label }) => h("option", {}, label)));
    this.#menu.selectedIndex = Math.min(at, this.#openings.length - 1);
    this.#viewer.hidden = false;
    this.isStale = false;
    this.#draw();
  }

  /** Whether it shows the form as that was before an edit. */
  set isStale(isStale) {
    this.#sheets.classList.toggle("stale", isStale);
  }

  #turn(by) {
    const last = this.#openings.length - 1;
    this.#menu.selectedIndex = Math.max(0, Math.min(this.#menu.selectedIndex + by, last));
    this.#draw();
  }

  #draw() {
    this.#forgetImages();
    const drawn = (sheet) =>
      sheet ? picture(this.#withBlobs(sheet.svg), sheet.label) : h("div", { class: "no-page" });
    put(this.#sheets, this.#openings[this.#menu.selectedIndex].sheets.map(drawn));
    const { width, height } = this.#sheets.querySelector("svg").viewBox.baseVal;
    this.#sheets.style.setProperty("--shape", width / height);
  }

  /** The page's security policy takes an image as a blob, and not as data. */
  #withBlobs(svg) {
    return svg.replace(/href="data:(image\/jpeg);base64,([^"]*)"/g, (_all, type, data) => {
      this.#images.push(blobAddress(data, type));
      return `href="${this.#images.at(-1)}"`;
    });
  }

  #forgetImages() {
    for (const address of this.#images.splice(0)) URL.revokeObjectURL(address);
  }

  #enlarge() {
    const box = dialog(t("Preview"), this.#viewer, {});
    box.classList.add("enlarged");
    box.addEventListener("close", () => {
      this.element.prepend(this.#viewer);
      this.#bar.lastChild.focus();
    });
  }
}

// The pen that writes symbols, pencil marks and colours, by keypad or keyboard.

import { colourNames } from "./cell.js";
import { button, choices } from "./controls.js";
import { h, put, range } from "./dom.js";
import { t } from "./words.js";

const SECOND_DIGIT = 800; // ms in which 1 and then 2 mean 12
const KINDS = ["value", "corner", "centre", "colours"];
const SHORTCUTS = "zxcv"; // one for each kind, as SudokuPad has them

export class Keypad {
  #kind = "value";
  #shape;
  #typed = { text: "", at: 0 };
  #keys = h("div", { class: "keys" });
  #kinds = choices(
    t("Write"),
    { value: t("Digit"), corner: t("Corner"), centre: t("Centre"), colours: t("Colour") },
    (kind) => this.#take(kind),
  );

  /** `write(kind, value)` says whether it changed anything. `retract` takes that back. */
  constructor(board, write, retract) {
    Object.assign(this, { board, write, retract });
    this.erase = button(t("Erase"), () => write(this.#kind, null), { icon: "erase" });
    this.element = h(
      "div",
      { class: "keypad", role: "group", "aria-label": t("Keypad") },
      this.#keys,
      this.#kinds,
    );
  }

  /** A setter writes only symbols. */
  show(isPlaying) {
    this.#kinds.hidden = !isPlaying;
    this.#take(isPlaying ? this.#kind : "value");
  }

  /** The keys show the marks of the selection, however small the cells are. */
  selected() {
    this.#typed.text = "";
    this.#showState();
  }

  press(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && "yz".includes(event.key.toLowerCase())) this.#typed.text = "";
    const shortcut = KINDS[SHORTCUTS.indexOf(event.key.toLowerCase())];
    if (["Backspace", "Delete", "."].includes(event.key)) this.write(this.#held(event), null);
    else if (this.#type(event)) return true;
    else if (isCommand || this.#kinds.hidden) return false;
    else if (event.key === " ") this.#take(KINDS[(KINDS.indexOf(this.#kind) + 1) % KINDS.length]);
    else if (shortcut) this.#take(shortcut);
    else return false;
    return true;
  }

  #take(kind) {
    this.#kinds.choose(this.#keys.dataset.kind = this.#kind = kind);
    const labels = kind === "colours" ? colourNames() : this.board.symbols;
    const key = (label, i) =>
      button(label, () => this.write(this.#kind, i + 1), {
        "aria-label": label,
        "--colour": `var(--colour-${i + 1})`,
      });
    if (`${labels}` !== this.#shape) put(this.#keys, labels.map(key));
    this.#shape = `${labels}`;
    const count = labels.length;
    this.#keys.style.setProperty("--keys", Math.ceil(count / Math.ceil(count / 9)));
    this.#showState();
  }

  #showState() {
    const { cells, selection, symbols } = this.board;
    const chosen = [...selection].map((index) => cells[index]);
    const isMarking = this.#kind !== "value";
    const open = chosen.filter((cell) => this.#kind === "colours" || !cell.value);
    for (const value of range(this.#keys.children.length, 1)) {
      const key = this.#keys.children[value - 1];
      const has = (cell) => cell[isMarking ? this.#kind : "centre"]?.includes(value);
      key.classList.toggle("noted", open.length > 0 && open.every(has));
      const placed = cells.filter((cell) => cell.value === value).length;
      key.classList.toggle("spent", this.#kind !== "colours" && placed >= symbols.length);
    }
  }

  /** The kind that the modifier keys ask for. */
  #held({ ctrlKey, metaKey, shiftKey }) {
    const held = 2 * (ctrlKey || metaKey) + Number(shiftKey);
    return held && !this.#kinds.hidden ? KINDS[held] : this.#kind;
  }

  #type({ key, code, ctrlKey, metaKey, shiftKey, timeStamp }) {
    // Shift turns a digit into another character, except where digits need it, as on AZERTY.
    const digit = code.match(/^Digit(\d)/)?.[1];
    const isCommand = ctrlKey || metaKey;
    if (isCommand && (!/^[1-9]$/.test(digit ?? key) && !(this.#typed.text && digit))) return false;
    const isShifted = shiftKey && (isCommand || key !== digit);
    const kind = this.#held({ ctrlKey, metaKey, shiftKey: isShifted });
    const symbols = kind === "colours" ? range(9, 1).map(String) : this.board.symbols;
    const valueOf = (text) => {
      const exact = symbols.indexOf(text);
      return 1 + (exact < 0 ? symbols.findIndex((s) => s.toLowerCase() === text) : exact);
    };
    let text = digit ?? key.toLowerCase();
    const last = this.#typed;
    const goesOn = last.text && last.kind === kind && timeStamp - last.at < SECOND_DIGIT;
    if (goesOn && valueOf(last.text + text)) {
      if (last.changed) this.retract();
      text = last.text + text;
    }
    const value = valueOf(text);
    if (!value && text === "0") this.write(kind, null);
    if (!value && !digit) return false;
    this.#typed = { text, kind, at: timeStamp, changed: value > 0 && this.write(kind, value) };
    return value > 0;
  }
}

// The setter's tools. A gesture and its numbers go to the server, which makes the rule of them.

import { Lane } from "./api.js";
import { button, choices, field, iconButton, input, row, select } from "./controls.js";
import { h, picture, put } from "./dom.js";
import { same } from "./records.js";
import { cellName, t } from "./words.js";

const NEAR = 0.25; // of a cell: a click so near a border is on it

/** The names of the cells that a stored rule lists. */
export const cellsIn = (rule) =>
  Object.values(rule).filter(Array.isArray).flat().filter((item) => /^r\d+c\d+$/.test(item));

const isOf = (tool, rule) => Object.entries(tool.rule).every(([k, v]) => (rule[k] ?? null) === v);

const advice = (size) => ({
  area: t("Drag over the cells, and type any number."),
  each: t("Pick cells to mark them, and again to clear them."),
  line: t("Drag along the line from its start."),
  pair: t("Pick the border between two cells, or drag from one to the other."),
  corner: t("Pick the corner between four cells, and type the values."),
  edge: t("Pick the cell beside the clue, and type the number. In a corner, drag along the line."),
  diagonal: t("Drag along the diagonal from the edge, and type the number."),
  copy: t("Select the cells, then where the copy of the first one goes, and add the rule."),
  region: t("Select the {n} cells of a region, or select two cells and add, to swap them.", {
    n: size,
  }),
});

export class RuleTools {
  #tool = null;
  #rule = null; // the one that is selected
  #gesture = 0; // what is drawn and typed in one gesture is one step to undo
  #isTyping = false;
  #isOwnChange = false; // to the selection or the record, which ends no gesture
  #lane = new Lane();
  #chips = h("div", { class: "chips", role: "group", "aria-label": t("Tool") });
  #fields = row();
  #advice = h("p", { class: "quiet" });
  #switches = h("div");
  #delete = button(t("Delete"), () => this.#remove(), { icon: "delete" });
  #form = h(
    "form",
    { novalidate: true, onsubmit: (event) => (event.preventDefault(), this.#add()) },
    row(this.#fields, h("button", { class: "primary" }, t("Add")), this.#delete),
    this.#advice,
  );
  list = h("ul", { class: "rule-list" });

  /** `groups` is what /tools gives. `onpick` is called when a tool is taken up or put down. */
  constructor(work, board, groups, onpick) {
    Object.assign(this, { work, board, groups, onpick });
    const names = ["digits", ...groups.map(({ name }) => name)];
    const labels = Object.fromEntries(names.map((name, i) => [name, i ? name : t("Digits")]));
    this.tabs = choices(t("Tools"), labels, (name) => this.#open(name));
    this.element = h(
      "div",
      { class: "rule-tools" },
      [this.tabs, this.#chips, this.#switches, this.#form, this.#lane.element],
    );
    this.#open("digits", false);
  }

  /** Whether the keypad is put aside. */
  isOpen = false;

  get followsLine() {
    return ["line", "diagonal", "corner"].includes(this.#tool?.gesture);
  }

  get drawsOutside() {
    return ["edge", "diagonal"].includes(this.#tool?.gesture);
  }

  get gathers() {
    return ["copy", "region"].includes(this.#tool?.gesture);
  }

  /** Follows the record, which an undo may have changed. */
  show() {
    const { rules } = this.work.record;
    const isGone = this.#rule && !rules.some((rule) => same(rule, this.#rule));
    if (isGone && !this.#isOwnChange) return this.selected();
    this.#delete.setAttribute("aria-disabled", !this.#rule);
    for (const box of this.#switches.querySelectorAll("input")) {
      box.checked = rules.some((rule) => isOf(box.tool, rule));
    }
  }

  /** Lists the rules by the names that /frame gives. */
  showList(names, rules) {
    const line = (rule, index) =>
      rule.type !== "boxes" && h(
        "li",
        {},
        button(names[index], () => this.#choose(rule)),
        iconButton("delete", t("Delete {name}", { name: names[index] }), () => {
          this.board.grid.element.focus({ preventScroll: true });
          this.#send(() => ({ without: rule }));
        }),
      );
    put(this.list, rules.map(line));
  }

  selected() {
    if (this.#isOwnChange) return;
    [this.#rule, this.#isTyping] = [null, false];
    this.#gesture++;
    for (const control of this.#controls()) {
      if (control.type === "text") control.value = control.usual;
    }
    this.#lane.complain("");
    this.show();
  }

  lift(event) {
    if (!this.#tool) return;
    const { selection, grid } = this.board;
    const { gesture } = this.#tool;
    if (selection.size === 1 && ["pair", "corner"].includes(gesture)) {
      const [down, across] = grid.offsetOf(event);
      const isAcross = Math.abs(across) > Math.abs(down);
      const step = gesture === "corner" ? [down, across] : isAcross ? [0, across] : [down, 0];
      const isNear = gesture === "corner" || Math.hypot(...step) > 0.5 - NEAR;
      const other = grid.beside(step.map(Math.sign));
      if (isNear && other !== null) this.board.select([grid.cursor, other]);
    }
    this.#finish();
  }

  press(event) {
    if (!this.#tool || event.ctrlKey || event.metaKey) return false;
    const typed = this.#controls().find(({ inputMode }) => inputMode === "numeric");
    const list = this.#controls().find(({ options }) => options);
    const key = event.key.replace("x", "*");
    const isErasing = key === "Backspace" || key === "Delete";
    if (key === "Enter") this.gathers ? this.#add() : this.#finish(true);
    else if (isErasing && !(this.#isTyping && typed.value)) this.#remove();
    else if (typed && (isErasing || /^[\d ]$/.test(key))) {
      const before = this.#isTyping ? typed.value : "";
      typed.value = isErasing ? before.slice(0, -1) : before + key;
      this.#isTyping = true;
      this.#onInput();
    } else if ([...list?.options ?? []].some(({ value }) => value === key)) {
      list.value = key;
      this.#onInput();
    } else return false;
    return true;
  }

  #controls() {
    return [...this.#fields.querySelectorAll("input, select")];
  }

  #open(name, isPicked = true) {
    const tools = this.groups.find((group) => group.name === name)?.tools ?? [];
    const isSwitch = ({ gesture }) => gesture === "switch";
    const chip = (tool) => {
      const made = button(tool.name, () => this.#take(tool), { value: tool.id });
      const drawing = tool.picture && picture(tool.picture, "");
      drawing?.setAttribute("aria-hidden", true);
      made.prepend(drawing ?? "");
      return made;
    };
    const box = (tool) => {
      const onchange = ({ target: { checked } }) =>
        this.#send(() =>
          checked
            ? { tool: tool.id }
            : { without: this.work.record.rules.find((rule) => isOf(tool, rule)) }
        );
      const control = Object.assign(input(tool.id, { type: "checkbox", onchange }), { tool });
      return field(tool.name, control);
    };
    this.tabs.choose(name);
    this.isOpen = tools.length > 0;
    put(this.#chips, tools.filter((tool) => !isSwitch(tool)).map(chip));
    put(this.#switches, tools.filter(isSwitch).map(box));
    this.#take(tools.find((tool) => !isSwitch(tool)) ?? null, isPicked);
  }

  #take(tool, isPicked = true) {
    this.#tool = tool;
    for (const chip of this.#chips.children) {
      chip.setAttribute("aria-pressed", chip.value === tool.id);
    }
    this.#form.hidden = !tool;
    this.#advice.textContent = advice(this.work.record.puzzle.length)[tool?.gesture] ?? "";
    put(this.#fields, tool?.fields.map((each) => field(each.label, this.#control(each))));
    if (!isPicked) return;
    this.onpick();
    this.board.select([]);
    this.show();
  }

  #control({ key, kind, usual, choices }) {
    const signs = { "*": "×", "/": "÷", "-": "−" };
    const made = kind === "choice"
      ? select(key, Object.fromEntries(choices.map((word) => [word, signs[word] ?? word])))
      : input(key, {
        type: kind === "truth" ? "checkbox" : "text",
        inputmode: kind.startsWith("number") && "numeric",
        autocomplete: "off",
        value: usual,
      });
    made.addEventListener("input", () => {
      // A number that is set before anything is selected holds for the rules to come.
      if (!this.board.selection.size && usual !== null) made.usual = made.value;
      this.#onInput();
    });
    return Object.assign(made, { kind, usual: usual ?? "" });
  }

  /** The fields' values, as typed but for their lists, or null while a needed one is empty. */
  #values() {
    const words = (text) =>
      text.match(this.work.record.puzzle.length > 9 ? /[^\s,]+/g : /[^\s,]/g) ?? [];
    const values = {};
    for (const { name, kind, value, checked } of this.#controls()) {
      const { is_required: isRequired } = this.#tool.fields.find(({ key }) => key === name);
      const text = value.trim();
      if (kind === "truth") values[name] = checked;
      else if (kind === "lists" && text) values[name] = text.split(/[,;]/).map(words);
      else if (text) values[name] = kind === "numbers" ? words(text) : text;
      else if (isRequired) return null;
    }
    return values;
  }

  #names() {
    return this.board.path.map((index) => cellName(...this.board.grid.place(index)));
  }

  /** The tool's rule that has just these cells, or that has this one cell. */
  #ruleAt(names, tool = this.#tool) {
    const isThere = (rule) => {
      const own = cellsIn(rule);
      if (this.drawsOutside) return names.slice(0, 2).every((name, i) => own[i] === name);
      const isWhole = names.length === own.length || tool.gesture === "corner";
      return names.every((name) => own.includes(name)) && (names.length === 1 || isWhole);
    };
    return this.work.record.rules.findLast((rule) => isOf(tool, rule) && isThere(rule));
  }

  /** A gesture has ended. It selects a rule that is there already, or else draws one. */
  #finish(isSure = false) {
    const [tool, names] = [this.#tool, this.#names()];
    if (!names.length) return;
    if (tool.gesture === "each") return this.#add();
    if (tool.gesture === "region") return names.length === this.board.grid.width && this.#add();
    const rule = this.#ruleAt(names);
    const isTurned = tool.id === "greater" && rule?.cells[0] !== names[0];
    if (rule && tool.gesture === "pair" && names.length === 2 && !isTurned) {
      this.#send(() => ({ without: rule }));
    } else if (rule && !(isTurned && names.length === 2)) this.#choose(rule);
    else if (isSure || (names.length > 1 && !this.gathers && this.#values())) this.#add();
  }

  /** Selects a rule, with its tool if there is one, so that its numbers can be changed. */
  #choose(rule) {
    const own = (group) => group.tools.find((tool) => isOf(tool, rule));
    const group = this.groups.find(own);
    if (!(this.#tool && isOf(this.#tool, rule)) && group) {
      this.#open(group.name);
      if (own(group).gesture !== "switch") this.#take(own(group));
    }
    this.#selectCells(rule);
    for (const control of this.#controls()) {
      const value = rule[control.name];
      if (control.kind === "truth") control.checked = Boolean(value);
      else if (control.name === "bulb") control.value = value.length;
      else if (control.kind === "lists") control.value = value.map((v) => v.join(" ")).join(", ");
      else control.value = [value ?? []].flat().join(" ");
    }
  }

  #selectCells(rule) {
    this.#rule = rule;
    const cells = cellsIn(rule).map((name) => this.board.grid.indexOf(name));
    this.#quietly(() => this.board.select(cells, true));
    this.show();
  }

  #quietly(change) {
    this.#isOwnChange = true;
    change();
    this.#isOwnChange = false;
  }

  #onInput() {
    const isOnOne = !this.#rule && this.board.selection.size === 1;
    const rule = isOnOne && this.#ruleAt(this.#names());
    if (rule) this.#selectCells(rule);
    if (this.board.selection.size && this.#values() && this.#tool.id !== "table") this.#add();
  }

  #add() {
    const [tool, values, gesture] = [this.#tool, this.#values(), this.#gesture];
    if (!values) return this.#lane.complain(t("Type the number first."));
    if (this.#rule && !tool.fields.length) return;
    const cells = this.#names();
    const isCurrent = () => gesture === this.#gesture;
    this.#send(
      () => ({ tool: tool.id, cells, values, without: isCurrent() && this.#rule }),
      `rule ${gesture}`,
      (rule) => {
        if (isCurrent() && rule) this.#selectCells(rule);
      },
    );
    if (this.gathers) this.board.select([]);
  }

  #remove() {
    const [tool, cells, gesture] = [this.#tool, this.#names(), this.#gesture];
    const touches = (rule) =>
      isOf(tool, rule) && cells.some((name) => cellsIn(rule).includes(name));
    this.#send(() => {
      if (tool.id === "allowed") return { tool: tool.id, cells };
      const chosen = gesture === this.#gesture && this.#rule;
      return { without: chosen || this.work.record.rules.findLast(touches) };
    });
  }

  /** `request` is called when its turn comes, so that it builds on the ones before. */
  #send(request, step = null, then = () => {}) {
    const { work } = this;
    const { id } = work;
    const task = async (ask) => {
      const { without: old, ...rest } = request();
      const { family, puzzle, symbols, rules } = work.record;
      const at = rules.findIndex((rule) => same(rule, old));
      const body = { puzzle: { family, puzzle, symbols, rules }, without: at < 0 ? null : at };
      const made = await ask(`${work.view}/draw`, { ...body, ...rest });
      if (work.id !== id) return;
      if (!same(work.record.rules, rules)) return task(ask); // another tab has drawn meanwhile
      const change = (record) => {
        record.rules = made.rules;
        delete record.solution;
      };
      if (!same(made.rules, rules)) this.#quietly(() => work.edit(change, step));
      then(made.rules[made.new]);
    };
    work.inTurn(async () => {
      await this.#lane.run(task);
      this.show();
    });
  }
}

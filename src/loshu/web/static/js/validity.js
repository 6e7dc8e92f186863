// A form's faults. The browser's own bubbles would be in its language, and not in the page's.

import { Refusal } from "./api.js";
import { t } from "./words.js";

/**
 * Runs the task if the form's controls are valid. A refusal of one field is put in the words of
 * its label, and its `control` is marked. A control's name is its place, as in "sections.0.size".
 */
export async function checked(form, task) {
  unmark(form);
  try {
    const bad = [...form.elements].find((each) => each.willValidate && !each.validity.valid);
    if (bad) throw Object.assign(new Refusal(""), { control: bad, problem: problemOf(bad) });
    return await task();
  } catch (error) {
    if (error instanceof Refusal) explain(form, error);
    throw error;
  }
}

export function unmark(form) {
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-description");
    control.closest(".field")?.removeAttribute("data-problem");
  }
}

function problemOf({ validity, type, min, max, step, validationMessage }) {
  if (validity.customError) return validationMessage;
  if (validity.rangeUnderflow) return t("this must be at least {n}", { n: min });
  if (validity.rangeOverflow) return t("this must be at most {n}", { n: max });
  if (type === "number" && (validity.badInput || validity.stepMismatch)) {
    return t("this must be {kind}", { kind: step % 1 === 0 ? t("a whole number") : t("a number") });
  }
  return validity.valueMissing ? t("this can't be left empty") : t("this is not valid");
}

function explain(form, error) {
  const named = (name) => [...form.elements].find((each) => each.name === name);
  const places = (error.field ?? []).map((_, at) => error.field.slice(0, at + 1).join("."));
  error.control ??= places.map(named).findLast(Boolean);
  if (error.control) {
    const group = error.control.closest("[role=group]")?.getAttribute("aria-label");
    const field = [group, labelOf(error.control)].filter(Boolean).join(", ");
    error.message = t("{field}: {cause}", { field, cause: error.problem });
  } else {
    // The library names an option by its key.
    error.message = error.message.replace(/`(\w+)`/g, (text, key) => {
      error.control ??= named(key);
      const like = [...form.elements].find(({ name }) => name?.split(".").at(-1) === key);
      return like ? `“${labelOf(like)}”` : text;
    });
  }
  if (error.control) mark(error.control, error.problem);
}

const labelOf = (control) =>
  control.dataset.label ?? control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent;

function mark(control, problem) {
  control.setAttribute("aria-invalid", true);
  control.closest("details")?.setAttribute("open", "");
  if (!problem) return;
  control.setAttribute("aria-description", problem);
  control.closest(".field")?.setAttribute("data-problem", problem);
}

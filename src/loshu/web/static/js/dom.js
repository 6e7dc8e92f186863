// Making elements. A string is always text here, never markup.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return put(element, children);
}

export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** Replaces the children. Lists are flattened, and null and false are skipped. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c != null && c !== false));
  return element;
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);
export const table = (rows, columns, value) => range(rows).map(() => Array(columns).fill(value));

/** Leading spaces say how deep a sentence lies under assumptions. */
export function paragraphs(sentences) {
  return sentences.map((text) => h("p", { "--depth": text.search(/\S|$/) / 2 }, text.trim()));
}

/** The server's SVG, in which it has escaped all text. */
export function picture(source, label) {
  const drawing = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  drawing.setAttribute("aria-label", label);
  return drawing;
}

/** The caller revokes it. */
export function blobAddress(base64, type) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type }));
}

export function isTyping(event) {
  return event.target.matches?.("input:not([type=range], [type=checkbox]), textarea, dialog *");
}

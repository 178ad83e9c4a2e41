// Elements. A string only ever becomes a text node, but for the pictures that the server has drawn.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element that a selector finds, which must be of this type.
 * @template {Element} T
 * @param {string} selector @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page lacks ${selector}`);
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function html(name, properties, ...children) {
  const element = document.createElement(name);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} name @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** The elements of a picture from the server. As XML it can hold nothing but what was written. @param {string} markup */
export function drawn(markup) {
  const parsed = new DOMParser().parseFromString(`<g xmlns="${SVG}">${markup}</g>`, "image/svg+xml");
  return parsed.documentElement;
}

/** A message with a capital, and with what it quotes in backticks as code. @param {string} text */
export function worded(text) {
  const parts = text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase()).split(/`([^`]*)`/);
  return parts.map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** Puts a message in an element, whose style may depend on its kind. @param {string} id @param {string} text */
export function say(id, text, kind = "") {
  byId(id).replaceChildren(...worded(text));
  byId(id).dataset.kind = kind;
}

/** The dialog, with its Close button at work. @param {string} id */
export function dialog(id) {
  const element = find(`#${id}`, HTMLDialogElement);
  find(`#${id} .close`, HTMLElement).onclick = () => element.close();
  return element;
}

let fading = 0;

/** Shows a message for a few seconds. With no text, it takes the last one away. */
export function toast(text = "") {
  const element = byId("toast");
  say("toast", text);
  element.hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => (element.hidden = true), 7000);
}

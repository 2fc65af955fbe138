// Small helpers for finding and making elements. Text only ever enters the page as text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name */
export const icon = (name) =>
  makeSvg("svg", { class: "icon", "aria-hidden": "true" }, makeSvg("use", { href: `#i-${name}` }));

/**
 * @param {Node | string} content
 * @param {() => void} action
 */
export function button(content, action) {
  const element = make("button", "", content);
  element.addEventListener("click", action);
  return element;
}

/**
 * Copies a link to a position with one more field. Returns the link if it could not be copied.
 * @param {string} query
 * @param {string} field
 */
export async function copyLink(query, field) {
  const { href } = new URL(`${query || "?"}${query ? "&" : ""}${field}`, location.href);
  try {
    await navigator.clipboard.writeText(href);
    return undefined;
  } catch {
    return href;
  }
}

/**
 * Leaves equal text alone, which a screen reader would otherwise read again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} id
 * @param {(click: MouseEvent) => void} action
 */
export function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", (click) => {
    if (button.getAttribute("aria-disabled") !== "true") action(click);
  });
}

/** @param {Element | null} element */
export const isGone = (element) => !!element && (!element.isConnected || element.closest("[hidden]") !== null);

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");

/** @param {string} group the id of a set of radio buttons */
export const chosen = (group) => [...byId(group).querySelectorAll("input")].find((input) => input.checked)?.value;

/**
 * @param {string} group
 * @param {string | undefined} value
 */
export function choose(group, value) {
  for (const input of byId(group).querySelectorAll("input")) input.checked = input.value === value;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds an element's children only if what they show has changed, so that focus and animations survive.
 * @param {Element} element
 * @param {unknown} content
 * @param {() => (Node | string)[]} build
 */
export function redraw(element, content, build) {
  const key = JSON.stringify(content);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.replaceChildren(...build());
}

// Unseen elements that say what the canvas shows, so that a screen reader can read it and press its controls.

import { element } from "./cover.js";
import * as app from "./leapstone.js";

/**
 * As `src/access.rs` gives them.
 * @typedef {{ id: string, role: string | null, text: string, isDisabled: boolean, isOn: boolean | null, place: number[] }} Part
 * @typedef {{ parts: Part[], statuses: [string, string][], focus: string, canGoBack: boolean, surround: string }} Screen
 */

/** Scrolling moves many parts in every frame, so their elements follow no more often than this. */
const REST_MS = 100;

/** @type {Part[] | undefined} */
let waiting;
let isResting = false;

/** @param {Screen} screen */
export function describe({ parts, statuses, focus }) {
  const lines = statuses.map(([id, text]) => ({ id, text: /[.!?…]$/.test(text.trim()) ? `${text} ` : `${text}. ` }));
  fill(element("#status"), lines, (child, { text }) => setText(child, text));
  const focused = parts.find(({ id }) => id === focus);
  const state = focused?.isOn == null ? "" : focused.isOn ? "on" : "off";
  // A field's text changes with each letter, which the screen reader says by itself.
  const name = focused?.role === "textbox" ? focused.text.split(":")[0] : focused?.text;
  setText(element("#focus"), [name, focused?.role, state].filter(Boolean).join(", "));
  waiting = parts;
  if (!isResting) showWaiting();
}

function showWaiting() {
  isResting = Boolean(waiting);
  if (!waiting) return;
  fill(element("#parts"), waiting, showPart);
  waiting = undefined;
  setTimeout(showWaiting, REST_MS);
}

/** @type {(child: HTMLElement, part: Part) => void} */
function showPart(child, { id, role, text, isDisabled, isOn, place: [left, top, width, height] }) {
  const state = role === "checkbox" || role === "radio" ? "aria-checked" : "aria-pressed";
  const attributes = {
    role,
    "aria-label": role && text,
    "aria-disabled": role && isDisabled ? "true" : null,
    [state]: isOn === null ? null : String(isOn),
  };
  for (const [name, value] of Object.entries(attributes).filter(([name, value]) => child.getAttribute(name) !== value)) {
    if (value === null) child.removeAttribute(name);
    else child.setAttribute(name, value);
  }
  child.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  child.onclick = role === null ? null : () => app.press(id);
  setText(child, text);
}

/** Only a real change is announced. @type {(child: HTMLElement, text: string) => void} */
function setText(child, text) {
  if (child.textContent !== text) child.textContent = text;
}

/**
 * Gives the parent a child for each item. An item keeps its element, so that a screen reader keeps its place.
 * @template {{ id: string }} Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(child: HTMLElement, item: Item) => void} show
 */
function fill(parent, items, show) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  const [known, wanted] = [new Map(children.map((child) => [child.dataset["id"], child])), new Set(items.map(({ id }) => id))];
  children.filter((child) => !wanted.has(child.dataset["id"] ?? "")).forEach((child) => child.remove());
  let next = parent.firstElementChild;
  for (const item of items) {
    const child = known.get(item.id) ?? document.createElement("div");
    child.dataset["id"] ??= item.id;
    show(child, item);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

// @ts-check
/** Tells the user things: on screen for a moment, or to a screen reader alone. */
import { Refusal } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { sentence } from "./format.js";
import { icon } from "./icons.js";

const ANNOUNCEMENTS_KEPT = 8;
const UNDO_MS = 15_000;

const [notices, toasts, pinned, log] = ["notices", "toasts", "pinned", "announcer"].map(byId);

/** Have a screen reader say `text`. @param {string} text */
export function announce(text) {
  log.append(h("p", {}, text));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** Show `text` long enough to read. @param {string} text @param {"status" | "alert"} [role] */
export function toast(text, role = "status") {
  showFor(2500 + 50 * text.length, h("div", { class: "toast", role }, text));
}

/** Say what has just been done, with a button that takes it back. @param {string} text @param {() => unknown} undo */
export function offerUndo(text, undo) {
  const onclick = () => {
    fill(toasts);
    undo();
  };
  showFor(
    UNDO_MS,
    h("div", { class: "toast spread", role: "status" }, text, h("button", { onclick }, "Undo")),
  );
}

/**
 * Show something until it is closed, in place of the last of its kind.
 * @param {string} kind @param {import("./dom.js").Child[]} content
 */
export function pin(kind, ...content) {
  const node = h(
    "div",
    { class: "card pinned", role: "status", "data-kind": kind },
    h("div", { class: "stack" }, ...content),
  );
  node.append(
    h(
      "button",
      { class: "icon quiet", "aria-label": "Dismiss", onclick: () => node.remove() },
      icon("close"),
    ),
  );
  pinned.querySelector(`[data-kind="${kind}"]`)?.remove();
  pinned.append(node);
  return node;
}

/** An undo belongs to the view that offered it. */
export const withdrawUndo = () => toasts.querySelector(".toast:has(button)")?.remove();

/** @param {number} milliseconds @param {HTMLElement} node */
function showFor(milliseconds, node) {
  fill(toasts, node);
  setTimeout(() => node.remove(), milliseconds);
}

/** Call as a dialog opens or closes: whatever is outside the front one is dimmed, and is not read aloud. */
export function raiseNotices() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notices);
}

/**
 * Show an error, unless it only says that work was cancelled.
 * @param {unknown} error
 * @returns {boolean} Whether the error is of an expected kind, and not a fault in the page.
 */
export function complain(error) {
  if (cancelled(error)) return true;
  toast(explain(error), "alert");
  return error instanceof Refusal;
}

/** @param {unknown} error */
export const cancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** An error as a sentence. @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

// @ts-check
/** Tells the user things: on screen for a moment, or to a screen reader alone. */
import { ApiError } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { sentence } from "./format.js";

const ANNOUNCEMENTS_KEPT = 8;

/** Have a screen reader say `text`. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** Show `text` long enough to read. @param {string} text @param {"status" | "alert"} [role] */
export function toast(text, role = "status") {
  const node = h("div", { class: "toast", role }, text);
  fill(byId("toasts"), node);
  setTimeout(() => node.remove(), 2500 + 50 * text.length);
}

/**
 * Show an error, unless it only says that work was cancelled.
 * @param {unknown} error
 * @returns {boolean} Whether the error is of an expected kind, and not a fault in the page.
 */
export function complain(error) {
  if (cancelled(error)) return true;
  toast(explain(error), "alert");
  return error instanceof ApiError;
}

/** @param {unknown} error */
export const cancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** An error as a sentence. @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

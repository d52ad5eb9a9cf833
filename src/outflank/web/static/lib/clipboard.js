// @ts-check
/** Copying text. A page that came over plain HTTP from another computer has no `navigator.clipboard`. */
import { h } from "./dom.js";

/** @param {string} text */
export async function copyText(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const [focused, box] = [document.activeElement, h("textarea", { class: "unseen", readonly: true }, text)];
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!copied) throw new Error("this browser would not copy it");
}

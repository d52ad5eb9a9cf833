// @ts-check
/** Controls that several views use. */
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { cancelled, explain, raiseNotices } from "./notify.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

let groups = 0;

/**
 * A button with an icon and a label.
 * @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Attributes} [more]
 */
export const button = (name, label, onclick, more = {}) =>
  h("button", { type: "button", onclick, ...more }, icon(name), label);

/**
 * A button that shows only its icon.
 * @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Attributes} [more]
 */
export const iconButton = (name, label, onclick, more = {}) =>
  button(name, "", onclick, { class: "icon", title: label, "aria-label": label, ...more });

/**
 * A small button, with one word under its icon.
 * @param {IconName} name @param {string} word @param {() => unknown} onclick @param {string} label Includes the word.
 */
export const toolButton = (name, word, onclick, label = word) =>
  button(name, word, onclick, { class: "tool", title: label, "aria-label": label });

/**
 * Wrap what a button does, so that clicks are ignored while it is under way, and once it has worked.
 * @param {() => Promise<unknown>} work
 */
export function once(work) {
  let begun = false;
  return async () => {
    if (begun) return;
    begun = true;
    try {
      await work();
    } catch (error) {
      begun = false;
      throw error;
    }
  };
}

/** @param {string} text What is being waited for. */
export const waiting = (text) => h("p", { class: "row muted" }, h("span", { class: "spinner" }), text);

/**
 * Run `work`. If it fails, fill `node` with the cause and a button that runs it again.
 * @param {Element} node @param {() => Promise<unknown>} work
 */
export async function attempt(node, work) {
  try {
    await work();
  } catch (error) {
    if (cancelled(error)) return;
    const retry = () => {
      fill(node);
      attempt(node, work);
    };
    fill(
      node,
      h(
        "p",
        { class: "notice bad spread", role: "alert" },
        explain(error),
        h("button", { onclick: retry }, "Try again"),
      ),
    );
  }
}

/** What a number field must hold, or nothing if it does. @param {string} label @param {HTMLInputElement} input */
export function numberFault(label, { validity, step, min, max }) {
  if (validity.valid) return "";
  const range = min && max ? ` from ${min} to ${max}` : min ? `, at least ${min}` : max && `, at most ${max}`;
  return `${label} must be a ${step === "1" ? "whole " : ""}number${range}`;
}

/** A control under its label. @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function toggle(label, checked, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "switch" }, label, input);
}

/**
 * A few choices side by side.
 * @template Value
 * @param {string} label For screen readers.
 * @param {[Value, Child][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function segmented(label, choices, chosen, onChange) {
  const name = `group-${groups++}`;
  return h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    choices.map(([value, text]) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name, checked: value === chosen, onchange: () => onChange(value) }),
        text,
      ),
    ),
  );
}

/**
 * A drop-down list.
 * @template Value
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function select(choices, chosen, onChange) {
  const options = choices.map(([value, text]) => h("option", { selected: value === chosen }, text));
  const node = h("select", {}, options);
  node.addEventListener("change", () => onChange(choices[node.selectedIndex][0]));
  return node;
}

/** Named figures side by side. @param {Record<string, Child>} values */
export const figures = (values) =>
  h(
    "dl",
    { class: "figures" },
    Object.entries(values).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** Open a modal dialog, which removes itself once closed. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  // One that waits for the server before it opens can be asked for twice.
  for (const open of document.querySelectorAll("dialog")) if (open.ariaLabel === title) open.close();
  const close = iconButton("close", "Close", () => dialog.close(), { class: "icon quiet" });
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("header", { class: "spread" }, h("h2", {}, title), close),
    ...content,
  );
  dialog.addEventListener("close", () => {
    raiseNotices();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  raiseNotices();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title @param {string} text @param {string} action @param {() => unknown} onConfirm
 */
export function confirmFirst(title, text, action, onConfirm) {
  const dialog = openDialog(
    title,
    h("p", {}, text),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        {
          class: "primary",
          onclick: () => {
            dialog.close();
            onConfirm();
          },
        },
        action,
      ),
      h("button", { onclick: () => dialog.close() }, "Cancel"),
    ),
  );
}

/** Hand the user a file. @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

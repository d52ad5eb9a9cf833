// @ts-check
/** The fields that narrow down the library's games. Their values live in the page's address. */
import { h } from "../dom.js";
import { capital } from "../format.js";
import { field, select } from "../widgets.js";

/** @type {[string, string][]} */
const RESULTS = [
  ["", "Any"],
  ["win", "Won"],
  ["loss", "Lost"],
  ["draw", "Drawn"],
  ["unfinished", "Unfinished"],
];
const NAMES = ["player", "side", "result", "since", "until", "event"];
const PAUSE_MS = 200;

/** Call `work` once typing in a field pauses. @param {HTMLInputElement} input @param {() => unknown} work */
export function onTyped(input, work) {
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(work, PAUSE_MS);
  });
  return input;
}

/**
 * @param {URLSearchParams} query @param {string[]} sides @param {() => unknown} onChange
 * @param {Node} [more] A further control.
 */
export function filterFields(query, sides, onChange, more) {
  const values = Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ""]));
  const given = () => Object.fromEntries(Object.entries(values).filter(([, value]) => value));
  const summary = h("summary");
  const label = () => {
    summary.textContent = `Filters${Object.keys(given()).length ? ` (${Object.keys(given()).length})` : ""}`;
  };
  const set = (/** @type {string} */ name, /** @type {string} */ value) => {
    values[name] = value;
    label();
    onChange();
  };

  /** @param {string} name @param {import("../dom.js").Attributes} attributes */
  function typed(name, attributes) {
    const input = h("input", { value: values[name], ...attributes });
    return onTyped(input, () => set(name, input.validity.valid ? input.value.trim() : ""));
  }
  const year = { type: "number", min: 1000, max: 9999 };
  /** @type {[string, string][]} */
  const colours = sides.map((side) => [side, capital(side)]);

  label();
  const node = h(
    "details",
    { open: Object.keys(given()).length > 0 },
    summary,
    h(
      "div",
      { class: "columns" },
      field("Player", typed("player", { maxlength: 200, placeholder: "A whole name" })),
      field(
        "Side",
        select([["", "Either"], ...colours], values.side, (side) => set("side", side)),
      ),
      field(
        "Result",
        select(RESULTS, values.result, (result) => set("result", result)),
      ),
      field("From year", typed("since", year)),
      field("To year", typed("until", year)),
      field("Event", typed("event", { maxlength: 200 })),
      more,
    ),
  );
  return { node, values: given };
}

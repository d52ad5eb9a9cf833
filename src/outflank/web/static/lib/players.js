// @ts-check
/** Choosing a player and its options. The server's roster says which there are. */
import { get, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { capital } from "./format.js";
import { toast } from "./notify.js";
import { setting } from "./settings.js";
import { isGuest } from "./sharing/secrets.js";
import { field, numberFault, select, toggle } from "./widgets.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"int" | "float" | "bool" | "str"} kind
 * @property {number | boolean | string | null} default
 * @property {number | null} low
 * @property {number | null} high
 * @property {string} help
 */
/** @typedef {{ name: string, title: string, summary: string, timed: boolean, options: Option[] }} Player */
/** @typedef {{ players: Player[], opponent: string, analyst: string }} Roster */
/** @typedef {{ spec: string, title: string, reason: string }} Suggestion */
/** Who plays a side: a spec, or null for a person. @typedef {{ player: string | null, time: number | null }} Seat */

/** @type {Seat} */
export const PERSON = { player: null, time: null };

const SECONDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30];
const LONGEST_LIST = 20; // a wider range of whole numbers is typed, not chosen

/** A guest is offered none. @param {string} game @param {AbortSignal} [signal] @returns {Promise<Roster>} */
export const loadRoster = async (game, signal) =>
  isGuest() ? { players: [], opponent: "", analyst: "" } : get(`players/${game}`, signal);

/**
 * The seat that was last chosen for something, if the server still has its player.
 * @param {Roster} roster @param {string} key Of the setting. @param {string} usual @returns {Seat}
 */
export function keptSeat({ players }, key, usual) {
  const kept = setting(key, PERSON);
  return players.some(({ name }) => name === parseSpec(kept.player).name)
    ? kept
    : { player: usual, time: null };
}

/** The level that my results make an even match. @param {string} game @param {AbortSignal} [signal] @returns {Promise<Suggestion>} */
export const suggestedOpponent = (game, signal) => get(`${game}/coach/opponent`, signal);

/** The seat that a link's `vs` names. @param {Roster} roster @param {string} spec @returns {Seat} */
export function linkedSeat({ players }, spec) {
  const names = players.map(({ name }) => name);
  if (names.includes(parseSpec(spec).name ?? "")) return { player: spec, time: null };
  throw new Refusal(`unknown player '${spec}': choose from ${names.join(", ")}`);
}

/**
 * A form for one seat. With `onChange`, each change takes effect at once, and a bad number is put back.
 * Without, `seat()` gives the choice, and refuses while a bad number is on show.
 * @param {object} options
 * @param {Roster} options.roster
 * @param {string} options.label
 * @param {Seat} options.seat
 * @param {boolean} [options.person] Whether a person is among the choices.
 * @param {string} [options.suggest] The game for which to offer the suggested opponent.
 * @param {(seat: Seat) => unknown} [options.onChange]
 */
export function playerPicker({ roster, label, seat, person = false, suggest, onChange }) {
  let { name, values } = parseSpec(seat.player);
  let { time } = seat;
  const current = () => ({ player: name && writeSpec(name, values), time });
  const changed = () => onChange?.(current());
  const settings = h("div", { class: "stack" });

  /** @type {[string | null, string][]} */
  const choices = roster.players.map((player) => [player.name, player.title]);
  if (name !== null && !choices.some(([offered]) => offered === name))
    choices.push([name, `${name} (absent)`]);
  const list = select(person ? [[null, "A person"], ...choices] : choices, name, (chosen) => {
    [name, values, time] = [chosen, {}, null];
    drawSettings();
    changed();
  });
  const first = h("div", { class: "picker" });
  const listField = field(label, list);
  first.append(listField);

  function drawSettings() {
    const player = roster.players.find((entry) => entry.name === name);
    const options = player?.options ?? [];
    const others = options.map((option) =>
      optionField(option, values[option.name], (value) => {
        if (value === String(option.default ?? "")) delete values[option.name];
        else values[option.name] = value;
        changed();
      }),
    );
    // A player's first whole number is its depth, level or effort.
    const strength = options.findIndex(({ kind }) => kind === "int");
    const [main] = strength < 0 ? [] : others.splice(strength, 1);
    const clock =
      player?.timed &&
      timeField(time, (chosen) => {
        time = chosen;
        changed();
      });
    while (listField.nextSibling) listField.nextSibling.remove(); // the list keeps its focus
    first.append(...[main, clock].filter((node) => node instanceof Node));
    fill(
      settings,
      player && h("p", { class: "muted small" }, player.summary),
      others.length > 0 &&
        h("details", {}, h("summary", {}, "More options"), h("div", { class: "columns" }, others)),
    );
  }

  /** The first field that holds a bad number, with what it should hold. */
  function fault() {
    const input = node.querySelector("input:invalid");
    return input instanceof HTMLInputElement
      ? { input, text: numberFault(input.labels?.[0].textContent ?? "", input) }
      : null;
  }

  function putBack() {
    const { input, text } = fault() ?? {};
    if (!input) return;
    input.value = input.defaultValue;
    toast(`${text}, so it is unchanged.`, "alert");
  }

  function checked() {
    const found = node.isConnected && fault();
    if (!found) return current();
    found.input.closest("details")?.setAttribute("open", "");
    found.input.focus();
    throw new Refusal(found.text);
  }

  /** @param {Suggestion} suggestion */
  function offer({ spec, title, reason }) {
    const onclick = () => {
      ({ name, values } = parseSpec(spec));
      time = null;
      list.selectedIndex = Number(person) + choices.findIndex(([each]) => each === name);
      drawSettings();
      changed();
    };
    const text = h("span", {}, h("strong", {}, `Suggested: ${title}. `), reason);
    const choose = h("button", { type: "button", onclick, "aria-label": `Choose ${title}` }, "Choose");
    node.append(h("p", { class: "notice spread small" }, text, choose));
  }

  const node = h("div", { class: "stack", onchange: onChange && putBack }, first, settings);
  if (suggest) void suggestedOpponent(suggest).then(offer);
  drawSettings();
  return { node, seat: checked };
}

/** A list's choices, with the one in force even if a link chose it. @param {number[]} usual @param {number | null} chosen */
const including = (usual, chosen) => [...new Set([...usual, chosen ?? usual[0]])].sort((a, b) => a - b);

/** @param {number | null} time @param {(time: number | null) => unknown} onChange */
function timeField(time, onChange) {
  /** @type {[number | null, string][]} */
  const choices = including(SECONDS, time).map((seconds) => [seconds, `${seconds} s`]);
  const node = field("Time a move", select([[null, "Default"], ...choices], time, onChange));
  node.title = "A time replaces the player's own depth or effort.";
  return node;
}

/** @param {Option} option @param {string | undefined} given @param {(value: string) => unknown} onChange */
function optionField(option, given, onChange) {
  const label = capital(option.name.replaceAll("_", " "));
  const value = given ?? String(option.default ?? "");
  const node =
    option.kind === "bool"
      ? toggle(label, value === "true", (on) => onChange(String(on)))
      : field(label, optionInput(option, value, onChange));
  node.title = option.help;
  return node;
}

/** @param {Option} option @param {string} value @param {(value: string) => unknown} onChange */
function optionInput({ kind, low, high, default: usual }, value, onChange) {
  if (kind === "int" && low !== null && high !== null && high - low < LONGEST_LIST) {
    const range = Array.from({ length: high - low + 1 }, (_, i) => low + i);
    /** @type {[string, string][]} */
    const numbers = including(range, value ? Number(value) : null).map((number) => [
      `${number}`,
      `${number}`,
    ]);
    return select(usual === null ? [["", "Default"], ...numbers] : numbers, value, onChange);
  }
  const type = kind === "str" ? "text" : "number";
  const input = h("input", { type, value, min: low, max: high, step: kind === "int" ? 1 : "any" });
  input.addEventListener("change", () => {
    if (!input.validity.valid) return;
    input.value = input.defaultValue = input.value || String(usual ?? "");
    onChange(input.value);
  });
  return input;
}

/** @param {string | null} spec @returns {{ name: string | null, values: Record<string, string> }} */
function parseSpec(spec) {
  const [name = null, options = ""] = spec?.split(":") ?? [];
  return {
    name,
    values: Object.fromEntries(
      options
        .split(",")
        .filter(Boolean)
        .map((item) => item.split("=")),
    ),
  };
}

/** @param {string} name @param {Record<string, string>} values */
function writeSpec(name, values) {
  const options = Object.entries(values).map(([key, value]) => `${key}=${value}`);
  return options.length ? `${name}:${options.join(",")}` : name;
}

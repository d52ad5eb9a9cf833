// @ts-check
/** The evaluation's metrics: both sides' numbers, and one of them drawn on the board. */
import { h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { SQUARES } from "../../lib/othello-board.js";

/** @import { Panel, Study } from "../board.js" */
/** @import { Drawing } from "../../lib/othello-board.js" */
/** @typedef {{ amounts: Record<string, number>, squares: Record<string, string[]>, stable_if_placed: string[] }} Side */
/** @typedef {{ metrics: Record<string, number>, black: Side, white: Side, square_values: Record<string, number> }} Measured */

const SIDES = /** @type {const} */ (["black", "white"]);
const COLOURS = { black: "var(--series-1)", white: "var(--series-2)", both: "var(--series-4)" };

/** What each overlay shows. @type {Record<string, string>} */
const ABOUT = {
  discs: "Discs on the board. They decide the game, but an early lead mostly hands the opponent moves.",
  position:
    "What each square is worth to its owner, or if empty to the side to move. The squares beside a corner change with who holds it.",
  mobility: "Where each side could move if it were its turn: B for Black, W for White.",
  forfeit: "A side with no move forfeits its turn. The board shows each side’s moves.",
  stability: "Ringed discs can never flip. On an empty square, B or W says whose disc would be stable there.",
  wedges:
    "Edge squares between two enemy discs, taken or still open. A tick marks one that is proved stable.",
  frontier: "Unstable discs that touch an empty square. They give the opponent moves, so fewer is better.",
  exposure: "Discs that the opponent could flip with one placement. Fewer is better.",
  endgame: "Discs again, counting for nothing until 12 squares are left and for more with each move after.",
};
/** Metrics with no squares of their own borrow another's. @type {Record<string, string>} */
const DRAWN_AS = { forfeit: "mobility", endgame: "discs" };

/** @type {import("../board.js").PanelKind} */
export default { name: "metrics", title: "Metrics", create };

/** @param {Study} study @returns {Panel} */
function create(study) {
  let chosen = "stability";
  const [about, lead] = [
    h("p", { class: "muted small", "aria-live": "polite" }),
    h("th", { class: "number" }),
  ];
  const numbers = () => [0, 1, 2].map(() => h("td", { class: "number" }));
  const rows = new Map(
    Object.keys(ABOUT).map((name) => {
      const input = h("input", {
        type: "radio",
        name: "overlay",
        checked: name === chosen,
        onchange: () => {
          chosen = name;
          study.redraw();
        },
      });
      return [name, h("tr", {}, h("td", {}, h("label", {}, input, capital(name))), numbers())];
    }),
  );
  const key = (/** @type {"black" | "white"} */ side) =>
    h(
      "th",
      { class: "number" },
      h("span", { class: `chip ringed ${side}`, style: `--mark: ${COLOURS[side]}` }),
      capital(side),
    );
  const node = h(
    "div",
    { class: "stack" },
    h(
      "table",
      { class: "metrics" },
      h("thead", {}, h("tr", {}, h("th", {}, "Overlay"), SIDES.map(key), lead)),
      h("tbody", {}, [...rows.values()]),
    ),
    about,
  );

  function draw() {
    const { measured, turn } = study.position;
    lead.textContent = `For ${capital(turn)}`;
    about.textContent = ABOUT[chosen];
    for (const [name, { cells }] of rows) {
      SIDES.forEach((side, index) => {
        cells[1 + index].textContent = String(measured[side].amounts[name]).replace("-", "−");
      });
      const score = measured.metrics[name];
      cells[3].textContent = signed(score);
      cells[3].className = `number ${score > 0 ? "good" : score < 0 ? "bad" : "muted"}`;
    }
  }

  function onBoard() {
    const { measured, cells } = study.position;
    return chosen === "position"
      ? squareValues(measured)
      : overlay(measured, DRAWN_AS[chosen] ?? chosen, cells);
  }

  return { node, draw, onBoard };
}

/** @param {Measured} measured @returns {Partial<Drawing>} */
function squareValues({ square_values: values }) {
  const tint = (/** @type {number} */ value) =>
    `color-mix(in srgb, var(--series-${value > 0 ? 5 : 3}) ${Math.min(55, 7 * Math.sqrt(Math.abs(value)))}%, transparent)`;
  const valued = SQUARES.filter((square) => values[square]);
  return {
    labels: Object.fromEntries(valued.map((square) => [square, signed(values[square])])),
    tints: Object.fromEntries(valued.map((square) => [square, tint(values[square])])),
  };
}

/** @param {Measured} measured @param {string} name @param {string} cells @returns {Partial<Drawing>} */
function overlay(measured, name, cells) {
  /** @type {Record<"marks" | "labels" | "notes", Record<string, string>>} */
  const { marks, labels, notes } = { marks: {}, labels: {}, notes: {} };
  const initials = (/** @type {string[]} */ sides) => sides.map((side) => capital(side[0])).join(" ");
  SQUARES.forEach((square, index) => {
    const owners = SIDES.filter((side) => measured[side].squares[name].includes(square));
    const hopefuls = SIDES.filter(
      (side) => name === "stability" && measured[side].stable_if_placed.includes(square),
    );
    if (owners.length) {
      marks[square] = COLOURS[owners.length > 1 ? "both" : owners[0]];
      notes[square] = `${name}: ${owners.join(" and ")}`;
      if (cells[index] === "-") labels[square] = initials(owners);
      else if (name === "wedges" && measured[owners[0]].squares.stability.includes(square))
        labels[square] = "✓";
    } else if (hopefuls.length) {
      labels[square] = initials(hopefuls);
      notes[square] = `would be stable for ${hopefuls.join(" and ")}`;
    }
  });
  return { marks, labels, notes };
}

// @ts-check
/** Setting up a position, by placing discs or by pasting moves or a board. */
import { ApiError } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { explain } from "../../lib/notify.js";
import { SQUARES } from "../../lib/othello-board.js";
import { button, field, segmented } from "../../lib/widgets.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Desk, Tool } from "./view.js" */

const START = `${"-".repeat(27)}OX${"-".repeat(6)}XO${"-".repeat(27)}`;

/** @returns {[string, Child][]} */
const sides = () => [
  ["X", [h("span", { class: "chip black" }), "Black"]],
  ["O", [h("span", { class: "chip white" }), "White"]],
];

/** @param {Desk} desk @returns {Tool} */
export function setup(desk) {
  let [cells, side, brush] = [START, "X", "X"];
  const text = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off", oninput: () => (problem.textContent = "") });
  const [turn, problem] = [h("div", { class: "field" }), h("p", { class: "notice bad", role: "alert" })];

  /** @param {string} placed @param {string} mover */
  function edit(placed, mover = side) {
    [cells, side] = [placed, mover];
    [text.value, problem.textContent] = [`${cells} ${side}`, ""];
    desk.redraw();
  }

  /** @param {string} board */
  function begin(board) {
    edit(board.slice(0, 64), board.slice(-1));
    fill(turn, h("span", {}, "To move"), segmented("To move", sides(), side, (mover) => edit(cells, mover)));
  }

  /** Placing a disc on its like takes it off. @param {string} square */
  function pick(square) {
    const index = SQUARES.indexOf(square);
    edit(cells.slice(0, index) + (cells[index] === brush ? "-" : brush) + cells.slice(index + 1));
  }

  async function apply() {
    try {
      await desk.load(text.value);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = explain(error);
    }
  }

  const node = h("div", { class: "stack" },
    h("div", { class: "field" }, h("span", {}, "Place"), segmented("Place", [...sides(), ["-", "Empty"]], brush, (mark) => (brush = mark))),
    turn,
    field("Or paste moves, or 64 cells of X, O and - with the side to move", text),
    problem,
    h("div", { class: "row fill" },
      button("check", "Use this position", apply, { class: "primary" }),
      button("undo", "Four discs", () => begin(`${START} X`))));

  return { node, open: () => begin(desk.position().text), pick, onBoard: () => ({ cells, legal: {}, last: null }) };
}

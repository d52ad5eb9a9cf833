// @ts-check
/** Setting up a position, by placing discs or by pasting moves or a board. */
import { ApiError, latest, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { explain, toast } from "../../lib/notify.js";
import { SQUARES } from "../../lib/othello-board.js";
import { button, field, segmented } from "../../lib/widgets.js";
import { transformed } from "./variations.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Desk, Studied, Tool } from "./view.js" */
/** `board` is what is drawn, as a board string. `position` leads to it, and may have moves. @typedef {{ board: string, position: string }} Draft */

const START = `${"-".repeat(27)}OX${"-".repeat(6)}XO${"-".repeat(27)} X`;
const PLACED = /^[XO-]{64} [XO]$/;

/** @returns {[string, Child][]} */
const sides = () => [
  ["X", [h("span", { class: "chip black" }), "Black"]],
  ["O", [h("span", { class: "chip white" }), "White"]],
];

/**
 * @param {Desk} desk
 * @param {string | null} linked The draft that the address holds.
 * @returns {Tool & { draft: () => Draft | null, transform: (symmetry: import("./variations.js").Symmetry) => unknown }}
 */
export function setup(desk, linked) {
  const newRequest = latest(desk.signal);
  /** The user's changes, until they are used or discarded. @type {Draft | null} */
  let draft = null;
  let brush = "X";
  /** Edits wait for what was typed before them to be read. @type {Promise<unknown>} */
  let reading = Promise.resolve();
  const board = () => draft?.board ?? desk.position().text;

  const text = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  text.addEventListener("input", () => {
    reading = read(text.value);
  });
  const problem = h("p", { class: "notice bad", role: "alert" });
  const turn = segmented("To move", sides(), "X", setTurn);
  const discard = button("close", "Discard", () => {
    desk.checkpoint("The set-up is discarded.");
    change(null);
  });

  /** @param {Draft | null} changed */
  function change(changed) {
    [draft, problem.textContent] = [changed, ""];
    desk.refresh();
  }

  /** Change the discs or the side to move. @param {(board: string) => string} edit */
  async function place(edit) {
    await reading;
    const edited = edit(board());
    text.value = edited;
    change({ board: edited, position: edited });
  }

  /** Draw what is typed, once it is a position. A board that names no side takes the chosen one. @param {string} typed */
  async function read(typed) {
    const signal = newRequest();
    const fallback = board().endsWith("X") ? "black" : "white";
    change({ board: PLACED.test(typed) ? typed : board(), position: typed });
    /** @type {Studied | null} */
    const found = await post("analysis/position", { position: typed, turn: fallback }, signal).catch(
      () => null,
    ); // it may be half typed
    if (found && draft?.position === typed)
      change({ board: found.text, position: [found.start, found.moves.join("")].filter(Boolean).join(";") });
  }

  /** @param {string} side */
  function setTurn(side) {
    return place((before) => before.slice(0, -1) + side);
  }

  /** Placing a disc on its like takes it off. @param {string} square */
  function pick(square) {
    const [index, mark] = [SQUARES.indexOf(square), brush];
    return place(
      (before) => before.slice(0, index) + (before[index] === mark ? "-" : mark) + before.slice(index + 1),
    );
  }

  function fourDiscs() {
    if (draft) desk.checkpoint("The set-up is cleared.");
    return place(() => START);
  }

  /** Take up the draft, and tell whether it was a position. */
  async function apply() {
    await reading;
    try {
      if (draft) await desk.load(draft.position);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = explain(error);
      return false;
    }
    change(null);
    return true;
  }

  async function close() {
    if (draft && !(await apply())) toast(`Your discs are waiting in Set up. ${problem.textContent}`, "alert");
  }

  function draw() {
    if (!draft) text.value = board();
    discard.disabled = !draft;
    turn.querySelectorAll("input")[Number(board().endsWith("O"))].checked = true;
  }

  const node = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "field" },
      h("span", {}, "Place"),
      segmented("Place", [...sides(), ["-", "Empty"]], brush, (mark) => {
        brush = mark;
      }),
    ),
    h("div", { class: "field" }, h("span", {}, "To move"), turn),
    field("Or paste moves, or 64 cells of X, O and - with the side to move", text),
    problem,
    button("check", "Use this position", async () => (await apply()) && desk.showTool("engine"), {
      class: "primary",
    }),
    h("div", { class: "row fill" }, button("undo", "Four discs", fourDiscs), discard),
  );

  if (linked !== null) {
    text.value = linked;
    draft = { board: board(), position: linked };
    reading = Promise.resolve(linked).then(read); // once the desk is drawn
  }
  return {
    node,
    pick,
    draw,
    close,
    draft: () => draft,
    transform: (symmetry) => place((before) => transformed(symmetry, before)),
    query: () => ({ setup: draft?.position }),
    onBoard: () => ({ cells: board().slice(0, 64), legal: {}, last: null }),
  };
}

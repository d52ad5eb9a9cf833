// @ts-check
/** Setting up a position, by placing discs or by pasting moves or a board. */
import { ApiError, latest, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { explain, toast } from "../../lib/notify.js";
import { SQUARES } from "../../lib/othello-board.js";
import { button, field, segmented } from "../../lib/widgets.js";
import { transformed } from "./symmetry.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Panel, Study } from "../board.js" */
/** `board` is what is drawn, as a board string. `position` leads to it, and may have moves. @typedef {{ board: string, position: string }} Draft */
/** @typedef {Panel & { transform: (symmetry: import("./symmetry.js").Symmetry) => unknown }} Editor */

const START = `${"-".repeat(27)}OX${"-".repeat(6)}XO${"-".repeat(27)} X`;
const PLACED = /^[XO-]{64} [XO]$/;

/** @returns {[string, Child][]} */
const sides = () => [
  ["X", [h("span", { class: "chip black" }), "Black"]],
  ["O", [h("span", { class: "chip white" }), "White"]],
];

/** @type {import("../board.js").PanelKind} */
export default { name: "setup", title: "Set up", create };

/** @param {Study} study @returns {Editor} */
function create(study) {
  const linked = study.query.get("setup");
  const newRequest = latest(study.signal);
  /** The user's changes, until they are used or discarded. @type {Draft | null} */
  let draft = null;
  let brush = "X";
  /** Edits wait for what was typed before them to be read. @type {Promise<unknown>} */
  let reading = Promise.resolve();
  /** @returns {string} */
  const board = () => draft?.board ?? study.position.text;

  const text = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  text.addEventListener("input", () => {
    reading = read(text.value);
  });
  const problem = h("p", { class: "notice bad", role: "alert" });
  const turn = segmented("To move", sides(), "X", setTurn);
  const discard = button("close", "Discard", () => {
    study.checkpoint("The set-up is discarded.");
    change(null);
  });

  /** @param {Draft | null} changed */
  function change(changed) {
    [draft, problem.textContent] = [changed, ""];
    study.refresh();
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
    void place(
      (before) => before.slice(0, index) + (before[index] === mark ? "-" : mark) + before.slice(index + 1),
    );
    return true;
  }

  function fourDiscs() {
    if (draft) study.checkpoint("The set-up is cleared.");
    return place(() => START);
  }

  /** Take up the draft, and tell whether it was a position. */
  async function apply() {
    await reading;
    try {
      if (draft) await study.load(draft.position);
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
    button("check", "Use this position", async () => (await apply()) && study.showPanel("engine"), {
      class: "primary",
    }),
    h("div", { class: "row fill" }, button("undo", "Four discs", fourDiscs), discard),
  );

  if (linked !== null) {
    text.value = linked;
    reading = read(linked);
  }
  return {
    node,
    pick,
    draw,
    close,
    draft: () => draft && { ...summarise(draft.board), position: draft.position },
    transform: (symmetry) => place((before) => transformed(symmetry, before)),
    query: () => ({ setup: draft?.position }),
    onBoard: () => ({ cells: board().slice(0, 64), legal: {}, last: null }),
  };
}

/** What the board says of discs that may be no position yet. @param {string} board */
function summarise(board) {
  const [black, white] = ["X", "O"].map((mark) => board.slice(0, 64).split(mark).length - 1);
  const turn = board.endsWith("X") ? "black" : "white";
  return { turn, outcome: null, opening: null, must_pass: false, discs: { black, white } };
}

// @ts-check
/** Othello on the study board. */
import { post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { createBoard } from "../../lib/othello-board.js";
import { link } from "../../lib/router.js";
import { iconButton } from "../../lib/widgets.js";
import review from "../review/othello.js";
import { movesTo } from "../tree.js";
import book from "./book.js";
import engine from "./engine.js";
import explorer from "./explorer.js";
import metrics from "./metrics.js";
import setup from "./setup.js";
import { MIRROR, ROTATE, transformed, transformedMove } from "./symmetry.js";
import weights from "./weights.js";

/** @import { Study, Table } from "../board.js" */
/** @import { Symmetry } from "./symmetry.js" */

/** @type {import("../board.js").Game} */
export default {
  name: "othello",
  sides: ["black", "white"],
  notation: { move: /[a-h][1-8]|pass/g, separator: "", longest: 120 },
  route: "analysis/position",
  panels: [engine, review, explorer, book, metrics, weights, setup],
  createTable,
};

/** @param {Study} study @returns {Table} */
function createTable(study) {
  /** @param {string} square */
  function onPick(square) {
    if (!study.panel?.pick?.(square) && square in study.position.legal) void study.play(square);
  }

  /** @param {Symmetry} symmetry */
  async function transform(symmetry) {
    const editor = /** @type {import("./setup.js").Editor} */ (study.panel);
    if (editor.draft?.()) return editor.transform(symmetry);
    const usual = (await post("analysis/position", {}, study.signal)).text; // also shows that the board can follow
    const start = transformed(symmetry, study.tree.start || usual);
    await study.rewrite(start === usual ? "" : start, (move) => transformedMove(symmetry, move));
  }

  const board = createBoard({ onPick });
  const discs = h("span", { class: "row discs" });
  const opening = h("p", { class: "muted small" });
  const passing = h("button", { class: "primary", onclick: () => study.play("pass") }, "Pass");
  const playOn = h("a", { class: "button" }, "Play from here");
  const watch = h("a", { class: "small" }, "Watch the algorithms here");
  const tools = [
    iconButton("rotate", "Rotate", () => transform(ROTATE)),
    iconButton("mirror", "Mirror", () => transform(MIRROR)),
  ];

  /** @param {import("../../lib/othello-board.js").Position & { position: string, opening?: string }} shown @param {object} drawing */
  function draw(shown, drawing) {
    const { position, text, outcome, must_pass } = shown;
    const { black, white } = shown.discs;
    board.draw({ ...shown, last: movesTo(study.cursor).findLast((move) => move !== "pass"), ...drawing });
    fill(discs, h("span", { class: "chip black" }), black, h("span", { class: "chip white" }), white);
    [opening.textContent, opening.hidden] = [shown.opening ?? "", !shown.opening];
    playOn.href = link("othello/new", { position });
    watch.href = link("learn", { position: position || text }); // without one, it opens the game in progress
    playOn.hidden = watch.hidden = study.readOnly || Boolean(outcome);
    passing.hidden = study.readOnly || !must_pass;
    const fixed = (study.saved !== null || study.saving.active) && !study.panel?.draft?.();
    for (const tool of tools) tool.hidden = fixed;
  }

  const footer = [opening, h("div", { class: "row fill" }, playOn, tools), watch];
  return { node: board.node, draw, status: [passing, discs], footer };
}

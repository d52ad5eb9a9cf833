// @ts-check
/** The opening book's score for every move, and the way to practise the line on the board. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { attempt } from "../../lib/widgets.js";
import { lineTo } from "../tree.js";
import { moveButton, refill } from "./move-table.js";

/** @typedef {{ move: string, score: number, depth: number, name: string | null }} Entry */
/** @typedef {{ moves: Entry[], left_at: number | null }} Page */

/** @type {import("../board.js").PanelKind} */
export default { name: "book", title: "Book", style: "study/othello/explorer.css", create };

/** @param {import("../board.js").Study} study @returns {import("../board.js").Panel} */
function create(study) {
  const newest = latest(study.signal);
  /** @type {Entry[]} */
  let entries = [];
  const [listed, practise] = [h("div", { class: "stack", tabindex: -1 }), h("p", { class: "spread small" })];

  /** The last position's rows stay on show until the next come. @param {string} move */
  const play = (move) => entries.length > 0 && study.play(move);

  async function load() {
    entries = [];
    const line = study.text();
    fill(
      practise,
      study.cursor.depth > 0 &&
        study.sides.map((side) =>
          h("a", { href: link("othello/new", { line, side }) }, `Practise this line as ${capital(side)}`),
        ),
    );
    /** @type {Page} */
    const { moves, left_at } = await post("othello/book", { position: line }, newest());
    entries = moves;
    refill(listed, moves.length ? table(moves) : outside(left_at));
    study.redraw();
  }

  /** @param {Entry[]} moves */
  const table = (moves) =>
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", {}, "Move"),
          h("th", { class: "number" }, "Discs"),
          h("th", { class: "number" }, "Depth"),
          h("th", { class: "wide" }, "Leads to"),
        ),
      ),
      h(
        "tbody",
        {},
        moves.map(({ move, score, depth, name }) =>
          h(
            "tr",
            {},
            h("td", {}, moveButton([move], play)),
            h("td", { class: "number" }, signed(score)),
            h("td", { class: "number muted" }, depth),
            h("td", { class: "small" }, name),
          ),
        ),
      ),
    );

  /** @param {number | null} leftAt */
  function outside(leftAt) {
    if (leftAt === null) return h("p", { class: "empty" }, "This position is not in the book.");
    const [last, first] = lineTo(study.cursor).slice(leftAt);
    return [
      h("p", { class: "empty" }, `This line left the book at move ${leftAt + 1}, ${first.move}.`),
      h("button", { onclick: () => study.goTo(last) }, "Back to the book"),
    ];
  }

  function onBoard() {
    const best = entries.filter(({ score }) => score === entries[0].score);
    return {
      labels: Object.fromEntries(entries.map(({ move, score }) => [move, signed(score)])),
      marks: Object.fromEntries(best.map(({ move }) => [move, "var(--series-1)"])),
      notes: Object.fromEntries(best.map(({ move }) => [move, "best"])),
    };
  }

  const node = h("div", { class: "stack" }, listed, practise);
  return { node, open: () => attempt(listed, load), close: newest, onBoard };
}

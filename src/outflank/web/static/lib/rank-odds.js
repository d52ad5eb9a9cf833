// @ts-check
/** The ranks that a hidden piece is likeliest to have, each with a bar. */
import { h } from "./dom.js";
import { percent } from "./format.js";
import { pieceIcon, rankName } from "./stratego-pieces.js";

const LIKELIEST = 5;

/** @param {import("./stratego-pieces.js").Piece} piece Its rank, if known, stands out. @param {[string, number][]} chances */
export function rankOdds({ side, rank: truth }, chances) {
  const likeliest = chances
    .filter(([, chance]) => chance > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, LIKELIEST);
  return h(
    "ol",
    { class: "chances" },
    likeliest.map(([rank, chance]) =>
      h(
        "li",
        { class: rank === truth ? "true" : null },
        pieceIcon({ side, rank }),
        h("span", {}, rankName(rank)),
        h("progress", { value: chance, "aria-hidden": "true" }),
        h("span", { class: "number" }, percent(chance)),
      ),
    ),
  );
}

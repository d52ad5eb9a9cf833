// @ts-check
/** The pieces and the rules of Stratego. */
import { h, svg } from "../../lib/dom.js";
import { link } from "../../lib/router.js";
import { drawPiece, pieceIcon, RANKS } from "../../lib/stratego-pieces.js";
import { openDialog } from "../../lib/widgets.js";

/** @type {Record<string, string>} */
const NOTES = {
  M: "×1. Falls to the Spy's attack",
  9: "×1",
  8: "×2",
  7: "×3",
  6: "×4",
  5: "×4",
  4: "×4",
  3: "×5. Removes Bombs",
  2: "×8. Runs any distance",
  S: "×1. Wins if it attacks the Marshal",
  B: "×6. Stays put; destroys attackers",
  F: "×1. Stays put; lose it and you lose",
};
const RULES = [
  "Red moves first. Each turn, move one piece one square forward, back or sideways, never into a lake. Bombs and the Flag never move.",
  "A Scout runs any distance over empty squares in a straight line, and may attack at the end of its run.",
  "Moving onto an enemy is an attack. Both ranks are shown and the weaker piece is removed, or both if they are equal. The list above runs from the strongest to the weakest.",
  "The Spy beats the Marshal, but only when the Spy attacks. A Bomb destroys any attacker but a Miner.",
  "You win by taking the Flag, or by leaving the enemy without a legal move.",
  "Two-square rule: a piece may not cross the same border between two squares on more than three of your moves in a row.",
  "Chasing rule: while you keep threatening a piece that keeps fleeing, you may not repeat a position.",
  "The game is drawn after more than 200 moves in a row without a battle, or 4,000 moves in all.",
  "Barrage has eight pieces a side: Marshal, General, Miner, two Scouts, Spy, Bomb and Flag. Duel adds a Miner and a Bomb.",
];

export function openGuide() {
  /** @param {import("../../lib/stratego-pieces.js").Piece} piece @param {string} text */
  const mark = (piece, text) =>
    h(
      "li",
      {},
      svg("svg", { class: "piece-icon", viewBox: "0 0 100 100", "aria-hidden": "true" }, drawPiece(piece)),
      text,
    );
  openDialog(
    "Pieces and rules",
    !location.hash.startsWith(link("lesson")) &&
      h(
        "p",
        { class: "owner-only" },
        "New to Stratego? ",
        h("a", { href: link("lesson") }, "Learn it by playing"),
        ", in five minutes.",
      ),
    h(
      "ul",
      { class: "guide" },
      [...RANKS].map(([rank, { name }]) =>
        h(
          "li",
          {},
          pieceIcon({ side: "red", rank }),
          h("span", {}, h("strong", {}, name), h("small", {}, NOTES[rank])),
        ),
      ),
    ),
    h(
      "div",
      { class: "prose" },
      h(
        "ol",
        {},
        RULES.map((rule) => h("li", {}, rule)),
      ),
      h("h3", {}, "Marks"),
    ),
    h(
      "ul",
      { class: "guide" },
      mark({ side: "blue", rank: null, moved: true }, "Has moved, so is no Bomb or Flag"),
      mark({ side: "blue", rank: "6", revealed: true }, "Known to both sides"),
      mark({ side: "blue", rank: null, guess: "6" }, "Your own note: pick the piece to change it"),
    ),
    h("h3", {}, "Keyboard"),
    h("p", {}, "Tab to the board and move with the arrows. Enter or Space picks a piece, then its square."),
  );
}

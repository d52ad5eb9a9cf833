// @ts-check
/** The rules of Othello, and how to play it here. */
import { h } from "../../lib/dom.js";
import { openDialog } from "../../lib/widgets.js";

const RULES = [
  "Black moves first, and the sides take turns to place one disc.",
  "A move must outflank: between the new disc and another of yours there must lie an unbroken line of enemy discs, straight or diagonal.",
  "Every disc outflanked, in every direction, flips to your colour.",
  "A side with no such move passes. You may not pass while you have a move.",
  "The game ends when neither side can move, and the side with more discs wins.",
];
const ADVICE = [
  "A corner can never be flipped. Be wary of the squares that let your opponent take one.",
  "Having many moves matters more than having many discs, until the very end.",
];

export function openRules() {
  const items = (/** @type {string[]} */ lines) => lines.map((line) => h("li", {}, line));
  openDialog(
    "The rules of Othello",
    h(
      "div",
      { class: "prose" },
      h("ol", {}, items(RULES)),
      h("h3", {}, "Advice"),
      h("ul", {}, items(ADVICE)),
      h("h3", {}, "Keyboard"),
      h(
        "p",
        {},
        "Tab to the board, move with the arrows, and play with Enter or Space. Ctrl+Z undoes, and Ctrl+Shift+Z redoes.",
      ),
    ),
  );
}

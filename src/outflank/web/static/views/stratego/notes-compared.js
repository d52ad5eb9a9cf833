// @ts-check
/** My notes in a finished game, beside what Master would have said in my place, and the truth. */
import { search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { percent } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { otherSide, rankName } from "../../lib/stratego-pieces.js";
import { waiting } from "../../lib/widgets.js";

/**
 * `square` is where the piece stood after `ply` moves. `read` is Master's then, likeliest first.
 * @typedef {{ ply: number, side: string, square: string, guess: string, truth: string, read: [string, number][] }} Comparison
 */

/** @param {HTMLElement} card @param {number} game @param {AbortSignal} signal */
export async function compareNotes(card, game, signal) {
  fill(card, waiting("Comparing your notes…"));
  /** @type {Comparison[]} */
  const notes = await search(`stratego/games/${game}/guesses/compare`, {}, { signal });
  const mine = notes.filter(({ guess, truth }) => guess === truth).length;
  const masters = notes.filter(({ read, truth }) => read[0][0] === truth).length;
  const headings = ["Piece", "You", "Master", "It was"].map((text) => h("th", {}, text));
  fill(
    card,
    h("h2", {}, "Your notes"),
    h(
      "p",
      { class: "small" },
      `You named ${mine} of ${notes.length}. Master, knowing what you knew at each note, named ${masters}.`,
    ),
    h(
      "div",
      { class: "compared", tabindex: 0 },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, headings)),
        h(
          "tbody",
          {},
          notes.map((note) => row(note, game)),
        ),
      ),
    ),
    h("p", { class: "muted small" }, "Percentages are Master's, at that move."),
  );
}

/** @param {Comparison} note @param {number} game */
function row({ ply, side, square, guess, truth, read }, game) {
  const chances = new Map(read);
  /** A rank, with the chance that Master gave it. @param {string} rank */
  const named = (rank, judged = true) =>
    h(
      "td",
      { class: judged && rank === truth ? "right" : null },
      `${rankName(rank)}${judged && rank === truth ? "\u00a0✓" : ""}`,
      h("small", {}, percent(chances.get(rank) ?? 0)),
    );
  const there = link("analysis", { game, at: ply, view: otherSide(side) });
  return h(
    "tr",
    {},
    h("td", {}, h("a", { href: there }, square), h("small", {}, `move\u00a0${ply + 1}`)),
    named(guess),
    named(read[0][0]),
    named(truth, false),
  );
}

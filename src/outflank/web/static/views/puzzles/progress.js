// @ts-check
/** What the browser remembers of the puzzles: the score, the one on show, and the mistakes put right. */
import { saveSetting, setting } from "../../lib/settings.js";

/** @typedef {{ solved: number, tried: number, streak: number }} Score */
/** `answer` is the move tried, null for giving up, or missing until then. @typedef {{ position: string, game?: number, answer?: string | null }} Place */

const SOLVED_KEPT = 500;

/** @type {Score} */
export const NO_SCORE = { solved: 0, tried: 0, streak: 0 };

export const score = () => setting("puzzles.score", NO_SCORE);

/** @param {Score} value */
export const saveScore = (value) => saveSetting("puzzles.score", value);

/** @returns {Place | null} */
export const place = () => setting("puzzles.place", null);

/** @param {Place | null} value */
export const savePlace = (value) => saveSetting("puzzles.place", value);

/** The positions of the user's own mistakes that they have since solved. @returns {string[]} */
export const solvedMistakes = () => setting("puzzles.solved", []);

/** Count a puzzle's first answer. @param {Place} answered @param {boolean} right */
export function record(answered, right) {
  const { solved, tried, streak } = score();
  saveScore({ solved: solved + Number(right), tried: tried + 1, streak: right ? streak + 1 : 0 });
  savePlace(answered);
  if (right && answered.game)
    saveSetting("puzzles.solved", [...solvedMistakes(), answered.position].slice(-SOLVED_KEPT));
}

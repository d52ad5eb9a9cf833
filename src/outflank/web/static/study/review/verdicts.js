// @ts-check
/** The verdicts on a board's main line: kept ones at once, or else quick ones and then the final. */
import { get, latest, search } from "../../lib/api.js";

/** @import { Study } from "../board.js" */
/** @import { Ply } from "../tree.js" */
/**
 * Scores are for the side that moved. `exact` is Othello's; `reason`, `luck` and `bluff` are Stratego's.
 * @typedef {object} Verdict
 * @property {number} ply
 * @property {number} number
 * @property {string} side
 * @property {string} move
 * @property {number} score
 * @property {string} best
 * @property {number} best_score
 * @property {string[]} line
 * @property {number} loss
 * @property {boolean} mistake
 * @property {boolean} changes_hands
 * @property {boolean} [exact]
 * @property {string} [reason]
 * @property {number} [luck]
 * @property {string} [bluff]
 */
/** @typedef {{ final: boolean, verdicts: Verdict[], left_book?: number | null }} Report */

/** Reports come many a second, and each change redraws the list of moves. */
const CALM_MS = 150;

export class Verdicts {
  #study;
  #onChange;
  #newRequest;
  #signal;
  /** @type {number | undefined} */
  #timer;
  /** The root and each ply of the main line that is judged. @type {Ply[]} */
  line = [];
  /** @type {Map<number, Verdict>} */
  byPly = new Map();
  /** The plies whose verdicts are final. @type {Set<number>} */
  refined = new Set();
  /** @type {number | null} */
  leftBook = null;
  /** Whether the review is whole and final. */
  done = false;

  /** @param {Study} study @param {() => void} onChange */
  constructor(study, onChange) {
    this.#study = study;
    this.#onChange = onChange;
    this.#newRequest = latest(study.signal);
    this.#signal = study.signal;
  }

  /** In the order of play. */
  get all() {
    return [...this.byPly.values()].sort((one, other) => one.ply - other.ply);
  }

  /** Whether the board's main line is another by now. */
  get outdated() {
    return this.#study.mainLine().at(-1) !== this.line.at(-1);
  }

  /** Forget them all, and take up the board's main line. */
  reset() {
    this.#signal = this.#newRequest();
    Object.assign(this, { line: [...this.#study.mainLine()], leftBook: null, done: false });
    this.byPly.clear();
    this.refined.clear();
  }

  /** Take what the library has kept, which needs no engine. */
  async loadKept() {
    const { saved } = this.#study;
    const kept = saved && (await get(`games/${saved.id}/review`, this.#signal));
    if (kept) this.#take(kept, kept.final);
  }

  /** Have the server make whatever is missing. */
  async complete() {
    const [{ game, saving }, signal] = [this.#study, this.#signal];
    if (this.done || this.line.length < 2) return;
    if (saving.active) await saving.begin(); // so that the library has every move
    const { saved } = saving;
    const [path, body] = saved ? [`games/${saved.id}/review`, {}] : [`reviews/${game}`, this.#study.source()];
    this.#take(await search(path, body, { signal, onReport: (report) => this.#take(report, false) }), true);
  }

  /** @param {Report} report @param {boolean} done */
  #take({ final, verdicts, left_book }, done) {
    for (const verdict of verdicts) {
      // Another tab may have changed the game since this board loaded it.
      if (this.line[verdict.ply + 1]?.move !== verdict.move) continue;
      this.byPly.set(verdict.ply, verdict);
      if (final) this.refined.add(verdict.ply);
    }
    this.leftBook = left_book ?? this.leftBook;
    this.done = done;
    const tell = () => {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      if (!this.#study.signal.aborted) this.#onChange();
    };
    if (done) tell();
    else this.#timer ??= setTimeout(tell, CALM_MS);
  }
}

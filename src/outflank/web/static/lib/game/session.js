// @ts-check
/** One saved game in play: sends the person's commands, and asks for the bots' moves. */
import { ApiError, get, latest, post, search } from "../api.js";
import { cancelled, complain, explain, toast } from "../notify.js";
import { link, remember } from "../router.js";

/** @import { Seat } from "../players.js" */
/**
 * A game as the server shows it.
 * @template Board
 * @typedef {object} State
 * @property {number} id
 * @property {string} game
 * @property {number} revision
 * @property {(Seat & { name: string })[]} seats
 * @property {string[]} sides
 * @property {number} turn The seat to move.
 * @property {number} ply Moves on the board.
 * @property {number} length Those, and the ones that can be redone.
 * @property {{ winner: number | null, reason: string } | null} result Of the position shown.
 * @property {Board} board
 */
/**
 * What a player thinks, so far or finally.
 * @typedef {{ move: string, verdict: string, exact: boolean, depth: number, nodes: number, seconds: number, pv: string[] }} Thought
 */

const CONFLICT = 409;
const HINT = "Hint";
const RECONNECT_MS = 1500;

/** @template Board */
export class Session {
  thinking = false;
  /** Whether the bots wait to be stepped. */
  paused = false;
  /** How many times faster than usual the bots' moves follow each other. */
  speed = 1;
  /** Why the bot cannot move, or nothing. */
  trouble = "";
  /** The last search that may be shown. @type {{ by: string, thought: Thought } | null} */
  analysis = null;
  /** The move suggested for this position. @type {string | null} */
  hint = null;

  /** Commands run one at a time, each on the state that the last one left. */
  #commands = Promise.resolve();
  #shownAt = 0;
  #signal;
  #newSearch;
  #hooks;

  /**
   * @param {State<Board>} state
   * @param {AbortSignal} signal
   * @param {object} hooks
   * @param {() => void} hooks.draw Called after any change.
   * @param {(state: State<Board>) => number} hooks.hold Milliseconds that a state stays on show.
   */
  constructor(state, signal, hooks) {
    this.state = state;
    this.#signal = signal;
    this.#newSearch = latest(signal);
    this.#hooks = hooks;
    addEventListener("focus", () => this.#queue(() => this.#reload()), { signal }); // another tab may have moved
  }

  /** Draw the game, and let a bot move if it is its turn. */
  start() {
    this.#show(this.state);
  }

  get botToMove() {
    const { result, seats, turn } = this.state;
    return !result && seats[turn].player !== null;
  }

  get personToMove() {
    return !this.state.result && !this.botToMove;
  }

  get demo() {
    return this.state.seats.every(({ player }) => player !== null);
  }

  /**
   * Play a person's move.
   * @param {string} move
   * @param {Board} [expected] Shown at once, until the server has saved the move.
   */
  play(move, expected) {
    const before = this.state;
    this.#interrupt();
    if (expected) this.state = { ...before, board: expected };
    this.#hooks.draw();
    return this.#queue(async () => {
      try {
        this.#show(await this.#send("moves", { move }, before.revision));
      } catch (error) {
        if (this.state.revision === before.revision) this.#show(before);
        if (!isConflict(error)) throw error;
        toast("This game has moved on in another tab. Here it is now.");
        await this.#reload();
      }
    });
  }

  /**
   * Send any other command, cancelling the search.
   * @param {string} action
   * @param {(state: State<Board>) => object | null} [body] Returns null when there is nothing to do.
   */
  command(action, body = () => ({})) {
    const attempt = async () => {
      this.#interrupt();
      const fields = body(this.state);
      this.#show(fields ? await this.#send(action, fields) : this.state);
    };
    return this.#queue(async () => {
      try {
        await attempt();
      } catch (error) {
        if (!isConflict(error)) throw (this.#show(this.state), error);
        // A bot's move was saved just as the command left: apply the command after it.
        this.state = await get(`games/${this.state.id}`, this.#signal);
        await attempt();
      }
    });
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    if (!paused && this.botToMove && !this.thinking) void this.reply();
    else this.#hooks.draw();
  }

  /** Have the bot to move play, even while paused or in the middle of the move list. */
  async reply() {
    const signal = this.#newSearch();
    const by = this.state.seats[this.state.turn].name;
    const { id, revision } = this.state;
    [this.thinking, this.trouble] = [true, ""];
    this.#hooks.draw();
    try {
      const onReport = (/** @type {Thought} */ thought) => this.#think(by, thought);
      const { state, thought } = await search(`games/${id}/reply`, { revision }, { signal, onReport });
      await sleep(this.#shownAt + this.#hooks.hold(this.state) / this.speed - performance.now());
      signal.throwIfAborted();
      if (thought) this.analysis = { by, thought };
      this.#show(state);
    } catch (error) {
      if (cancelled(error) || signal.aborted) return;
      if (isConflict(error)) return this.#queue(() => this.#reload());
      [this.thinking, this.trouble] = [false, explain(error)];
      this.#hooks.draw();
      if (error instanceof ApiError && error.status === 0) {
        await sleep(RECONNECT_MS);
        if (!signal.aborted) void this.reply();
      }
    }
  }

  /** Ask a player what it would do in the person's place. @param {Seat} adviser */
  async askHint(adviser) {
    const signal = this.#newSearch();
    const onReport = (/** @type {Thought} */ thought) => {
      this.hint = thought.move;
      this.#think(HINT, thought);
    };
    this.thinking = true;
    this.#hooks.draw();
    try {
      const body = { revision: this.state.revision, ...adviser };
      onReport(await search(`games/${this.state.id}/hint`, body, { signal, onReport }));
    } finally {
      if (!signal.aborted) this.thinking = false;
      this.#hooks.draw();
    }
  }

  /** @param {string} by @param {Thought} thought */
  #think(by, thought) {
    this.analysis = { by, thought };
    this.#hooks.draw();
  }

  #interrupt() {
    this.#newSearch();
    [this.thinking, this.trouble, this.hint] = [false, "", null];
  }

  /** @param {State<Board>} state */
  #show(state) {
    if (this.#signal.aborted) return;
    // A move made in the middle of a finished game starts a copy, which has its own address.
    if (state.id !== this.state.id) remember(link(`${state.game}/${state.id}`));
    // A bot's last search is worth keeping on show, but not a hint for a position that has gone.
    if (state.ply < this.state.ply || this.analysis?.by === HINT) this.analysis = null;
    this.#interrupt();
    this.state = state;
    this.#shownAt = performance.now();
    if (this.botToMove && !this.paused && state.ply === state.length) void this.reply();
    else this.#hooks.draw();
  }

  async #reload() {
    const state = await get(`games/${this.state.id}`, this.#signal);
    if (state.id === this.state.id && state.revision > this.state.revision) this.#show(state);
  }

  /** @param {string} action @param {object} fields */
  #send(action, fields, revision = this.state.revision) {
    return post(`games/${this.state.id}/${action}`, { revision, ...fields });
  }

  /** @param {() => Promise<void>} work */
  #queue(work) {
    return (this.#commands = this.#commands.then(work).catch((error) => void complain(error)));
  }
}

/** The id of the last game of a kind, unless it is over. @param {string} game @param {AbortSignal} signal */
export async function unfinished(game, signal) {
  const [last] = (await get(`games?game=${game}&limit=1`, signal)).games;
  return last && !last.result ? String(last.id) : null;
}

/** @param {unknown} error */
const isConflict = (error) => error instanceof ApiError && error.status === CONFLICT;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

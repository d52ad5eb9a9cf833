// @ts-check
/** One saved game in play: sends the person's commands, and asks for the bots' moves. */
import { ApiError, get, latest, post, search } from "../api.js";
import { sentence } from "../format.js";
import { cancelled, complain, explain, toast } from "../notify.js";
import { link, remember } from "../router.js";
import { isGuest } from "../sharing/secrets.js";

/** @import { Seat } from "../players.js" */
/**
 * A game as the server shows it.
 * @template Board
 * @typedef {object} State
 * @property {number} id
 * @property {string} game
 * @property {number} revision
 * @property {string[]} players As the record names them.
 * @property {(Seat & { name: string })[]} seats Who plays now, or who played last.
 * @property {string[]} sides
 * @property {boolean} live Whether it is being played. In any other game, `ply` is only where we are looking.
 * @property {boolean} finished Whether the game has a result, wherever we are looking.
 * @property {boolean} playable Whether play can go on from the position shown.
 * @property {boolean} paused Whether two bots wait to be stepped.
 * @property {number} turn The seat to move.
 * @property {number} ply Moves on the board.
 * @property {number} length Those, and the ones that can be redone.
 * @property {{ winner: number | null, text: string } | null} result Of the position shown.
 * @property {Board} board
 * @property {number | null} invitation The one under which it is played with a friend, or was.
 * @property {number | null} side The seat of this screen, in such a game.
 * @property {import("./clock.js").Clock | null} clock
 */
/**
 * What a search has found, so far or finally.
 * @typedef {{ move: string, verdict: string, exact: boolean, depth: number, nodes: number, seconds: number, pv: string[] }} SearchInfo
 */

const CONFLICT = 409;
const HINT = "Hint";
const RECONNECT_MS = 1500;

/** @template Board */
export class Session {
  thinking = false;
  /** Whether the position stays on the board, with no bot moving, until it is released or left. */
  held = false;
  /** How many times faster than usual the bots' moves follow each other. */
  speed = 1;
  /** Why the bot cannot move, or nothing. */
  trouble = "";
  /** The last search that may be shown. @type {{ by: string, thought: SearchInfo } | null} */
  analysis = null;
  /** The move suggested for this position. @type {string | null} */
  hint = null;
  /** Whether the connection that brings a friend's moves is lost. */
  away = false;

  /** Commands run one at a time, each on the state that the last one left. */
  #commands = Promise.resolve();
  #shownAt = 0;
  /** When each of the server's readings of the clock came. @type {WeakMap<object, number>} */
  #readings = new WeakMap();
  /** When the bot began to think on its clock. @type {number | null} */
  #botSince = null;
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
    this.signal = signal;
    this.#newSearch = latest(signal);
    this.#hooks = hooks;
    addEventListener("focus", () => this.held || this.#queue(() => this.#reload()), { signal }); // another tab may have moved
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
    const { result, live, side, turn } = this.state;
    return this.invited ? turn === side : !result && !this.botToMove && (live || !isGuest());
  }

  /** Whether it is being played with a friend now. */
  get invited() {
    return this.state.live && this.state.invitation !== null;
  }

  /** Whether hints, analysis and changes of players are on offer. */
  get aided() {
    return !this.invited && !isGuest();
  }

  /** Whether a move stands once it is made, whatever the game. */
  get binding() {
    return this.invited || (this.state.live && this.state.clock !== null);
  }

  /** Since when the mover's clock has run on from `state.clock`, or null while it stands. */
  get clockSince() {
    const { clock } = this.state;
    if (!clock || this.botToMove) return this.#botSince;
    if (!this.#readings.has(clock)) this.#readings.set(clock, performance.now());
    return this.#readings.get(clock) ?? null;
  }

  /** Take up the server's latest state, unless it is older than ours. @param {State<Board> | null} state */
  receive(state) {
    this.away = false;
    const { id, revision, live } = this.state;
    if (state?.id === id && state.revision > revision) return this.#show(state);
    if (state?.id === id && state.revision === revision && live) this.state.clock = state.clock;
    this.#hooks.draw();
  }

  lose() {
    this.away = true;
    this.#hooks.draw();
  }

  /** Ask how the game stands, and say nothing if the server is away. */
  refresh() {
    return this.#reload().catch((error) => error instanceof ApiError || complain(error));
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
    this.held = false;
    this.#interrupt();
    if (expected) this.state = { ...before, board: expected };
    this.#hooks.draw();
    return this.#queue(async () => {
      try {
        this.#show(await this.#send("moves", { move }, before));
      } catch (error) {
        if (this.state.revision === before.revision) this.#show(before);
        if (!isConflict(error)) throw error;
        await this.#reload();
        if (this.state.live || !(before.clock || before.invitation))
          toast("This game has moved on in another tab. Here it is now.");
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
        if (!isConflict(error)) {
          this.#show(this.state);
          throw error;
        }
        // A bot's move was saved just as the command left: apply the command after it.
        this.state = await this.#fetch();
        await attempt();
      }
    });
  }

  /**
   * Undo or redo in a live game. In any other, only look.
   * @param {(state: State<Board>) => number | null} target Returns the ply to go to, if there is one.
   */
  seek(target) {
    if (this.binding) return toast("A move in this game cannot be taken back.");
    if (this.state.live)
      return this.command("seek", (state) => (target(state) === null ? null : { ply: target(state) }));
    return this.#queue(async () => {
      const ply = target(this.state);
      if (ply !== null) this.#show(await this.#fetch(ply));
    });
  }

  /** Stop two bots, with the move that one is thinking about, or let them go on. @param {boolean} paused */
  async pause(paused) {
    if (this.state.live)
      await this.command("pause", (state) => (state.result || state.paused === paused ? null : { paused }));
    if (!paused && this.botToMove && !this.thinking) await this.reply();
  }

  /** Have one of two bots make one move. */
  async step() {
    if (!this.state.paused) await this.pause(true);
    if (this.botToMove && !this.thinking) await this.reply();
    if (!this.state.paused) await this.pause(true); // a step in a finished game starts a new one
  }

  /** Keep the position on the board, once any move of the person's has been saved. */
  hold() {
    return this.#queue(async () => {
      this.held = true;
      if (this.botToMove) this.#interrupt();
    });
  }

  release() {
    this.held = false;
    this.#goOn();
  }

  /** Have the bot to move play, even while paused or in the middle of the move list. */
  async reply() {
    const signal = this.#newSearch();
    const by = this.state.seats[this.state.turn].name;
    const [{ id }, where] = [this.state, whereIn(this.state)];
    [this.thinking, this.trouble, this.held] = [true, "", false];
    this.#hooks.draw();
    try {
      const onReport = (/** @type {SearchInfo | { clock: string }} */ report) => {
        if ("clock" in report) this.#botSince = performance.now();
        else this.#think(by, report);
      };
      // The wait comes first where a saved move would be too early for Pause, or start a person's clock.
      if (this.demo || this.state.clock) await this.#shownLongEnough();
      const { state, thought, fault } = await search(`games/${id}/reply`, where, { signal, onReport });
      await this.#shownLongEnough();
      signal.throwIfAborted();
      if (fault) toast(sentence(fault), "alert");
      if (thought) this.analysis = { by, thought };
      this.#show(state);
    } catch (error) {
      if (cancelled(error) || signal.aborted) return;
      if (isConflict(error)) return this.#queue(() => this.#reload());
      [this.thinking, this.trouble, this.#botSince] = [false, explain(error), null];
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
    const onReport = (/** @type {SearchInfo} */ thought) => {
      this.hint = thought.move;
      this.#think(HINT, thought);
    };
    this.thinking = true;
    this.#hooks.draw();
    try {
      const body = { ...whereIn(this.state), ...adviser };
      onReport(await search(`games/${this.state.id}/hint`, body, { signal, onReport }));
    } finally {
      if (!signal.aborted) this.thinking = false;
      this.#hooks.draw();
    }
  }

  /** @param {string} by @param {SearchInfo} thought */
  #think(by, thought) {
    this.analysis = { by, thought };
    this.#hooks.draw();
  }

  #interrupt() {
    this.#newSearch();
    [this.thinking, this.trouble, this.hint, this.#botSince] = [false, "", null, null];
  }

  /** @param {State<Board>} state */
  #show(state) {
    // A friend's reply can be pushed before the answer to our own move arrives.
    if (this.signal.aborted || (state.id === this.state.id && state.revision < this.state.revision)) return;
    if (state.id !== this.state.id)
      toast("This is a new game from that position. The finished one stays as it was.");
    if (state.id !== this.state.id || state.ply !== this.state.ply) this.held = false;
    remember(
      link(`${state.game}/${state.id}`, { ply: state.live || state.ply === state.length ? null : state.ply }),
    );
    // A bot's last search is worth keeping on show, but not a hint for a position that has gone.
    if (state.ply < this.state.ply || this.analysis?.by === HINT) this.analysis = null;
    this.#interrupt();
    this.state = state;
    this.#shownAt = performance.now();
    this.#goOn();
  }

  #goOn() {
    const { live, paused, ply, length } = this.state;
    if (live && this.botToMove && !paused && !this.held && ply === length) void this.reply();
    else this.#hooks.draw();
  }

  #shownLongEnough() {
    return sleep(this.#shownAt + this.#hooks.hold(this.state) / this.speed - performance.now());
  }

  /** The game as it is now, or for one that is only looked at, as it was after `ply`. @returns {Promise<State<Board>>} */
  #fetch(ply = this.state.ply) {
    const { id, live } = this.state;
    return get(live ? `games/${id}` : `games/${id}?ply=${ply}`, this.signal);
  }

  async #reload() {
    this.receive(await this.#fetch());
  }

  /** @param {string} action @param {object} fields */
  #send(action, fields, state = this.state) {
    return post(`games/${state.id}/${action}`, { ...whereIn(state), ...fields });
  }

  /** @param {() => Promise<void>} work */
  #queue(work) {
    this.#commands = this.#commands.then(work).catch((error) => void complain(error));
    return this.#commands;
  }
}

/** The id of my game in progress, if I have one. @param {string} game @param {AbortSignal} signal @returns {Promise<number | null>} */
export const inProgress = (game, signal) => get(`in-progress/${game}`, signal);

/** What a command says of the position that it is for. @param {State<unknown>} state */
const whereIn = ({ revision, live, ply }) => (live ? { revision } : { revision, ply });

/** @param {unknown} error */
const isConflict = (error) => error instanceof ApiError && error.status === CONFLICT;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

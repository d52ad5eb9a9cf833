// @ts-check
/** Sends a study's edits to the library, in order, and goes on trying until it has them. */
import { ApiError, get, post } from "../lib/api.js";
import { complain } from "../lib/notify.js";
import { movesTo, walk } from "./tree.js";

/** @import { Plies, Ply, Tree } from "./tree.js" */
/** @typedef {{ do: string, moves?: string[], text?: string, was?: string, glyphs?: number[] }} Edit */
/**
 * A game or a study, as the library has it. A study's `event` is its name.
 * @typedef {object} Saved
 * @property {number} id
 * @property {string} game
 * @property {boolean} study
 * @property {number} revision
 * @property {string[]} players
 * @property {string} event
 * @property {number} given
 * @property {{ winner: number | null, text: string } | null} result
 * @property {string} start
 * @property {string} first
 * @property {number} length
 * @property {Plies} plies
 */

const RETRY_MS = 1500;
const LONGEST_NAME = 200;

/** The edits that would make a ply and all that follows it again. @param {Ply} top @returns {Edit[]} */
export const editsFor = (top) => [
  ...walk(top).flatMap((ply) => (ply.children.length ? [] : [{ do: "add", moves: movesTo(ply) }])),
  ...walk(top).flatMap((ply) => [
    ...(ply.comment ? [{ do: "comment", moves: movesTo(ply), text: ply.comment }] : []),
    ...(ply.glyphs.length ? [{ do: "mark", moves: movesTo(ply), glyphs: ply.glyphs }] : []),
  ]),
];

export class Saving {
  /** @type {Edit[]} */
  #waiting = [];
  /** While edits are on their way. @type {Promise<void> | null} */
  #sending = null;
  /** Whether the board is a study, or is becoming one. */
  active;
  /** Why the edits are not saved yet, if they have been refused for now. */
  trouble = "";

  /** @param {string} game @param {Tree} tree @param {Saved | null} saved @param {() => void} onChange */
  constructor(game, tree, saved, onChange) {
    this.game = game;
    this.tree = tree;
    this.saved = saved;
    this.onChange = onChange;
    this.active = saved?.study ?? false;
    const players = saved?.players.some(Boolean) && saved.players.map((name) => name || "?").join(" v ");
    this.name = saved?.study ? saved.event : (players || "Untitled study").slice(0, LONGEST_NAME);
  }

  get busy() {
    return this.#sending !== null;
  }

  /** Make the board a study, with the moves tried so far. Resolves once the library has every edit. */
  async begin() {
    if (!this.active) {
      this.active = true;
      this.send(...this.tree.tried().map((end) => ({ do: "add", moves: movesTo(end) })));
    }
    await this.#sending;
  }

  /** Pass on changes that the tree has already, if it is a study. @param {Edit[]} edits */
  send(...edits) {
    if (!this.active) return;
    for (const edit of edits) {
      const last = this.#waiting.at(-1);
      const typing = edit.do === "comment" && last?.do === edit.do && `${last.moves}` === `${edit.moves}`;
      if (typing) last.text = edit.text;
      else this.#waiting.push(edit);
    }
    this.#sending ??= this.#drain();
  }

  /** Take in what another tab has changed. */
  async catchUp() {
    const { saved } = this;
    if (!saved?.study || this.busy) return;
    const now = await get(`games/${saved.id}/tree`).catch(() => null); // the next edit will say why
    if (now && !this.busy && this.saved === saved && now.revision !== saved.revision) {
      this.#take(now);
      this.onChange();
    }
  }

  /** It outlives the view, so that leaving the board loses nothing. */
  async #drain() {
    const done = new AbortController();
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal: done.signal });
    await Promise.resolve(); // edits that are made together go together
    do {
      const edits = this.#waiting.splice(0);
      try {
        this.#take(await this.#post(edits));
        this.trouble = "";
      } catch (error) {
        await this.#recover(error, edits);
      }
    } while (this.#waiting.length || this.trouble);
    done.abort();
    this.#sending = null;
    this.onChange();
  }

  /** @param {Edit[]} edits @returns {Promise<Saved>} */
  #post(edits) {
    const { saved, name, game, tree } = this;
    if (saved?.study) return post(`studies/${saved.id}/edits`, { edits });
    return post("studies", { name, edits, ...(saved ? { of: saved.id } : { game, position: tree.start }) });
  }

  /** @param {Saved} saved */
  #take(saved) {
    this.saved = saved;
    if (this.#waiting.length) return;
    this.name = saved.event;
    this.tree.adopt(saved.plies, saved.length);
  }

  /** @param {unknown} error @param {Edit[]} edits Those that it refused. */
  async #recover(error, edits) {
    const status = error instanceof ApiError ? error.status : 0;
    if (status === 404 && this.saved) {
      // It was deleted elsewhere, but is still being worked on here.
      [this.saved, this.#waiting] = [null, editsFor(this.tree.root)];
    } else if (status >= 400 && status < 500 && status !== 409) {
      complain(error);
      this.trouble = "";
      if (this.saved?.study) this.#take(this.saved);
      else [this.active, this.#waiting] = [false, []];
    } else {
      this.#waiting.unshift(...edits);
      this.trouble = error instanceof Error ? error.message : String(error);
      this.onChange();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

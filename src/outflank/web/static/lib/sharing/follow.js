// @ts-check
/** Hears of each change to an invitation and its game, through lost connections and restarts. */
import { ApiError, latest, listen } from "../api.js";

/** @import { State } from "../game/session.js" */
/**
 * An invitation, as one of its two parties sees it.
 * @typedef {object} Invitation
 * @property {number} id
 * @property {string} game
 * @property {string[]} sides
 * @property {string | null} army
 * @property {import("../game/clock.js").TimeControl | null} clock
 * @property {string} host
 * @property {string} guest
 * @property {string} link
 * @property {boolean} accepted
 * @property {boolean} started If not, the next game is being prepared.
 * @property {number} side Mine.
 * @property {string | null} setup The army that I have handed in.
 * @property {boolean[]} ready Which sides have handed one in.
 * @property {boolean} online Whether the other party has the page open.
 * @property {number[]} draw The sides that offer one.
 * @property {number[]} rematch
 * @property {State<any> | null} state The present game.
 */

/** The server says something every 15 s. */
const SILENCE_MS = 20_000;
const RETRY_MS = 1000;

/**
 * A hidden tab lets go of its connection, since a browser has only six for all its tabs.
 * @param {number} id
 * @param {AbortSignal} signal
 * @param {object} hooks
 * @param {(invitation: Invitation) => void} hooks.onChange
 * @param {() => void} hooks.onAway The connection is lost, until the next `onChange`.
 * @param {(error: ApiError) => void} hooks.onRefusal Nothing follows this.
 */
export function follow(id, signal, { onChange, onAway, onRefusal }) {
  const newConnection = latest(signal);
  let timer = 0;

  /** @param {number} milliseconds */
  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (signal.aborted) return;
      onAway();
      void connect();
    }, milliseconds);
  }

  async function connect() {
    const connection = newConnection();
    clearTimeout(timer);
    if (document.hidden) return;
    reconnectIn(SILENCE_MS);
    /** @param {Invitation} invitation */
    const onReport = (invitation) => {
      reconnectIn(SILENCE_MS);
      onChange(invitation);
    };
    try {
      await listen(`invitations/${id}/events`, { signal: connection, onReport });
    } catch (error) {
      if (connection.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.status < 400 || error.status >= 500) return reconnectIn(RETRY_MS);
      clearTimeout(timer);
      onRefusal(error);
    }
  }

  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  void connect();
}

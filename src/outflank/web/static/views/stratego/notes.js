// @ts-check
/** Notes: my guess at each hidden piece, which follows it until its rank is shown. */
import { get, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { whenChanged } from "../../lib/game/parts.js";
import { announce, complain } from "../../lib/notify.js";
import { pieceIcon, RANKS, rankName } from "../../lib/stratego-pieces.js";
import { attempt, iconButton } from "../../lib/widgets.js";
import { compareNotes } from "./notes-compared.js";

/** @import { Session } from "../../lib/game/session.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** @import { Board } from "./table.js" */

const MOST_IN_A_ROW = 7;

/**
 * @param {Session<Board>} session
 * @param {SVGElement} board
 * @param {AbortSignal} signal
 * @param {() => void} redraw
 */
export function pieceNotes(session, board, signal, redraw) {
  const path = `stratego/games/${session.state.id}/guesses`;
  /** By the square on which each piece was set up. @type {Record<string, string | undefined>} */
  let guesses = {};
  /** The piece whose rank is being chosen, by the same. @type {string | undefined} */
  let asked;
  /** Requests go one at a time, so that the last word is the one that is kept. */
  let requests = Promise.resolve();

  const palette = h("div", {
    class: "card palette",
    role: "dialog",
    onkeydown: ({ key }) => key === "Escape" && close(),
  });
  const tip = h("p", { class: "muted small tip" }, "Pick an enemy piece to note what you take it for.");
  const compared = h("section", { class: "card", "aria-label": "Your notes", hidden: true });

  /** @param {string} square */
  const cell = (square) => /** @type {SVGElement} */ (board.querySelector(`[data-square="${square}"]`));
  /** @param {Piece | undefined} piece */
  const markable = (piece) => !session.state.board.open && piece?.rank === null;
  const located = () =>
    Object.entries(session.state.board.pieces).find(([, it]) => it.origin === asked && markable(it));

  /** @param {() => Promise<unknown>} work */
  function queue(work) {
    requests = requests.then(work).then(redraw, (error) => void complain(error));
  }

  async function load() {
    guesses = await get(path, signal);
    if (!session.state.finished || Object.keys(guesses).length === 0) return;
    compared.hidden = false;
    if (compared.childElementCount === 0)
      void attempt(compared, () => compareNotes(compared, session.state.id, signal));
  }

  /** @param {string} piece @param {string} [rank] */
  function mark(piece, rank) {
    const before = guesses[piece];
    guesses = { ...guesses, [piece]: rank };
    announce(rank ? `Marked as ${rankName(rank)}.` : "Mark removed.");
    close();
    queue(async () => {
      try {
        await post(path, { piece, rank });
        guesses = { ...guesses, [piece]: rank };
      } catch (error) {
        guesses = { ...guesses, [piece]: before };
        complain(error);
      }
    });
  }

  function close() {
    const [square] = located() ?? [];
    if (square) cell(square).focus({ preventScroll: true });
    asked = undefined;
    redraw();
  }

  /** @param {string} square @param {Piece} piece */
  function offerRanks(square, { side, origin = "" }) {
    const { armies, captured } = session.state.board;
    const ranks = [...RANKS.keys()].filter((rank) => armies[side][rank] > (captured[side][rank] ?? 0));
    /** @param {string} rank */
    const choice = (rank) =>
      h(
        "button",
        {
          class: "quiet",
          "aria-pressed": String(rank === guesses[origin]),
          onclick: () => mark(origin, rank),
        },
        pieceIcon({ side, rank }),
        rankName(rank),
      );
    const rows = Math.ceil(ranks.length / MOST_IN_A_ROW);
    palette.ariaLabel = `Note on ${square}`;
    fill(
      palette,
      h(
        "div",
        { class: "spread" },
        h("h2", {}, `I take ${square} for…`),
        guesses[origin] && h("button", { onclick: () => mark(origin) }, "Remove note"),
        iconButton("close", "Close", close, { class: "icon quiet" }),
      ),
      h("div", { class: "ranks", style: `--columns: ${Math.ceil(ranks.length / rows)}` }, ranks.map(choice)),
    );
    // It opens towards the middle of the board, and leaves the piece in sight.
    const [whole, its] = [board, cell(square)].map((node) => node.getBoundingClientRect());
    const [above, below] = [its.top - whole.top, whole.bottom - its.bottom];
    const offset = `${100 * (1 - Math.max(above, below) / whole.height)}%`;
    palette.style.inset = above < below ? `${offset} 0 auto` : `auto 0 ${offset}`;
  }

  const drawPalette = whenChanged(
    () => located()?.[0],
    () => {
      const [found, focused] = [located(), palette.contains(document.activeElement)];
      palette.hidden = !found;
      if (found) offerRanks(...found);
      if (found && focused) focusPalette();
    },
  );
  const focusPalette = () =>
    /** @type {HTMLElement | null} */ (palette.querySelector(".ranks button"))?.focus({
      preventScroll: true,
    });
  const reload = whenChanged(
    () => session.state.finished,
    () => queue(load),
  );
  addEventListener("focus", () => queue(load), { signal }); // another tab may have marked a piece

  return {
    palette,
    node: [tip, compared],
    draw() {
      reload();
      drawPalette();
      tip.hidden = session.state.board.open || Object.values(guesses).some(Boolean);
    },
    /**
     * Offer the ranks for the piece on a square, or put them away. Return whether it can be marked.
     * @param {string | null} square
     */
    pick(square) {
      const piece = session.state.board.pieces[square ?? ""];
      asked = markable(piece) && piece.origin !== asked ? piece.origin : undefined;
      if (!markable(piece)) return false;
      redraw();
      if (asked) focusPalette();
      return true;
    },
    /** The pieces with my notes on them, and the one that is being marked. @param {Record<string, Piece>} pieces */
    onBoard(pieces) {
      const noted = Object.entries(pieces).map(([at, it]) => [
        at,
        { ...it, guess: guesses[it.origin ?? ""] },
      ]);
      const [square] = located() ?? [];
      return { pieces: Object.fromEntries(noted), ...(square && { selected: square }) };
    },
  };
}

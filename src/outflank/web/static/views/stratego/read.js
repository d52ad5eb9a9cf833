// @ts-check
/** Bot's read: what it takes one of your pieces for, and where it thinks a rank is. */
import { get, latest } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, percent } from "../../lib/format.js";
import { whenChanged } from "../../lib/game/parts.js";
import { rankOdds } from "../../lib/rank-odds.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { otherSide, RANKS, rankName, rankNumber } from "../../lib/stratego-pieces.js";
import { attempt, field, select, toggle } from "../../lib/widgets.js";

/** @import { Drawing } from "../../lib/stratego-board.js" */
/** @import { State } from "./table.js" */
/**
 * `ranks` gives each piece's probabilities, by its starting square; `readers` names who reads each side.
 * @typedef {{ ranks: Record<string, Record<string, number>>, readers: Record<string, string> }} Read
 */

const CERTAIN = 0.995;

/** @param {() => State} shown @param {AbortSignal} signal @param {() => void} redraw @param {() => boolean} allowed */
export function botsRead(shown, signal, redraw, allowed) {
  const newRequest = latest(signal);
  let on = setting("stratego.read", false);
  /** @type {Read | null} */
  let read = null;
  /** The starting square of the piece being followed. @type {string | undefined} */
  let followed;
  /** The rank of the heat map, if one is on. */
  let mapped = "";

  const ranks = [...RANKS.keys()].filter((rank) => shown().board.armies.red[rank]).reverse();
  /** @type {[string, string][]} */
  const maps = ranks.map((rank) => [rank, `Where is the ${rankName(rank)}?`]);
  const [list, failure] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const body = h(
    "div",
    { class: "stack" },
    failure,
    list,
    field(
      "Heat map",
      select([["", "Off"], ...maps], mapped, (rank) => {
        mapped = rank;
        redraw();
      }),
    ),
  );
  const node = h(
    "section",
    { class: "card read", "aria-label": "Bot's read" },
    toggle("Bot's read", on, (checked) => {
      on = checked;
      saveSetting("stratego.read", on);
      redraw();
    }),
    body,
  );

  /** The last read stays on show while the next is on its way, but not once that has failed. */
  async function load() {
    const request = newRequest();
    if (!on) {
      read = null;
      return;
    }
    let answer = null;
    try {
      answer = await get(`stratego/games/${shown().id}/read?ply=${shown().ply}`, request);
    } finally {
      if (!request.aborted) {
        read = answer;
        redraw();
      }
    }
  }

  const refresh = whenChanged(
    () => on && [shown().ply, shown().seats],
    () => attempt(fill(failure), load),
  );

  /** The followed piece with its square, while it lives. */
  const located = () => Object.entries(shown().board.pieces).find(([, { origin }]) => origin === followed);

  const drawList = whenChanged(
    () => [located(), read?.readers, followed && read?.ranks[followed], rankNumber("M")],
    () => {
      const [square, piece] = located() ?? [];
      const chances = followed && read?.ranks[followed];
      const note = (/** @type {string} */ text) => h("p", { class: "muted small" }, text);
      const versus = shown().seats.filter(({ player }) => player === null).length === 1;
      if (!read) return fill(list);
      if (!Object.keys(read.readers).length)
        return fill(
          list,
          note(versus ? "This opponent keeps no belief about your army." : "Neither bot keeps a belief."),
        );
      if (!piece || !chances)
        return fill(
          list,
          note(
            versus
              ? "Pick one of your pieces to see what the bot takes it for."
              : "Pick a piece to see what the other side takes it for.",
          ),
        );
      const reader = read.readers[piece.side] + (versus ? "" : `, as ${capital(otherSide(piece.side))},`);
      fill(
        list,
        note(`What ${reader} thinks the ${rankName(piece.rank ?? "")} on ${square} is:`),
        rankOdds(piece, Object.entries(chances)),
      );
    },
  );

  return {
    node,
    draw() {
      [node.hidden, body.hidden] = [!allowed(), !on];
      if (node.hidden) return;
      refresh();
      drawList();
    },
    /** Follow the piece on `square`, if its rank is on show. @param {string} square */
    watch(square) {
      const piece = shown().board.pieces[square];
      if (piece?.rank && (!read || `${piece.origin}` in read.ranks)) followed = piece.origin;
    },
    /** @returns {Pick<Drawing, "watched" | "heat">} */
    onBoard() {
      const known = read;
      if (!on || !known) return {};
      const shares = Object.entries(shown().board.pieces).flatMap(([square, { origin }]) =>
        mapped && origin && origin in known.ranks
          ? [{ square, share: known.ranks[origin][mapped] ?? 0 }]
          : [],
      );
      // A piece that is known for certain would make every suspect look cold.
      const most = Math.max(
        Number.MIN_VALUE,
        ...shares.map(({ share }) => share).filter((share) => share < CERTAIN),
      );
      const heat = shares.map(({ square, share }) => [
        square,
        { share: Math.min(1, share / most), text: percent(share) },
      ]);
      return { watched: located()?.[0], heat: Object.fromEntries(heat) };
    },
  };
}

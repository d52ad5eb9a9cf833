// @ts-check
/** What has happened: the ranks that each side has lost, and the latest moves. */
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { whenChanged } from "../../lib/game/parts.js";
import { pieceIcon, RANKS, rankName, rankNumber } from "../../lib/stratego-pieces.js";

/** @import { Turn } from "../../lib/stratego-board.js" */
/** @import { Board, State } from "./table.js" */

/** A battle in words; nothing for a plain move. @param {Turn} turn */
function narrate({ battle }) {
  if (!battle) return "";
  const [attacker, defender] = [rankName(battle.attacker), rankName(battle.defender)];
  if (battle.survivor === null) return `${attacker} meets ${defender}: both fall`;
  return `${attacker} ${battle.survivor === "attacker" ? "takes" : "falls to"} ${defender}`;
}

/** A move as a screen reader says it. @param {Turn} turn */
export const turnInWords = (turn) => `${turn.side} ${turn.source} to ${turn.target}. ${narrate(turn)}`;

/** @param {() => State} shown */
export function record(shown) {
  const losses = h("div", { class: "stack" });
  const log = h("ol", { class: "log", tabindex: 0, "aria-label": "Latest moves" });
  const node = h(
    "section",
    { class: "card", "aria-label": "Captured pieces and moves" },
    h("h2", {}, "Captured"),
    losses,
    log,
  );

  const drawLosses = whenChanged(
    () => [shown().board.captured, rankNumber("M")],
    () =>
      fill(
        losses,
        shown().sides.map((side) => captured(shown().board, side)),
      ),
  );
  const drawLog = whenChanged(
    () => shown().board.recent.at(-1),
    () => {
      const { recent } = shown().board;
      log.hidden = recent.length === 0;
      fill(
        log,
        recent
          .toReversed()
          .map((turn) =>
            h(
              "li",
              {},
              h("small", {}, turn.number),
              h("span", { class: `chip ${turn.side}`, role: "img", "aria-label": turn.side }),
              h("span", { class: "mono" }, `${turn.source}-${turn.target}`),
              narrate(turn),
            ),
          ),
      );
    },
  );
  return {
    node,
    draw: () => {
      drawLosses();
      drawLog();
    },
  };
}

/** @param {Board} board @param {string} side */
function captured({ armies, captured }, side) {
  const ranks = [...RANKS.keys()].filter((rank) => armies[side][rank]);
  return h(
    "ul",
    { class: "captured", "aria-label": `${capital(side)}'s captured pieces` },
    ranks.map((rank) => {
      const [lost, all] = [captured[side][rank] ?? 0, armies[side][rank]];
      const label = `${rankName(rank)}: ${lost} of ${all} captured`;
      return h(
        "li",
        { class: lost ? "lost" : null, title: label, "aria-label": label },
        pieceIcon({ side, rank }),
        `${lost}/${all}`,
      );
    }),
  );
}

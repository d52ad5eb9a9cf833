// @ts-check
/** The hint button, and the choice of who gives the hints. */
import { announce } from "../notify.js";
import { keptSeat, playerPicker } from "../players.js";
import { saveSetting } from "../settings.js";
import { button } from "../widgets.js";

/** @import { Roster, Seat } from "../players.js" */
/** @import { Session } from "./session.js" */

/** @param {string} game @param {Roster} roster @returns {Seat} */
const adviser = (game, roster) => keptSeat(roster, `${game}.adviser`, roster.analyst);

/** @param {Session<any>} session @param {Roster} roster */
export function hintButton(session, roster) {
  const node = button("bulb", "Hint", async () => {
    await session.askHint(adviser(session.state.game, roster));
    if (session.hint) announce(`Hint: ${session.hint}`);
  });
  return {
    node,
    draw: () => {
      node.hidden = !session.aided;
      node.disabled = !session.personToMove;
    },
  };
}

/** @param {string} game @param {Roster} roster */
export const adviserPicker = (game, roster) =>
  playerPicker({
    roster,
    label: "Hints come from",
    seat: adviser(game, roster),
    onChange: (seat) => saveSetting(`${game}.adviser`, seat),
  }).node;

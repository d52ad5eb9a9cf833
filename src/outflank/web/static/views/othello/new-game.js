// @ts-check
/** Starting a game, from the dialog or from a link. */
import { post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { clockPicker } from "../../lib/game/clock.js";
import { explain } from "../../lib/notify.js";
import { keptSeat, PERSON, playerPicker } from "../../lib/players.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { once, openDialog, segmented } from "../../lib/widgets.js";
import { startPicker } from "./start.js";

/** @import { Roster, Seat } from "../../lib/players.js" */

/** @param {Roster} roster @returns {Seat} */
const usualOpponent = (roster) => keptSeat(roster, "othello.opponent", roster.opponent);

/**
 * Without a `side`, the person takes the side to move in a `position`, and else Black.
 * @param {URLSearchParams} query @param {Roster} roster
 */
export async function startFromLink(query, roster) {
  const [position, opening, line] = ["position", "opening", "line"].map((key) => query.get(key) || null);
  const opponent = query.has("vs") ? { player: query.get("vs"), time: null } : usualOpponent(roster);
  const side = query.get("side") ?? (await post("othello/position", { position: position ?? "" })).turn;
  return post("othello/games", {
    position: position ?? "",
    opening,
    line,
    seats: side === "white" ? [opponent, PERSON] : [PERSON, opponent],
  });
}

/** @param {Roster} roster */
export function openNewGame(roster) {
  const choices = { mode: "bot", side: setting("othello.side", "black") };
  const picker = (/** @type {string} */ label) =>
    playerPicker({ roster, label, seat: usualOpponent(roster) });
  const [opponent, black, white] = [picker("Opponent"), picker("Black"), picker("White")];
  const disc = (/** @type {string} */ side, /** @type {string} */ text) => [
    h("span", { class: `chip ${side}` }),
    text,
  ];
  const colour = segmented(
    "Your colour",
    [
      ["black", disc("black", "Play Black")],
      ["white", disc("white", "Play White")],
    ],
    choices.side,
    (side) => {
      choices.side = side;
    },
  );
  const { node: clockFields, clock } = clockPicker("othello");
  const friend = h("a", { class: "small", href: link("friend") }, "Or play a friend, on two screens");
  const where = startPicker(() => choices.mode !== "people");
  const [who, problem] = [h("div", { class: "stack" }), h("p", { class: "notice bad", role: "alert" })];

  function draw() {
    fill(
      who,
      choices.mode === "bot" && [colour, opponent.node],
      choices.mode === "people" && friend,
      choices.mode === "demo" && [black.node, white.node],
    );
    who.hidden = !who.firstChild;
    where.draw();
  }

  function seats() {
    if (choices.mode === "people") return [PERSON, PERSON];
    if (choices.mode === "demo") return [black.seat(), white.seat()];
    return choices.side === "black" ? [PERSON, opponent.seat()] : [opponent.seat(), PERSON];
  }

  const start = once(async () => {
    const { id } = await post("othello/games", {
      seats: seats(),
      clock: clock(),
      ...where.fields(),
    });
    saveSetting("othello.opponent", opponent.seat());
    saveSetting("othello.side", choices.side);
    location.hash = link(`othello/${id}`);
  });
  const onclick = () =>
    start().catch((error) => {
      problem.textContent = explain(error);
    });

  openDialog(
    "New game of Othello",
    segmented(
      "Who plays",
      [
        ["bot", "You v a bot"],
        ["people", "Two people"],
        ["demo", "Two bots"],
      ],
      choices.mode,
      (mode) => {
        choices.mode = mode;
        draw();
      },
    ),
    who,
    clockFields,
    where.node,
    problem,
    h("button", { class: "primary large", onclick, autofocus: true }, "Start the game"),
  );
  draw();
}

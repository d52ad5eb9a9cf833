// @ts-check
/** A saved game as a line in a `<ul class="card listing">`. */
import { h } from "../dom.js";
import { capital, counted } from "../format.js";
import { link } from "../router.js";
import { pieceIcon } from "../stratego-pieces.js";

/**
 * @typedef {Pick<import("./session.js").State<unknown>, "id" | "game" | "players" | "result">
 *   & { moves: number, event: string, date: string, played_here: boolean, updated: number, opening: string | null }} Listing
 */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The two names, with a question mark for one that is unknown. @param {Listing} saved */
export const namesOf = ({ players }) => players.map((name) => name || "?");

/** @param {Listing} saved @param {import("../dom.js").Leaf[]} actions Shown at the end of the line. */
export function gameRow(saved, actions = [], href = link(`${saved.game}/${saved.id}`)) {
  const { game, players, result, moves, event, date, played_here, updated, opening } = saved;
  const emblem =
    game === "stratego" ? pieceIcon({ side: "red", rank: "F" }) : h("img", { src: "logo.svg", alt: "" });
  const [first, second] = namesOf(saved);
  const mood = !result ? "warn" : result.winner !== null && players[result.winner] === "You" && "good";
  const facts = [
    capital(game),
    counted(moves, "move"),
    opening,
    event,
    played_here ? when.format(1000 * updated) : date,
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { href },
      emblem,
      h(
        "span",
        { class: "what" },
        h("strong", {}, first, h("span", { class: "muted" }, " v "), second),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      h("span", { class: `badge ${mood || ""}` }, result?.text ?? "Unfinished"),
    ),
    actions,
  );
}

// @ts-check
/** A saved game as a line in a `<ul class="card listing">`. */
import { h } from "../dom.js";
import { capital, counted } from "../format.js";
import { link } from "../router.js";
import { pieceIcon } from "../stratego-pieces.js";

/**
 * @typedef {Pick<import("./session.js").State<unknown>, "id" | "game" | "players" | "result">
 *   & { moves: number, event: string, date: string, played_here: boolean, updated: number, opening: string | null, study: boolean }} Listing
 */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The two names, with a question mark for one that is unknown. @param {Listing} saved */
export const namesOf = ({ players }) => players.map((name) => name || "?");

/** A study opens on the study board, and a game where it is played. @param {Listing} saved */
const addressOf = ({ id, game, study }) => (study ? link("analysis", { game: id }) : link(`${game}/${id}`));

/** @param {Listing} saved @param {import("../dom.js").Leaf[]} actions Shown at the end of the line. */
export function gameRow(saved, actions = [], href = addressOf(saved)) {
  const { game, players, result, moves, event, date, played_here, updated, opening, study } = saved;
  const emblem =
    game === "stratego" ? pieceIcon({ side: "red", rank: "F" }) : h("img", { src: "logo.svg", alt: "" });
  const [first, second] = namesOf(saved);
  const mood = !result ? "warn" : result.winner !== null && players[result.winner] === "You" && "good";
  const facts = [
    capital(game),
    counted(moves, "move"),
    opening,
    !study && event,
    played_here || study ? when.format(1000 * updated) : date,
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
        h(
          "strong",
          {},
          study ? event || "Untitled study" : [first, h("span", { class: "muted" }, " v "), second],
        ),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      study
        ? h("span", { class: "badge" }, "Study")
        : h("span", { class: `badge ${mood || ""}` }, result?.text ?? "Unfinished"),
    ),
    actions,
  );
}

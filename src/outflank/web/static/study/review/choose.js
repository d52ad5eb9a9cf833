// @ts-check
/** Asks which game to review. */
import { get } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops, gameOrList, openImport } from "../../lib/game/import.js";
import { gameRow } from "../../lib/game/listing.js";
import { link } from "../../lib/router.js";
import { button } from "../../lib/widgets.js";

/** @type {Record<string, string>} */
const PROMISES = {
  othello: "The champion scores every move of an Othello game, and shows where it was won and lost.",
  stratego:
    "Master judges every move of a finished game by what its maker could know, and tells luck from skill.",
};

/** @type {import("../../lib/game/import.js").Destination} */
function reviewOrList(files) {
  const address = gameOrList(files);
  const [, game] = address.match(/^#\/(?:othello|stratego)\/(\d+)$/) ?? [];
  return game ? link("review", { game }) : address;
}

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export async function chooseGame(root, { game, signal }) {
  /** @type {{ games: import("../../lib/game/listing.js").Listing[] }[]} */
  const lists = await Promise.all(
    [true, false].map((mine) => get(`games?game=${game}&mine=${mine}&limit=12`, signal)),
  );
  // My own come first, or an imported archive would bury them.
  const games = [...new Map(lists.flatMap((list) => list.games).map((saved) => [saved.id, saved])).values()];
  const rows = games
    .filter(({ moves, result }) => moves > 0 && (result || game === "othello"))
    .map((saved) => gameRow(saved, [], link("review", { game: saved.id })));
  acceptDrops(signal, reviewOrList);
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "spread" },
        h("h1", {}, "Review a game"),
        button("upload", "Import", () => openImport(undefined, reviewOrList)),
      ),
      h("p", { class: "muted" }, PROMISES[game]),
      h(
        "ul",
        { class: "card listing" },
        rows,
        !rows.length && h("li", { class: "empty" }, "No games yet. Play one, or import one."),
      ),
      h("a", { href: link("games", { all: 1, game }) }, "Find any game in the library"),
    ),
  );
}

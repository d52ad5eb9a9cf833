// @ts-check
/** Asks which game to review. */
import { get } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops, gameOrList, openImport } from "../../lib/game/import.js";
import { gameRow } from "../../lib/game/listing.js";
import { link } from "../../lib/router.js";
import { button } from "../../lib/widgets.js";

/** @type {import("../../lib/game/import.js").Destination} */
function reviewOrList(files) {
  const address = gameOrList(files);
  const [, game] = address.match(/^#\/othello\/(\d+)$/) ?? [];
  return game ? link("review", { game }) : address;
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function chooseGame(root, signal) {
  /** @type {{ games: import("../../lib/game/listing.js").Listing[] }[]} */
  const lists = await Promise.all(
    [true, false].map((mine) => get(`games?game=othello&mine=${mine}&limit=12`, signal)),
  );
  // My own come first, or an imported archive would bury them.
  const games = [...new Map(lists.flatMap((list) => list.games).map((saved) => [saved.id, saved])).values()];
  const rows = games
    .filter(({ moves }) => moves > 0)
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
      h(
        "p",
        { class: "muted" },
        "The champion scores every move of an Othello game, and shows where it was won and lost.",
      ),
      h(
        "ul",
        { class: "card listing" },
        rows,
        !rows.length && h("li", { class: "empty" }, "No games yet. Play one, or import one."),
      ),
      h("a", { href: link("games", { all: 1, game: "othello" }) }, "Find any game in the library"),
    ),
  );
}

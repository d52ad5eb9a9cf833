// @ts-check
/** Asks which game to review. */
import { get } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops, openImport } from "../../lib/game/files.js";
import { gameRow } from "../../lib/game/listing.js";
import { link } from "../../lib/router.js";
import { button } from "../../lib/widgets.js";

/** @type {import("../../lib/game/files.js").Destination} */
function reviewOrList(games, first) {
  const [kind, game] = first.split("/");
  return kind === "othello" ? link("review", games > 1 ? {} : { game }) : link(first);
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function chooseGame(root, signal) {
  /** @type {{ games: import("../../lib/game/listing.js").Listing[] }} */
  const { games } = await get("games?game=othello&limit=25", signal);
  const rows = games.filter(({ ply }) => ply > 0).map((saved) => {
    const row = gameRow(saved);
    row.querySelector("a")?.setAttribute("href", link("review", { game: saved.id }));
    return row;
  });
  acceptDrops(signal, reviewOrList);
  fill(root,
    h("div", { class: "page" },
      h("div", { class: "spread" }, h("h1", {}, "Review a game"), button("upload", "Import", () => openImport(undefined, reviewOrList))),
      h("p", { class: "muted" }, "The champion scores every move of an Othello game, and shows where it was won and lost."),
      h("ul", { class: "card listing" }, rows, !rows.length && h("li", { class: "empty" }, "No games yet. Play one, or import one."))));
}

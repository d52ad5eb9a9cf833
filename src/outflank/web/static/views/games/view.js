// @ts-check
/** Every saved game, the last one played first. `#/games?game=othello&page=2` narrows the list. */
import { get, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { acceptDrops, openImport } from "../../lib/game/files.js";
import { gameRow } from "../../lib/game/listing.js";
import { link, remember } from "../../lib/router.js";
import { button, confirmFirst, iconButton, segmented } from "../../lib/widgets.js";

/** @import { Listing } from "../../lib/game/listing.js" */

const PAGE = 25;

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  let game = query.get("game") ?? "";
  let page = Math.max(1, Math.floor(Number(query.get("page"))) || 1);
  const list = h("ul", { class: "card listing" });
  const place = h("span", { class: "muted small" });
  const newer = iconButton("back", "Newer games", () => show(page - 1));
  const older = iconButton("forward", "Older games", () => show(page + 1));
  const pages = h("div", { class: "spread" }, newer, place, older);

  /** @param {number} wanted */
  async function show(wanted) {
    const offset = (wanted - 1) * PAGE;
    const search = new URLSearchParams({ limit: `${PAGE}`, offset: `${offset}`, ...(game && { game }) });
    /** @type {{ games: Listing[], total: number }} */
    const { games, total } = await get(`games?${search}`, signal);
    if (!games.length && wanted > 1) return show(Math.max(1, Math.ceil(total / PAGE)));
    page = wanted;
    remember(link("games", { game, page: page > 1 ? page : null }));
    fill(list, games.map((saved) => gameRow(saved, remover(saved))),
      !games.length && h("li", { class: "empty" }, "No games yet. Play one, or drop a file here."));
    place.textContent = `${count(offset + 1)}–${count(offset + games.length)} of ${count(total)}`;
    [newer.disabled, older.disabled, pages.hidden] = [page === 1, offset + PAGE >= total, total <= PAGE];
  }

  /** @param {Listing} saved */
  function remover({ id, seats }) {
    const title = seats.map(({ name }) => name).join(" against ");
    const remove = () => request("DELETE", `games/${id}`).then(() => show(page));
    return iconButton("trash", `Delete ${title}`, () => confirmFirst("Delete this game?", title, "Delete", remove), { class: "icon quiet" });
  }

  await show(page);
  acceptDrops(signal);
  fill(root,
    h("div", { class: "page" },
      h("div", { class: "spread" }, h("h1", {}, "Your games"), button("upload", "Import", () => openImport())),
      h("div", { class: "row" },
        segmented("Game", [["", "All"], ["othello", "Othello"], ["stratego", "Stratego"]], game, (chosen) => ((game = chosen), show(1)))),
      list,
      pages));
}

// @ts-check
/**
 * The library, the last game played first. It opens on my own games.
 *
 * `#/games?all=1&game=othello&search=paris&since=2000&page=2` narrows the list, as any filter does.
 */
import { get, latest, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { openBatches } from "../../lib/game/batches.js";
import { openBulkExport } from "../../lib/game/export.js";
import { filterFields, onTyped } from "../../lib/game/filters.js";
import { acceptDrops, openImport } from "../../lib/game/import.js";
import { onLibraryChange } from "../../lib/game/library.js";
import { gameRow, namesOf } from "../../lib/game/listing.js";
import { openMyNames } from "../../lib/game/my-names.js";
import { link, remember } from "../../lib/router.js";
import { attempt, button, confirmFirst, iconButton, segmented } from "../../lib/widgets.js";
import { openDetails } from "./details.js";

/** @import { Listing } from "../../lib/game/listing.js" */

const PAGE = 25;
const SIDES = ["black", "white", "red", "blue"];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newest = latest(signal);
  let [all, game, batch] = [query.has("all"), query.get("game") ?? "", query.get("batch") ?? ""];
  let studies = query.has("studies");
  let page = Math.max(1, Math.floor(Number(query.get("page"))) || 1);
  const words = h("input", {
    type: "search",
    maxlength: 200,
    value: query.get("search"),
    placeholder: "Search players and events",
    "aria-label": "Search",
  });
  const filters = filterFields(query, SIDES, () => show(1));
  const list = h("ul", { class: "card listing" });
  const place = h("span", { class: "muted small" });
  const newer = iconButton("back", "Newer games", () => show(page - 1));
  const older = iconButton("forward", "Older games", () => show(page + 1));
  const pages = h("div", { class: "spread" }, newer, place, older);
  const exporter = button("download", "Export", () => openBulkExport(filter()));
  const oneImport = h(
    "p",
    { class: "notice spread" },
    "These are the games of one import.",
    h(
      "button",
      {
        onclick: () => {
          batch = "";
          show(1);
        },
      },
      "Show the rest",
    ),
  );

  /** All that narrows the list, but for whose games they are. */
  const narrowing = () =>
    Object.fromEntries(
      Object.entries({ game, batch, search: words.value.trim(), ...filters.values() }).filter(
        ([, value]) => value,
      ),
    );
  const filter = () => ({ ...narrowing(), mine: String(!all), studies: studies ? "only" : "no" });
  const refresh = () => show(page);

  /** @param {number} wanted */
  function show(wanted) {
    [pages.hidden, exporter.disabled, oneImport.hidden] = [pages.hidden || wanted === 1, true, !batch];
    return attempt(list, () => load(wanted));
  }

  /** @param {number} wanted @returns {Promise<void>} */
  async function load(wanted) {
    const offset = (wanted - 1) * PAGE;
    const search = new URLSearchParams({ ...filter(), limit: `${PAGE}`, offset: `${offset}` });
    if (!studies) search.set("studies", "also");
    /** @type {{ games: Listing[], total: number }} */
    const { games, total } = await get(`games?${search}`, newest());
    if (!games.length && wanted > 1) return load(Math.max(1, Math.ceil(total / PAGE)));
    page = wanted;
    remember(
      link("games", {
        all: all ? 1 : null,
        studies: studies ? 1 : null,
        ...narrowing(),
        page: page > 1 ? page : null,
      }),
    );
    fill(
      list,
      games.map((saved) => gameRow(saved, actions(saved))),
      !games.length && h("li", { class: "empty" }, emptiness()),
    );
    place.textContent = `${count(offset + 1)}–${count(offset + games.length)} of ${count(total)}`;
    [newer.disabled, older.disabled, pages.hidden] = [page === 1, offset + PAGE >= total, total <= PAGE];
    exporter.disabled = !total;
  }

  function emptiness() {
    const narrowed = Object.keys(narrowing()).length > 0;
    if (studies) return narrowed ? "No study matches." : "No studies yet. Save one from the study board.";
    if (all) return narrowed ? "No game matches." : "No games yet. Play one, or drop files here.";
    return `${narrowed ? "None of your games matches." : "No games of yours yet. Play one, or drop files here."} Other people's are under Everyone's.`;
  }

  /** @param {Listing} saved */
  function actions(saved) {
    const title = saved.study ? saved.event : namesOf(saved).join(" against ");
    const remove = () => request("DELETE", `games/${saved.id}`).then(refresh);
    const study = () => {
      location.hash = link("analysis", { game: saved.id });
    };
    return [
      !saved.study && iconButton("search", `Study ${title}`, study, { class: "icon quiet" }),
      iconButton("edit", `Edit ${title}`, () => openDetails(saved.id, refresh), { class: "icon quiet" }),
      iconButton(
        "trash",
        `Delete ${title}`,
        () => confirmFirst(`Delete this ${saved.study ? "study" : "game"}?`, title, "Delete", remove),
        { class: "icon quiet" },
      ),
    ];
  }

  await show(page);
  acceptDrops(signal);
  onLibraryChange(refresh, signal);
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "spread heading" },
        h("h1", {}, "Games"),
        h(
          "div",
          { class: "row" },
          button("upload", "Import", () => openImport()),
          exporter,
          h("button", { onclick: openBatches }, "Past imports"),
          h("button", { onclick: openMyNames }, "My names"),
        ),
      ),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "row finder" },
          segmented(
            "Whose",
            [
              ["mine", "Mine"],
              ["all", "Everyone's"],
              ["studies", "Studies"],
            ],
            studies ? "studies" : all ? "all" : "mine",
            (chosen) => {
              [all, studies] = [chosen === "all", chosen === "studies"];
              show(1);
            },
          ),
          segmented(
            "Game",
            [
              ["", "All"],
              ["othello", "Othello"],
              ["stratego", "Stratego"],
            ],
            game,
            (chosen) => {
              game = chosen;
              show(1);
            },
          ),
          onTyped(words, () => show(1)),
        ),
        filters.node,
        oneImport,
      ),
      list,
      pages,
    ),
  );
}

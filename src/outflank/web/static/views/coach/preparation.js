// @ts-check
/** Preparing for an opponent: their lines, their results, where they go wrong, and their games. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, count, counted } from "../../lib/format.js";
import { gameRow } from "../../lib/game/listing.js";
import { link, remember } from "../../lib/router.js";
import { attempt, field, segmented, select } from "../../lib/widgets.js";
import {
  barred,
  card,
  note,
  phasesCard,
  recurringCard,
  recurringTable,
  results,
  scoreOf,
  table,
  twoColumns,
} from "./findings.js";
import { playerField } from "./player-field.js";
import { followReviews } from "./reviewing.js";

/** @import { Recurring, Report, Tally, Words } from "./findings.js" */
/** @typedef {{ moves: string[], shared: number, depth: number, tally: Tally }} Line */
/**
 * @typedef {Words & { names: string[], total: Tally, openings: Tally[], lines: Line[], mistakes: Recurring[],
 *   games: import("../../lib/game/listing.js").Listing[] }} Preparation
 */

const REVIEWED_GAMES = 40;
const MOST_OPENINGS = 10;
const SPANS = [2, 5, 10, 20];

/** @param {HTMLElement} page @param {import("./view.js").Tab} tab */
export async function showPreparation(page, tab) {
  const { game, sides, query, signal } = tab;
  const asked = {
    player: query.get("player") ?? "",
    side: query.get("side") ?? sides[0],
    since: query.get("since") ?? "",
  };
  const [body, reviewed] = [h("div", { class: "panel" }), h("div", { class: "panel" })];
  const newest = latest(signal);
  let shown = "";

  /** @param {Partial<typeof asked>} change */
  function ask(change) {
    if (shown === JSON.stringify(Object.assign(asked, change))) return;
    shown = JSON.stringify(asked);
    remember(tab.address("prepare", asked.player ? asked : {}));
    const pending = newest();
    if (!asked.player)
      return fill(body, h("p", { class: "card empty" }, "Name a player whose games you have imported."));
    return attempt(body, async () => {
      const filter = { ...asked, since: asked.since || null };
      /** @type {Preparation} */
      const found = await post(`${game}/coach/preparation`, filter, pending);
      if (!found.total.games) {
        const text = `No finished game has the whole words “${asked.player}” in ${capital(asked.side)}'s name.`;
        return fill(body, h("p", { class: "card empty" }, text));
      }
      const reviews = followReviews(`${game}/coach/report`, pending, drawReviewed);
      fill(reviewed);
      draw(found, reviews.node);
      await reviews.ask({ ...filter, latest: REVIEWED_GAMES });
    });
  }

  /** @param {Preparation} found @param {Node} progress */
  function draw(found, progress) {
    const { names, total, lines, mistakes } = found;
    const others = names
      .slice(1, 6)
      .map((player) => h("a", { href: tab.address("prepare", { ...asked, player }) }, player));
    const openings = found.openings
      .slice(0, MOST_OPENINGS)
      .map((tally) => [barred(tally.name, tally.games / total.games), count(tally.games), scoreOf(tally)]);
    fill(
      body,
      card(
        `${names[0]} as ${capital(asked.side)}`,
        results(total),
        others.length > 0 &&
          h("p", { class: "notice warn row" }, "These names match too, and are counted:", others),
      ),
      twoColumns(
        [
          lines.length > 0 && card("Their lines", table(["Line", "Games", "Score"], lines.map(lineRow))),
          card(
            `Results by ${found.openings_title.toLowerCase()}`,
            table([found.openings_title, "Games", "Score"], openings),
          ),
        ],
        [
          mistakes.length > 0 &&
            card(
              "Where they go wrong in the book",
              recurringTable(found, "In all these games", mistakes),
              note("Moves are named as if the game began with f5."),
            ),
          progress,
          reviewed,
        ],
      ),
      h(
        "div",
        { class: "spread" },
        h("h2", {}, "Their latest games"),
        h("a", { href: link("games", { game, all: "1", ...asked }) }, `All ${count(total.games)}`),
      ),
      h(
        "ul",
        { class: "card listing" },
        found.games.map((saved) => gameRow(saved, [], link("review", { game: saved.id }))),
      ),
    );
  }

  /** @param {Line} line */
  function lineRow({ moves, shared, depth, tally }) {
    const href = link("explorer", { position: moves.join(""), ...asked });
    const text = `${shared + 1}. ${moves.slice(shared).join(" ")}`;
    const name = h("small", { class: "muted" }, tally.name);
    return [
      h("div", { class: "line", style: `--depth: ${depth}` }, h("a", { class: "mono", href }, text), name),
      count(tally.games),
      scoreOf(tally),
    ];
  }

  /** @param {Report} report */
  function drawReviewed(report) {
    const title = `Where they go wrong in ${counted(report.games.length, "recent game")}`;
    fill(reviewed, report.games.length > 0 && [recurringCard(report, title), phasesCard(report)]);
  }

  const thisYear = new Date().getFullYear();
  const years = new Set([
    ...SPANS.map((span) => String(thisYear - span)),
    asked.since || String(thisYear - 2),
  ]);
  /** @type {[string, string][]} */
  const periods = [...years].map((year) => [year, `Since ${year}`]);
  page.append(
    h(
      "div",
      { class: "columns" },
      playerField(tab, "A name in your library", (player) => ask({ player })),
      h(
        "div",
        { class: "field" },
        h("span", {}, "Their colour"),
        segmented(
          "Their colour",
          sides.map((side) => [side, capital(side)]),
          asked.side,
          (side) => ask({ side }),
        ),
      ),
      field(
        "Games",
        select([["", "All"], ...periods], asked.since, (since) => ask({ since })),
      ),
    ),
    body,
  );
  await ask({});
}

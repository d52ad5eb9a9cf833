// @ts-check
/** The report on a player's latest games: mine, unless the address names a `player`. */
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { suggestedOpponent } from "../../lib/players.js";
import { link, remember } from "../../lib/router.js";
import { field, select } from "../../lib/widgets.js";
import * as findings from "./findings.js";
import { playerField } from "./player-field.js";
import { followReviews } from "./reviewing.js";

/** @type {[string, string][]} */
const LATEST = ["20", "50", "100", "250", "1000"].map((games) => [games, `Latest ${games}`]);

/** @param {HTMLElement} page @param {import("./view.js").Tab} tab */
export async function showReport(page, tab) {
  const { game, sides, query, signal } = tab;
  const asked = {
    player: query.get("player") ?? "",
    side: query.get("side") ?? "",
    latest: query.get("latest") ?? "100",
  };
  const body = h("div", { class: "panel" });
  const reviews = followReviews(`${game}/coach/report`, signal, draw);
  const suggestion = await suggestedOpponent(game, signal);
  const nextGame = h(
    "a",
    { class: "button", href: link(`${game}/new`, { vs: suggestion.spec }) },
    `Play ${suggestion.title}`,
  );

  /** @param {Partial<typeof asked>} change */
  function ask(change) {
    const before = JSON.stringify(asked);
    if (JSON.stringify(Object.assign(asked, change)) !== before) remember(tab.address("report", asked));
    else if (Object.keys(change).length) return;
    return reviews.ask({ ...asked, side: asked.side || null });
  }

  /** @param {findings.Report} report */
  function draw(report) {
    const mine = !asked.player;
    const practice = findings.card(
      "What next",
      h("p", { class: "muted" }, `Suggested opponent: ${suggestion.title}. ${suggestion.reason}`),
      h(
        "div",
        { class: "row" },
        report.games.length > 0 &&
          h(
            "a",
            { class: "button primary", href: tab.address("drills", { deck: "mistakes" }) },
            "Drill my mistakes",
          ),
        nextGame,
      ),
    );
    if (!report.total.games) {
      const advice = mine
        ? [
            "No finished game of yours is here yet. Play one, or import some under ",
            h("a", { href: link("games") }, "Games"),
            " and give your names.",
          ]
        : `No finished game has a player with the whole words “${asked.player}”.`;
      fill(body, h("p", { class: "card empty" }, h("span", {}, advice)), mine && practice);
    } else if (report.games.length)
      fill(
        body,
        findings.summaryCard(report),
        findings.twoColumns(
          [findings.phasesCard(report), findings.timeCard(report), findings.openingsCard(report)],
          [mine && practice, findings.recurringCard(report, "Mistakes that recur")],
        ),
      );
    else fill(body, findings.summaryCard(report), findings.openingsCard(report));
  }

  /** @type {[string, string][]} */
  const colours = sides.map((side) => [side, capital(side)]);
  page.append(
    h(
      "div",
      { class: "columns" },
      playerField(tab, "Me", (player) => ask({ player })),
      field(
        "Colour",
        select([["", "Either"], ...colours], asked.side, (side) => ask({ side })),
      ),
      field(
        "Games",
        select(LATEST, asked.latest, (latest) => ask({ latest })),
      ),
    ),
    reviews.node,
    body,
  );
  await ask({});
}

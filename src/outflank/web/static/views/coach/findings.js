// @ts-check
/** The cards that show what the coach has found. */
import { h, svg } from "../../lib/dom.js";
import { capital, count, counted, percent } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { figures } from "../../lib/widgets.js";

/** @import { Child } from "../../lib/dom.js" */
/**
 * @typedef {object} Tally
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} lost
 * @property {number | null} opponents_lost
 * @property {number | null} mistakes
 */
/** @typedef {{ game: number, ply: number, number: number, move: string, best: string, loss: number }} Mistake */
/** @typedef {{ name: string, times: number, loss: number, examples: Mistake[] }} Recurring */
/** @typedef {{ game: number, date: string, opponent: string, points: number, lost: number }} Point */
/** @typedef {{ unit: string, scale: number, openings_title: string }} Words */
/**
 * @typedef {Words & { names: string[], total: Tally, phases: Tally[], openings: Tally[], periods: Tally[],
 *   games: Point[], habits: Recurring[], positions: Recurring[], pending: number[], failure: string | null }} Report
 */

const MOST_ROWS = 12;
const SMOOTHING = 10;

/** @param {string} title @param {Child[]} content */
export const card = (title, ...content) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...content);

/** @param {string} text */
export const note = (text) => h("p", { class: "small muted" }, text);

/** @param {Words} words @param {number | null} loss */
const amount = ({ scale }, loss) => (loss === null ? "–" : (scale * loss).toFixed(1));

/** @param {Words} words */
const lostTitle = ({ unit }) => `${capital(unit)} lost`;

/** @param {Tally} tally */
export const scoreOf = ({ games, wins, draws }) => percent((wins + draws / 2) / games);

/** The first column is text, and the rest are numbers. @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
  const cell = (/** @type {"th" | "td"} */ tag) => (/** @type {Child} */ content, /** @type {number} */ at) =>
    h(tag, { class: at > 0 && "number" }, content);
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings.map(cell("th")))),
    h(
      "tbody",
      {},
      rows.map((row) => h("tr", {}, row.map(cell("td")))),
    ),
  );
}

/** A name over a bar. @param {Child} name @param {number} share */
export const barred = (name, share) => [
  h("span", {}, name),
  h("span", { class: "bar", style: `width: ${100 * (share || 0)}%` }),
];

/** @param {Tally} total @param {Record<string, Child>} [more] */
export const results = (total, more) =>
  figures({
    Games: count(total.games),
    "Won–drawn–lost": `${total.wins}–${total.draws}–${total.losses}`,
    Score: scoreOf(total),
    ...more,
  });

/** @param {Report} report */
export function summaryCard(report) {
  const { total, names, unit } = report;
  return card(
    names.slice(0, 3).join(", ") + (names.length > 3 ? " and others" : "") || "Unnamed",
    results(total, {
      [lostTitle(report)]: amount(report, total.lost),
      Opponents: amount(report, total.opponents_lost),
    }),
    note(
      unit === "discs"
        ? "Losses are the mean for a game, beside the champion's best move."
        : "Losses are the mean for a game, in points of the chance of winning, by what each player could know.",
    ),
  );
}

/** @param {Report} report */
export function phasesCard(report) {
  const most = Math.max(...report.phases.map(({ lost }) => lost ?? 0));
  const rows = report.phases.map(({ name, lost, opponents_lost, mistakes }) => [
    barred(name, (lost ?? 0) / most),
    amount(report, lost),
    amount(report, opponents_lost),
    mistakes?.toFixed(1),
  ]);
  return card("By phase", table(["Phase", lostTitle(report), "Opponents", "Mistakes"], rows));
}

/** @param {Report} report @param {string} heading @param {Tally[]} tallies */
function lossTable(report, heading, tallies) {
  const most = Math.max(...tallies.map(({ lost }) => lost ?? 0));
  const rows = tallies.map((tally) => [
    barred(tally.name, (tally.lost ?? 0) / most),
    count(tally.games),
    scoreOf(tally),
    amount(report, tally.lost),
  ]);
  return table([heading, "Games", "Score", lostTitle(report)], rows);
}

/** @param {Report} report */
export const openingsCard = (report) =>
  card(
    `By ${report.openings_title.toLowerCase()}`,
    lossTable(report, report.openings_title, report.openings.slice(0, MOST_ROWS)),
  );

/** A bar for each game, under the running mean. @param {Report} report */
export function timeCard(report) {
  const { games } = report;
  const top = Math.max(...games.map(({ lost }) => lost)) || 1;
  const height = (/** @type {number} */ lost) => (100 * lost) / top;
  const bars = games.map(({ game, date, opponent, points, lost }, x) => {
    const result = ["lost", "drawn", "won"][2 * points];
    const said = `${[date, opponent && `v ${opponent}`, result].filter(Boolean).join(", ")}: ${amount(report, lost)} ${report.unit} lost`;
    const tall = Math.max(1, height(lost));
    return svg(
      "a",
      { href: link("review", { game }), tabindex: -1, class: result },
      svg("title", {}, said),
      svg("rect", { x: x + 0.1, y: 100 - tall, width: 0.8, height: tall }),
    );
  });
  const means = games.map((_, x) => {
    const window = games.slice(Math.max(0, x + 1 - SMOOTHING), x + 1);
    return `${x + 0.5},${100 - height(window.reduce((sum, { lost }) => sum + lost, 0) / window.length)}`;
  });
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { class: `key ${kind}` }, text);
  return card(
    "Over time",
    note(`Lost in each game, from 0 to ${amount(report, top)} ${report.unit}. A bar opens its review.`),
    svg(
      "svg",
      {
        class: "history",
        viewBox: `0 0 ${games.length} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `The ${report.unit} lost in each of ${counted(games.length, "game")}`,
      },
      bars,
      svg("polyline", { points: means.join(" ") }),
    ),
    h(
      "div",
      { class: "spread small muted" },
      h("span", {}, games[0].date),
      h("span", {}, games.at(-1)?.date),
    ),
    h("div", { class: "row small muted" }, [
      key("won", "Won"),
      key("drawn", "Drawn"),
      key("lost", "Lost"),
      key("mean", `Mean of ${SMOOTHING}`),
    ]),
    report.periods.length > 1 && lossTable(report, "Period", report.periods.slice(-MOST_ROWS)),
  );
}

/** @param {Words} words @param {string} heading @param {Recurring[]} found @param {boolean} [moves] Whether they differ. */
export function recurringTable(words, heading, found, moves = false) {
  const example = (/** @type {Mistake} */ { game, ply, number, move }) =>
    h("a", { href: link("review", { game, at: ply }) }, moves ? `${number}. ${move}` : `Game ${game}`);
  const rows = found.map(({ name, times, loss, examples }) => [
    [h("span", {}, name), h("span", { class: "row small" }, examples.map(example))],
    count(times),
    amount(words, loss),
  ]);
  return found.length > 0 && table([heading, "Times", "Mean loss"], rows);
}

/** @param {Report} report @param {string} title */
export const recurringCard = (report, title) =>
  card(
    title,
    recurringTable(report, "The same position", report.positions),
    recurringTable(report, "The same kind", report.habits, true),
    report.positions.length + report.habits.length === 0 && note("No mistake has come up twice."),
  );

/** Cards in two columns, where there is room. @param {Child[]} left @param {Child[]} right */
export const twoColumns = (left, right) =>
  h(
    "div",
    { class: "columns cards" },
    h("div", { class: "panel" }, ...left),
    h("div", { class: "panel" }, ...right),
  );

// @ts-check
/** The coach's tabs: `#/coach/report`, `#/coach/drills` and `#/coach/prepare`, with `stratego/` after `coach/`. */
import { fill, h } from "../../lib/dom.js";
import { link } from "../../lib/router.js";
import { showDecks } from "./decks.js";
import { showDrills } from "./drills.js";
import { showPreparation } from "./preparation.js";
import { showReport } from "./report.js";

/**
 * @typedef {object} Tab
 * @property {string} game
 * @property {string[]} sides
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 * @property {(tab: string, query?: import("../../lib/router.js").Query) => string} address
 */

/** @type {Record<string, [string, (page: HTMLElement, tab: Tab) => Promise<unknown>]>} */
const TABS = {
  report: ["Report", showReport],
  drills: ["Drills", showDecks],
  prepare: ["Prepare", showPreparation],
};

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { game = "othello", path: [name = "report"], query, signal }) {
  if (!Object.hasOwn(TABS, name)) throw new Error("there is no such page");
  const othello = game === "othello";
  /** @type {Tab} */
  const tab = {
    game,
    sides: othello ? ["black", "white"] : ["red", "blue"],
    query,
    signal,
    address: (to, values) => link(`coach/${othello ? "" : `${game}/`}${to}`, values),
  };
  if (name === "drills" && query.has("deck")) return showDrills(root, tab);

  const tabs = Object.entries(TABS).map(([to, [title]]) =>
    h("a", { href: tab.address(to), "aria-current": to === name && "page" }, title),
  );
  const page = h(
    "div",
    { class: "page" },
    h("header", { class: "spread" }, h("h1", {}, "Coach"), h("nav", { "aria-label": "Coach" }, tabs)),
  );
  fill(root, page);
  await TABS[name][1](page, tab);
}

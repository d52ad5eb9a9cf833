// @ts-check
/**
 * Shows the view that the address names: `#/NAME/more/path?query` loads `views/NAME/view.js`.
 *
 * A view is a folder with `view.js`, whose default export takes `(root, route)`; `view.json`, with
 * its `title` and, for a place in the navigation, an `order`; and `view.css` if it needs one.
 *
 * `games` in `view.json` lists the games under which the navigation shows it. A view of both is at
 * `#/NAME` for Othello and `#/NAME/stratego` for Stratego. `under` names the entry that stands for
 * a view which has none.
 */
import { reach } from "./api.js";
import { fill, h } from "./dom.js";
import { drawNavigation, GAMES, gamesOf } from "./navigation.js";
import { cancelled, explain, offerUndo, withdrawUndo } from "./notify.js";

/**
 * @typedef {object} Route
 * @property {string} game The one that the address names, for a view of both.
 * @property {string[]} path What follows the view's name, and the game's.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the user leaves the view.
 */
/** @typedef {{ name: string, title: string, order?: number, games?: string[], under?: string, styled: boolean }} Entry */
/** @typedef {Record<string, string | number | null | undefined>} Query */

/** The address of a view. @param {string} path @param {Query} [query] Empty values are left out. */
export function link(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const text = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  return `#/${path}${text && "?"}${text}`;
}

/** Show another view in place of this one, leaving no step in the history. @param {string} address */
export const redirect = (address) => location.replace(address);

/** Browsers refuse, or ignore, a page that rewrites its address as fast as a slider moves. */
const REWRITES = { most: 14, withinMs: 1500 };
/** When the latest ones were made. @type {number[]} */
let rewrites = [];
let postponed = 0;
/** The address of the view on show. Any other is that of a view which is about to open. */
let current = "";

/** Change the address without reloading the view. @param {string} address */
export function remember(address) {
  const [now, from] = [performance.now(), location.hash];
  clearTimeout(postponed);
  if (address === from || from !== current) return;
  rewrites = rewrites.filter((time) => now - time < REWRITES.withinMs);
  if (rewrites.length < REWRITES.most) {
    rewrites.push(now);
    history.replaceState(null, "", address);
    current = location.hash;
    if (parse(address).name !== parse(from).name) showGame();
  } else {
    postponed = setTimeout(
      () => location.hash === from && remember(address),
      rewrites[0] + REWRITES.withinMs - now,
    );
  }
}

/**
 * Call just before a view drops work. Undo, or the browser's Back, reopens it.
 * @param {string} text Says what is dropped. @param {string} address Holds the work.
 */
export function checkpoint(text, address) {
  history.replaceState(null, "", address);
  history.pushState(null, "", address);
  current = location.hash;
  offerUndo(text, () => {
    location.hash = address;
  });
}

/** @type {Entry[]} */
let views = [];

/** @param {string} address */
function parse(address) {
  const [, place, query] = /** @type {string[]} */ (address.match(/^#?\/?([^?]*)(.*)/));
  const [name = "home", ...path] = place.split("/").filter(Boolean);
  const view = views.find((entry) => entry.name === name);
  const games = view ? gamesOf(view) : [];
  const game = games.includes(path[0]) ? path.shift() : games[0];
  return { name, view, game, path, query: new URLSearchParams(query) };
}

/** Show in the navigation which view is open, and for which game. @param {string} [game] By default, the last one. */
export function showGame(game) {
  const { name, view } = parse(location.hash);
  drawNavigation(views, view, game);
  document.title = view && name !== "home" ? `${view.title} · Outflank` : "Outflank";
}

/** @param {HTMLElement} main */
export async function startRouter(main) {
  views = await (await fetch("views.json")).json();
  /** @type {Set<Entry>} */
  const loaded = new Set();
  let visit = new AbortController();

  async function show() {
    current = location.hash;
    visit.abort();
    withdrawUndo();
    visit = new AbortController();
    const { signal } = visit;
    const { name, view, game, path, query } = parse(location.hash);
    const root = h("div", { "data-view": name });
    showGame(game);
    try {
      if (!view) throw new Error("there is no such page");
      // A browser never asks again for a module that it failed to fetch.
      if (!loaded.has(view)) await reach(`views/${name}/view.json`, { method: "HEAD", signal });
      const style = view.styled && loadStyle(`views/${name}/view.css`);
      const [module] = await Promise.all([import(`../views/${name}/view.js`), style]);
      loaded.add(view);
      signal.throwIfAborted();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      fill(main, root).focus({ preventScroll: true });
      scrollTo(0, 0);
      await module.default(root, { game: game ?? GAMES[0], path, query, signal });
    } catch (error) {
      if (!cancelled(error) && !signal.aborted) fill(main, failure(error, show));
    }
  }

  addEventListener("hashchange", show);
  void show();
}

/** Add a style sheet to the page, unless it is there. @param {string} href */
export function loadStyle(href) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/** @param {unknown} error @param {() => void} retry */
const failure = (error, retry) =>
  h(
    "div",
    { class: "page" },
    h("h1", {}, "This page cannot be shown"),
    h("p", { class: "notice bad", role: "alert" }, explain(error)),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: link("") }, "Back to the start"),
      h("button", { onclick: retry }, "Try again"),
    ),
  );

// @ts-check
/**
 * Shows the view that the address names: `#/NAME/more/path?query` loads `views/NAME/view.js`.
 *
 * A view is a folder with `view.js`, whose default export takes `(root, route)`; `view.json`, with
 * its `title` and, for a place in the navigation, an `order`; and `view.css` if it needs one.
 */
import { reach } from "./api.js";
import { fill, h } from "./dom.js";
import { cancelled, explain, offerUndo, withdrawUndo } from "./notify.js";

/**
 * @typedef {object} Route
 * @property {string[]} path What follows the view's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the user leaves the view.
 */
/** @typedef {{ name: string, title: string, order?: number, styled: boolean }} Entry */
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

/** Change the address without reloading the view. @param {string} address */
export function remember(address) {
  const [now, from] = [performance.now(), location.hash];
  clearTimeout(postponed);
  if (address === from) return;
  rewrites = rewrites.filter((time) => now - time < REWRITES.withinMs);
  if (rewrites.length < REWRITES.most) {
    rewrites.push(now);
    history.replaceState(null, "", address);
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
  offerUndo(text, () => {
    location.hash = address;
  });
}

/** @param {HTMLElement} main @param {HTMLElement} nav */
export async function startRouter(main, nav) {
  /** @type {Entry[]} */
  const views = await (await fetch("views.json")).json();
  const listed = views.filter(({ order }) => order !== undefined);
  /** @type {Set<Entry>} */
  const loaded = new Set();
  let visit = new AbortController();

  async function show() {
    visit.abort();
    withdrawUndo();
    visit = new AbortController();
    const { signal } = visit;
    const [, address, query] = /** @type {string[]} */ (location.hash.match(/^#?\/?([^?]*)(.*)/));
    const [name = "home", ...path] = address.split("/").filter(Boolean);
    const view = views.find((entry) => entry.name === name);
    const root = h("div", { "data-view": name });
    fill(
      nav,
      listed.map((entry) => navLink(entry, entry === view)),
    );
    nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    document.title = view && name !== "home" ? `${view.title} · Outflank` : "Outflank";
    try {
      if (!view) throw new Error("there is no such page");
      // A browser never asks again for a module that it failed to fetch.
      if (!loaded.has(view)) await reach(`views/${name}/view.json`, { method: "HEAD", signal });
      const [module] = await Promise.all([import(`../views/${name}/view.js`), loadStyle(view)]);
      loaded.add(view);
      signal.throwIfAborted();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      fill(main, root).focus({ preventScroll: true });
      scrollTo(0, 0);
      await module.default(root, { path, query: new URLSearchParams(query), signal });
    } catch (error) {
      if (!cancelled(error) && !signal.aborted) fill(main, failure(error, show));
    }
  }

  addEventListener("hashchange", show);
  void show();
}

/** @param {Entry} view @param {boolean} current */
const navLink = ({ name, title }, current) =>
  h("a", { href: link(name), "aria-current": current && "page" }, title);

/** @param {Entry} view */
function loadStyle({ name, styled }) {
  const href = `views/${name}/view.css`;
  if (!styled || document.querySelector(`link[href="${href}"]`)) return;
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

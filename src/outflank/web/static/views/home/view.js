// @ts-check
/** The first thing anyone sees. It needs no engine, so it shows at once even on a first run. */
import { get } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops } from "../../lib/game/import.js";
import { gameRow } from "../../lib/game/listing.js";
import { icon } from "../../lib/icons.js";
import { link } from "../../lib/router.js";
import { othelloScene, strategoScene } from "./scenes.js";

/** @type {[string, import("../../lib/icons.js").IconName, string, string][]} */
const STUDY = [
  ["analysis", "search", "Analyse", "A score on every move of any position, refined as you watch."],
  ["review", "chart", "Review", "Find where a game turned, then try again from there."],
  ["puzzles", "bulb", "Solve", "Endgames with one winning move, some from your own games."],
  ["learn", "book", "Learn", "Step through minimax, alpha-beta, tree search and belief."],
];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default function (root, { signal }) {
  const recent = h("section", { class: "stack", hidden: true });
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h(
        "header",
        { class: "welcome" },
        h("h1", {}, "Two classic games, and opponents that show their thinking"),
        h("p", { class: "muted" }, "Everything runs on this computer, and every move is saved as you play."),
      ),
      h(
        "div",
        { class: "columns choices" },
        choice(
          "Othello",
          othelloScene(),
          "Everything is on the board. Take on a textbook algorithm, or an engine that plays the ending perfectly.",
        ),
        choice(
          "Stratego",
          strategoScene(),
          "Nothing is what it seems. The bot has to work out your army, and you can see what it suspects.",
        ),
      ),
      recent,
      h(
        "div",
        { class: "columns study" },
        STUDY.map(([view, picture, title, text]) =>
          h(
            "a",
            { class: "card", href: link(view) },
            h("h2", { class: "row" }, icon(picture), title),
            h("p", { class: "muted small" }, text),
          ),
        ),
      ),
    ),
  );
  acceptDrops(signal);
  void listRecent(recent, signal); // trouble with the store must not take this page away
}

/** @param {HTMLElement} recent @param {AbortSignal} signal */
async function listRecent(recent, signal) {
  /** @type {{ games: import("../../lib/game/listing.js").Listing[] }} */
  const { games } = await get("games?mine=true&limit=3", signal);
  recent.hidden = games.length === 0;
  fill(
    recent,
    h(
      "div",
      { class: "spread" },
      h("h2", {}, "Recent games"),
      h("a", { class: "small", href: link("games") }, "All games"),
    ),
    h(
      "ul",
      { class: "card listing" },
      games.map((saved) => gameRow(saved)),
    ),
  );
}

/** @param {string} title @param {SVGElement} scene @param {string} text */
const choice = (title, scene, text) =>
  h(
    "a",
    { class: "card choice", href: link(title.toLowerCase()), "aria-label": `Play ${title}` },
    h("div", { class: "scene", "aria-hidden": "true" }, scene),
    h(
      "div",
      { class: "caption" },
      h(
        "div",
        { class: "spread" },
        h("h2", {}, title),
        h("span", { class: "button primary" }, "Play", icon("forward")),
      ),
      h("p", { class: "muted" }, text),
    ),
  );

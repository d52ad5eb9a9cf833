// @ts-check
/** The first thing anyone sees. It needs no engine, so it shows at once even on a first run. */
import { get } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { acceptDrops } from "../../lib/game/import.js";
import { gameRow } from "../../lib/game/listing.js";
import { icon } from "../../lib/icons.js";
import { link } from "../../lib/router.js";
import { othelloScene, strategoScene } from "./scenes.js";

/** An address, an icon, a title and a line about it. @typedef {[string, import("../../lib/icons.js").IconName, string, string]} Offer */

/** @type {Offer[]} */
const OTHELLO = [
  ["friend", "link", "Play a friend", "On their own device, with clocks if you like."],
  ["analysis", "search", "Study", "A score on every move, with your variations and comments."],
  ["review", "chart", "Review", "Find where a game turned, then try again from there."],
  ["explorer", "book", "Openings", "Their names, the book's scores, and what people play."],
  ["puzzles", "bulb", "Puzzles", "Endgames with one winning move, yours among them."],
  ["coach", "flag", "Coach", "A report on your games, and drills from your mistakes."],
  ["learn", "compare", "Algorithms", "Step through minimax, alpha-beta and tree search."],
];
/** @type {Offer[]} */
const STRATEGO = [
  ["lesson", "book", "First lesson", "New to it? Learn by playing, in five minutes."],
  ["friend/stratego", "link", "Play a friend", "Each of you sees only your own army."],
  ["analysis/stratego", "search", "Study", "Any position from either side's view, with Master's read."],
  ["review/stratego", "chart", "Review", "Your worst moves, with luck shown apart from skill."],
  ["puzzles/stratego", "bulb", "Puzzles", "Endings in which one move wins by force."],
  ["coach/stratego", "flag", "Coach", "A report on your games, and drills from your mistakes."],
  ["learn/belief", "compare", "Algorithms", "Watch a bot guess an army, and search it."],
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
          OTHELLO,
        ),
        choice(
          "Stratego",
          strategoScene(),
          "Nothing is what it seems. The bot has to work out your army, and you can see what it suspects.",
          STRATEGO,
        ),
      ),
      recent,
    ),
  );
  acceptDrops(signal);
  void listRecent(recent, signal); // trouble with the store must not take this page away
}

/** @param {HTMLElement} recent @param {AbortSignal} signal */
async function listRecent(recent, signal) {
  /** @type {{ games: import("../../lib/game/listing.js").Listing[] }} */
  const { games } = await get("games?mine=true&studies=also&limit=3", signal);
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

/** @param {string} title @param {SVGElement} scene @param {string} text @param {Offer[]} offers */
const choice = (title, scene, text, offers) =>
  h(
    "section",
    { class: "card choice", "aria-label": title },
    h(
      "a",
      { class: "play", href: link(title.toLowerCase()), "aria-label": `Play ${title}` },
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
    ),
    h("div", { class: "offers" }, offers.map(offer)),
  );

/** @param {Offer} offered */
const offer = ([address, picture, title, text]) =>
  h(
    "a",
    { href: link(address) },
    icon(picture),
    h("strong", {}, title),
    h("span", { class: "muted small" }, text),
  );

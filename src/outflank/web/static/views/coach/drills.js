// @ts-check
/** Practising one deck: `?deck=NAME`, with the `key` of the drill on show. */
import { fill, h } from "../../lib/dom.js";
import { remember } from "../../lib/router.js";
import { createTrainer } from "../puzzles/trainer.js";
import { countFigures } from "./decks.js";
import { followReviews } from "./reviewing.js";

/** @type {Record<string, string>} */
const TITLES = { mistakes: "My mistakes", repertoire: "My repertoire" };

/** @param {HTMLElement} root @param {import("./view.js").Tab} tab */
export async function showDrills(root, { game, query, signal, address }) {
  const [deck, key] = [query.get("deck") ?? "", query.get("key")];
  if (!Object.hasOwn(TITLES, deck)) throw new Error("there is no such deck");
  const counts = h("div");
  let idle = false;

  const reviews = followReviews(
    `${game}/drills`,
    signal,
    (/** @type {import("./decks.js").Standing} */ { decks }) => {
      fill(counts, countFigures(decks[deck]));
      if (idle && decks[deck].new + decks[deck].due > 0) {
        idle = false;
        void trainer.load();
      }
    },
  );
  const trainer = createTrainer({
    game,
    noun: "Drill",
    memory: `${game}.drills.${deck}`,
    signal,
    source: (last) => ({ path: "next", body: { deck, after: last.key }, waiting: "Finding a drill…" }),
    empty: () => ["Nothing is due", "What you have got right comes back just before you would forget it."],
    onSet(which) {
      idle = !which.key;
      remember(address("drills", { deck, ...which }));
    },
    onAnswer: () => reviews.ask({}),
  });

  const heading = h(
    "div",
    { class: "spread" },
    h("h2", {}, TITLES[deck]),
    h("a", { class: "small", href: address("drills") }, "All drills"),
  );
  const standing = h("section", { class: "card", "aria-label": TITLES[deck] }, heading, counts);
  const panel = h("div", { class: "panel" }, trainer.card, standing, deck === "mistakes" && reviews.node);
  fill(root, h("div", { class: "stage" }, trainer.board, panel));
  await trainer.start(key ? { deck, key } : null);
  await reviews.ask({});
}

// @ts-check
/** Stratego's first lesson. `#/lesson/3` is its third position, and the step after the last starts a game. */
import { get, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { PERSON } from "../../lib/players.js";
import { link } from "../../lib/router.js";
import { button, once } from "../../lib/widgets.js";
import { mountStep, rankLadder } from "./step.js";

const FIRST_GAME = { army: "barrage", vs: "easy" };
const TIPS = [
  "Each side has eight pieces: these, with two Scouts. Blue's are face down.",
  "Bombs and the Flag never move. A piece that has moved wears a white arrowhead.",
  "Scout before you attack, and keep a guard near your own Flag.",
  "Pick an enemy piece to note what you think it is. Hint suggests a move.",
];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path, signal }) {
  /** @type {{ title: string, task: string }[]} */
  const steps = await get("stratego/lesson", signal);
  const titles = [...steps.map(({ title }) => title), "Your first game"];
  const number = Math.min(Math.max(Number.parseInt(path[0], 10) || 1, 1), titles.length);
  const contents = h(
    "nav",
    { class: "steps", "aria-label": "Steps of the lesson" },
    titles.map((title, index) =>
      h(
        "a",
        {
          href: link(`lesson/${index + 1}`),
          title,
          "aria-label": `${index + 1}. ${title}`,
          "aria-current": index + 1 === number && "step",
        },
        index + 1,
      ),
    ),
  );
  if (number <= steps.length) return mountStep(root, { number, ...steps[number - 1] }, contents, signal);
  fill(root, h("div", { class: "page" }, firstGame(titles[number - 1], contents)));
}

/** @param {string} title @param {HTMLElement} contents */
function firstGame(title, contents) {
  async function start() {
    const seats = [PERSON, { player: FIRST_GAME.vs }];
    const { id } = await post("stratego/games", { army: FIRST_GAME.army, seats });
    location.hash = link(`stratego/${id}`);
  }
  return h(
    "section",
    { class: "card prose" },
    h("h1", {}, title),
    h("p", {}, "You know enough to play. Barrage is the short game, and Easy is a gentle opponent."),
    rankLadder([..."M932SBF"]),
    h(
      "ul",
      {},
      TIPS.map((tip) => h("li", {}, tip)),
    ),
    h(
      "div",
      { class: "row fill" },
      button("play", "Play Barrage against Easy", once(start), { class: "primary large" }),
      h("a", { class: "button large", href: link("stratego/new", FIRST_GAME) }, "Arrange my army first"),
    ),
    contents,
  );
}

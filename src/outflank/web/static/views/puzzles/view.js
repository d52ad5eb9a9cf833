// @ts-check
/** Endings with one winning move. `?position=TEXT` reopens one, and `?deck=…&key=…` a missed win. */
import { fill, h } from "../../lib/dom.js";
import { complain } from "../../lib/notify.js";
import { link, remember } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { field, segmented, select } from "../../lib/widgets.js";
import { carryOver, scoreCard } from "./score.js";
import { createTrainer } from "./trainer.js";

const DECK = "missed-wins";
const EMPTIES = [6, 8, 10, 12, 14, 16];
/** @type {[string | null, string][]} */
const THEMES = [
  [null, "Any"],
  ["two-square", "Two-square traps"],
  ["flag", "Races for the Flag"],
  ["scout", "Scout tactics"],
  ["spy", "Spy tactics"],
  ["trap", "Trapping the last piece"],
  ["hidden", "Hidden ranks"],
];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { game = "othello", query, signal }) {
  const othello = game === "othello";
  const [address, prefix] = othello ? ["puzzles", "puzzles"] : ["puzzles/stratego", "stratego.puzzles"];
  /** @type {{ source: string, empties?: number, theme?: string | null }} */
  const wanted = setting(`${prefix}.wanted`, othello ? { source: "new", empties: 8 } : { source: "new" });
  await carryOver().catch(complain);
  const score = await scoreCard(game, signal);

  const trainer = createTrainer({
    game,
    noun: "Puzzle",
    memory: `${prefix}.place`,
    signal,
    source: ({ key }) =>
      wanted.source === "new"
        ? {
            path: "new",
            body: { empties: wanted.empties, theme: wanted.theme },
            waiting: "Finding a puzzle…",
          }
        : { path: "next", body: { deck: DECK, after: key }, waiting: "Going through your games…" },
    empty: () => [
      "No mistakes left",
      `When you miss the one winning move ${othello ? "in the last 20 squares" : "near the end"} of a game, it becomes a puzzle once the game is over. Those that you solve come back, ever more seldom.`,
    ],
    onSet: (which) => remember(link(address, which)),
    onAnswer: (answer) => score.draw(answer.score),
  });

  const kind = othello
    ? field(
        "Empty squares",
        segmented(
          "Empty squares",
          EMPTIES.map((n) => [n, n]),
          wanted.empties,
          (empties) => want({ empties }),
        ),
      )
    : field(
        "Theme",
        select(THEMES, wanted.theme ?? null, (theme) => want({ theme })),
      );
  kind.hidden = wanted.source !== "new";

  /** @param {Partial<typeof wanted>} change */
  function want(change) {
    saveSetting(`${prefix}.wanted`, Object.assign(wanted, change));
    kind.hidden = wanted.source !== "new";
    return trainer.load();
  }

  const sources = segmented(
    "Source",
    [
      ["new", "New positions"],
      ["mistakes", "My own mistakes"],
    ],
    wanted.source,
    (source) => want({ source }),
  );
  const choice = h("section", { class: "card", "aria-label": "Choice of puzzles" }, sources, kind);
  fill(
    root,
    h(
      "div",
      { class: "stage" },
      trainer.board,
      h("div", { class: "panel" }, trainer.card, choice, score.node),
    ),
  );

  const [position, key] = [query.get("position"), query.get("key")];
  await trainer.start(position ? { position } : key ? { deck: DECK, key } : null);
}

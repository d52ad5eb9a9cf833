// @ts-check
/** What was played from a position in the library's games. `#/explorer?position=f5d6&since=2000` opens one. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, count, counted, percent, signed } from "../../lib/format.js";
import { openBatches } from "../../lib/game/batches.js";
import { filterFields } from "../../lib/game/filters.js";
import { acceptDrops, gameOrList, openImport } from "../../lib/game/import.js";
import { onLibraryChange } from "../../lib/game/library.js";
import { namesOf } from "../../lib/game/listing.js";
import { link } from "../../lib/router.js";
import { button, toggle } from "../../lib/widgets.js";

/** @import { Listing } from "../../lib/game/listing.js" */
/** @typedef {{ moves: string[], games: number, wins: number, draws: number, losses: number, score: number | null, margin: number | null }} Tally */
/**
 * @typedef {object} Findings
 * @property {import("../../lib/othello-board.js").Position} board
 * @property {string[]} line
 * @property {string} transcript
 * @property {Tally} total
 * @property {Tally[]} moves
 * @property {Listing[]} examples
 */

/** @type {import("../board.js").PanelKind} */
export default { name: "explorer", title: "Explorer", style: "study/othello/explorer.css", create };

/** @param {import("../board.js").Study} study @returns {import("../board.js").Panel} */
function create(study) {
  const newest = latest(study.signal);
  /** What is known of the position on the board. @type {Findings | null} */
  let found = null;
  let [bots, chosen] = [study.query.has("bots"), false];
  const heading = h("h3", { tabindex: -1 });
  const [tallies, examples] = [h("div"), h("section", { class: "stack", "aria-label": "Games" })];
  const here = () => location.hash;
  const changed = () => chosen && study.reopen();
  const filters = filterFields(
    study.query,
    study.sides,
    changed,
    toggle("Games with bots", bots, (on) => {
      bots = on;
      changed();
    }),
  );

  /** @param {string} move */
  const play = (move) => found && study.play(...(study.position.must_pass ? ["pass"] : []), move);

  async function open() {
    [found, chosen] = [null, true];
    const asked = { position: study.text(), bots, ...filters.values() };
    /** @type {Findings} */
    const answer = await post("othello/explorer", asked, newest());
    const { total, moves, board, line } = answer;
    const focused = document.activeElement;
    const narrowed = line.length > 0 || Object.keys(filters.values()).length > 0;
    heading.textContent = `${counted(total.games, "game")} came here`;
    fill(
      tallies,
      moves.length
        ? table(moves, board.turn, play)
        : h(
            "p",
            { class: "empty" },
            narrowed ? "No game went on from here." : "Import games to explore them.",
          ),
    );
    fill(examples, answer.examples.length > 0 && h("ul", {}, answer.examples.map(example)));
    // A control that has gone would leave the keyboard nowhere.
    if (focused && !focused.isConnected)
      (tallies.querySelector("button") ?? heading).focus({ preventScroll: true });
    found = answer;
    study.redraw();
  }

  function close() {
    chosen = false;
    newest();
  }

  function onBoard() {
    const { moves = [], total } = (!study.position.must_pass && found) || {};
    const shares = moves.flatMap(({ moves, games }) =>
      moves.map((move) => [move, percent(games / (total?.games ?? 1))]),
    );
    return { labels: Object.fromEntries(shares) };
  }

  acceptDrops(study.signal, (files) => (chosen ? here() : gameOrList(files)));
  onLibraryChange(changed, study.signal);
  const node = h(
    "div",
    { class: "stack" },
    heading,
    tallies,
    filters.node,
    h(
      "div",
      { class: "row fill" },
      button("upload", "Import", () => openImport(undefined, here)),
      h("button", { onclick: openBatches }, "Past imports"),
    ),
    examples,
  );
  return { node, open, close, onBoard, query: () => ({ ...filters.values(), bots: bots ? 1 : null }) };
}

/** @param {Tally[]} tallies @param {string} turn @param {(move: string) => unknown} play */
const table = (tallies, turn, play) =>
  h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", {}, "Move"),
        h("th", { class: "number" }, "Games"),
        h("th", {}, `${capital(turn)} wins, draws, loses`),
        h("th", { class: "number", title: `${capital(turn)}'s mean margin` }, "Discs"),
      ),
    ),
    h(
      "tbody",
      {},
      tallies.map((tally) =>
        h(
          "tr",
          {},
          h(
            "td",
            {},
            h(
              "button",
              { class: "quiet mono", title: tally.moves.join(" = "), onclick: () => play(tally.moves[0]) },
              tally.moves[0],
            ),
          ),
          h("td", { class: "number" }, count(tally.games)),
          h("td", { class: "wide" }, results(tally, turn)),
          h("td", { class: "number" }, tally.margin === null ? "" : signed(tally.margin)),
        ),
      ),
    ),
  );

/** A bar in the colours of the winners. @param {Tally} tally @param {string} turn */
function results({ wins, draws, losses }, turn) {
  const decided = wins + draws + losses;
  if (!decided) return h("span", { class: "muted small" }, "No result");
  /** @param {string} kind @param {number} games */
  const part = (kind, games) =>
    games > 0 &&
    h(
      "span",
      { class: kind, style: `flex: ${games / decided}` },
      games / decided > 0.2 && percent(games / decided),
    );
  const label = `${count(wins)} won, ${count(draws)} drawn, ${count(losses)} lost`;
  return h(
    "div",
    { class: "results", role: "img", "aria-label": label, title: label },
    part(turn, wins),
    part("drawn", draws),
    part(turn === "black" ? "white" : "black", losses),
  );
}

/** @param {Listing} game */
function example(game) {
  const { id, event, date, result } = game;
  const [black, white] = namesOf(game);
  return h(
    "li",
    {},
    h(
      "a",
      { class: "spread", href: link("review", { game: id }) },
      h(
        "span",
        { class: "what" },
        h("span", {}, black, h("span", { class: "muted" }, " v "), white),
        h("small", { class: "muted" }, [event, date].filter(Boolean).join(", ")),
      ),
      result && h("span", { class: "badge" }, result.text),
    ),
  );
}

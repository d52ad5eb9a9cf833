// @ts-check
/**
 * What was played from a position, in the library's games or in tournaments.
 * `#/explorer?position=f5d6&since=2000` opens one.
 */
import { latest, post, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, count, counted, percent, signed } from "../../lib/format.js";
import { openBatches } from "../../lib/game/batches.js";
import { filterFields } from "../../lib/game/filters.js";
import { acceptDrops, gameOrList, openImport } from "../../lib/game/import.js";
import { onLibraryChange } from "../../lib/game/library.js";
import { namesOf } from "../../lib/game/listing.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { attempt, button, segmented, toggle } from "../../lib/widgets.js";
import { moveButton, refill } from "./move-table.js";

/** @import { Listing } from "../../lib/game/listing.js" */
/** @typedef {{ moves: string[], games: number, wins: number, draws: number, losses: number, score: number | null, margin: number | null, book?: number | null }} Tally */
/**
 * @typedef {object} Findings
 * @property {import("../../lib/othello-board.js").Position} board
 * @property {string[]} line
 * @property {string} source
 * @property {Tally} total
 * @property {Tally[]} moves
 * @property {Listing[]} examples
 */

/** @type {[string, string][]} */
const SOURCES = [
  ["tournaments", "Tournaments"],
  ["library", "My library"],
];

/** @type {import("../board.js").PanelKind} */
export default { name: "explorer", title: "Explorer", style: "study/othello/explorer.css", create };

/** @param {import("../board.js").Study} study @returns {import("../board.js").Panel} */
function create(study) {
  const newest = latest(study.signal);
  /** What is known of the position on the board. @type {Findings | null} */
  let found = null;
  let [bots, chosen] = [study.query.has("bots"), false];
  const [sources, heading, tallies] = [h("div"), h("h3"), h("div", { tabindex: -1 })];
  const examples = h("section", { class: "stack", "aria-label": "Games" });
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

  const filtered = bots || Object.keys(filters.values()).length > 0;
  /** Until one is chosen, the server picks. @type {string | null} */
  let source = study.query.get("source") ?? (filtered ? "library" : setting("explorer.source", null));

  /** @param {string} move */
  const play = (move) => found && study.play(...(study.position.must_pass ? ["pass"] : []), move);

  /** @param {string} wanted */
  function choose(wanted) {
    source = wanted;
    saveSetting("explorer.source", source);
    changed();
  }

  async function load() {
    [found, chosen] = [null, true];
    const [position, signal] = [study.text(), newest()];
    /** @type {Findings} */
    const answer = await post("othello/explorer", { position, source, bots, ...filters.values() }, signal);
    found = answer;
    show(answer);
    if (answer.moves.every(({ book }) => book !== null)) return;
    /** @type {Record<string, number>} */
    const scores = await search("othello/explorer/scores", { position }, { signal });
    const cells = tallies.querySelectorAll("td.engine");
    answer.moves.forEach(({ moves: [move] }, row) => {
      cells[row].textContent = signed(scores[move]);
    });
  }

  /** @param {Findings} answer */
  function show(answer) {
    const { total, moves, board, line } = answer;
    const own = answer.source === "library";
    const narrowed = line.length > 0 || Object.keys(filters.values()).length > 0;
    const nothing = narrowed ? "No game went on from here." : "Import games to explore them.";
    if (sources.dataset.source !== answer.source && !sources.contains(document.activeElement))
      fill(sources, segmented("Games from", SOURCES, answer.source, choose));
    sources.dataset.source = answer.source;
    heading.textContent = own || total.games ? `${counted(total.games, "game")} came here` : "";
    refill(
      tallies,
      moves.length
        ? table(moves, board.turn, play)
        : h(
            "p",
            { class: "empty" },
            own ? nothing : "The totals cover the first 30 moves, wherever three games met.",
          ),
    );
    fill(examples, answer.examples.length > 0 && h("ul", {}, answer.examples.map(example)));
    [filters.node.hidden, credit.hidden] = [!own, own];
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
  onLibraryChange(() => {
    if (chosen) source = "library"; // whoever imports here has come to explore those games
    changed();
  }, study.signal);
  const credit = h(
    "p",
    { class: "muted small", hidden: true },
    "Totals from the WTHOR archive of the Fédération Française d'Othello.",
  );
  const node = h(
    "div",
    { class: "stack" },
    sources,
    heading,
    tallies,
    credit,
    filters.node,
    h(
      "div",
      { class: "row fill" },
      button("upload", "Import", () => openImport(undefined, here)),
      h("button", { onclick: openBatches }, "Past imports"),
    ),
    examples,
  );
  const query = (/** @type {boolean} */ open) => ({
    ...filters.values(),
    bots: bots ? 1 : null,
    source: open ? source : null,
  });
  return { node, open: () => attempt(tallies, load), close, onBoard, query };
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
        h("th", {}, `${capital(turn)}'s results`),
        h("th", { class: "number", title: `${capital(turn)}'s mean margin` }, "Discs"),
        h("th", { class: "number", title: "The margin with the engine's best play" }, "Engine"),
      ),
    ),
    h(
      "tbody",
      {},
      tallies.map((tally) =>
        h(
          "tr",
          {},
          h("td", {}, moveButton(tally.moves, play)),
          h("td", { class: "number" }, count(tally.games)),
          h("td", { class: "wide" }, results(tally, turn)),
          h("td", { class: "number" }, tally.margin === null ? "" : signed(tally.margin)),
          h("td", { class: "number engine" }, typeof tally.book === "number" && signed(tally.book)),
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
    h("span", { class: kind, style: `flex: ${games / decided}` }, h("small", {}, percent(games / decided)));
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

// @ts-check
/** What was played from a position in the library's games. `#/explorer?position=f5d6&since=2000` opens one. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, count, percent, signed } from "../../lib/format.js";
import { openBatches } from "../../lib/game/batches.js";
import { filterFields } from "../../lib/game/filters.js";
import { acceptDrops, openImport } from "../../lib/game/import.js";
import { onLibraryChange } from "../../lib/game/library.js";
import { namesOf } from "../../lib/game/listing.js";
import { announce } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { link, remember } from "../../lib/router.js";
import { button, iconButton, toggle } from "../../lib/widgets.js";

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

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newest = latest(signal);
  /** @type {Findings} */
  let found;
  /** The transcript that going forward follows: the furthest one seen along this line. */
  let ahead = "";

  const board = createBoard({ onPick: (square) => square in found.board.legal && play(square) });
  const start = iconButton("first", "Back to the start", () =>
    show(found.transcript.replace(/(?:[a-h][1-8])*$/, "")),
  );
  const back = iconButton("back", "One move back", () => show(found.transcript.slice(0, -2)));
  const forward = iconButton("forward", "One move forward", () =>
    show(ahead.slice(0, found.transcript.length + 2)),
  );
  const analyse = h("a", { class: "small" }, "Analyse");
  const [heading, line] = [
    h("h2", { class: "row", tabindex: -1 }),
    h("p", { class: "mono small muted line" }),
  ];
  const [tallies, examples] = [h("div"), h("section", { class: "card", "aria-label": "Games" })];
  const refresh = () => show(found.transcript);
  const here = () => location.hash;
  let bots = query.has("bots");
  const filters = filterFields(
    query,
    ["black", "white"],
    refresh,
    toggle("Games with bots", bots, (on) => {
      bots = on;
      refresh();
    }),
  );

  /** @param {string} move */
  const play = (move) => show(found.transcript + move);

  /** @param {string} position */
  async function show(position) {
    found = await post("othello/explorer", { position, bots, ...filters.values() }, newest());
    const {
      transcript,
      total,
      moves,
      board: { turn, outcome, text },
    } = found;
    const focused = document.activeElement;
    if (!ahead.startsWith(transcript)) ahead = transcript;
    remember(link("explorer", { position: transcript, ...filters.values(), bots: bots ? 1 : null }));

    const shares = moves.flatMap((tally) =>
      tally.moves.map((move) => [move, percent(tally.games / total.games)]),
    );
    board.draw({
      ...found.board,
      last: found.line.findLast((move) => move !== "pass"),
      labels: Object.fromEntries(shares),
    });
    const status = outcome?.score ?? `${capital(turn)} to move`;
    const reached = `${count(total.games)} game${total.games === 1 ? "" : "s"}`;
    fill(
      heading,
      !outcome && h("span", { class: `chip ${turn}` }),
      status,
      h("span", { class: "badge" }, reached),
    );
    line.textContent = found.line.join(" ") || "The starting position";
    analyse.href = link("analysis", { position: text });
    [start.disabled, back.disabled, forward.disabled] = [
      !found.line.length,
      !found.line.length,
      ahead === transcript,
    ];
    fill(
      tallies,
      moves.length
        ? table(moves, turn, play)
        : h(
            "p",
            { class: "empty" },
            found.line.length || Object.keys(filters.values()).length
              ? "No game went on from here."
              : "Import games to explore them.",
          ),
    );
    fill(examples, h("h2", {}, "Games that came here"), h("ul", {}, found.examples.map(example)));
    examples.hidden = !found.examples.length;
    // A control that has gone, or is now disabled, would leave the keyboard nowhere.
    if (focused && (!focused.isConnected || focused.matches(":disabled")))
      (tallies.querySelector("button") ?? heading).focus({ preventScroll: true });
    announce(`${found.line.at(-1) === "pass" ? "After a pass: " : ""}${status}. ${reached}.`);
  }

  await show(query.get("position") ?? "");
  acceptDrops(signal, here);
  onLibraryChange(refresh, signal);
  fill(
    root,
    h(
      "div",
      { class: "stage" },
      board.node,
      h(
        "div",
        { class: "panel" },
        h(
          "section",
          { class: "card", "aria-label": "Moves played" },
          heading,
          h("div", { class: "spread" }, h("div", { class: "row" }, start, back, forward), analyse),
          line,
          tallies,
        ),
        h(
          "section",
          { class: "card", "aria-label": "Which games" },
          filters.node,
          h(
            "div",
            { class: "row fill" },
            button("upload", "Import", () => openImport(undefined, here)),
            h("button", { onclick: openBatches }, "Past imports"),
          ),
        ),
        examples,
      ),
    ),
  );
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

// @ts-check
/** A match between the user's evaluation and another player, watched as it is played. */
import { latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted, percent, signed } from "../../lib/format.js";
import { announce, cancelled, explain } from "../../lib/notify.js";
import { field, figures, openDialog, select } from "../../lib/widgets.js";

/** @typedef {{ games: number, wins: number, draws: number, losses: number, score: number, elo: number, elo_low: number, elo_high: number }} Tally */

/** @type {[string, string][]} */
const OPPONENTS = [
  ["default", "The default weights"],
  ["random", "Random"],
  ["greedy", "Greedy"],
  ["mcts:playouts=1000", "Tree search, 1,000 playouts"],
  ["diana-1.1", "Diana 1.1"],
  ["diana-2.0", "Diana 2.0"],
];
const LENGTHS = [20, 100, 400];

/** @param {import("./weights.js").Weighting} weighting @param {AbortSignal} signal */
export function openTrial(weighting, signal) {
  const newMatch = latest(signal);
  const choices = { opponent: OPPONENTS[0][0], games: LENGTHS[1] };
  const result = h("div", { class: "stack" });

  async function start() {
    const { games } = choices;
    const onReport = (/** @type {Tally} */ tally) =>
      fill(
        result,
        h("progress", { value: tally.games, max: games, "aria-label": "Games played" }),
        figures({
          Wins: tally.wins,
          Draws: tally.draws,
          Losses: tally.losses,
          Score: percent(tally.score),
          Elo: rating(tally).lead,
        }),
        h("p", { class: "muted small" }, `The true lead is ${rating(tally).range} Elo, with 95% confidence.`),
      );
    fill(result, h("progress", { "aria-label": "Games played" }));
    try {
      const tally = await search(
        "analysis/match",
        { weighting, ...choices },
        { signal: newMatch(), onReport },
      );
      const command = `outflank match othello "${tally.specs.join('" "')}" --games ${games} --seed ${tally.seed}`;
      onReport(tally).append(
        h("p", { class: "muted small" }, "The same match in a terminal: ", h("code", {}, command)),
      );
      announce(`Your evaluation won ${tally.wins}, drew ${tally.draws} and lost ${tally.losses}.`);
    } catch (error) {
      if (!cancelled(error)) fill(result, h("p", { class: "notice bad", role: "alert" }, explain(error)));
    }
  }

  const dialog = openDialog(
    "Test your evaluation",
    h(
      "p",
      { class: "muted" },
      `It looks ${counted(weighting.depth, "move")} ahead, and plays each balanced opening once with each colour.`,
    ),
    h(
      "div",
      { class: "columns", style: "--column: 200px" },
      field(
        "Against",
        select(OPPONENTS, choices.opponent, (opponent) => {
          choices.opponent = opponent;
        }),
      ),
      field(
        "Games",
        select(
          LENGTHS.map((games) => [games, String(games)]),
          choices.games,
          (games) => {
            choices.games = games;
          },
        ),
      ),
    ),
    h("button", { class: "primary", onclick: start, autofocus: true }, "Start the match"),
    result,
  );
  dialog.addEventListener("close", newMatch);
}

/** A clean sweep has no Elo, only a bound on it. @param {Tally} tally */
function rating({ games, wins, losses, elo, elo_low, elo_high }) {
  const [low, high] = [elo_low, elo_high].map((bound) => signed(Math.round(bound)));
  if (wins === games) return { lead: `over ${low}`, range: `at least ${low}` };
  if (losses === games) return { lead: `under ${high}`, range: `at most ${high}` };
  return { lead: signed(Math.round(elo)), range: `between ${low} and ${high}` };
}

// @ts-check
/** An Othello algorithm at work on the user's position. */
import { get, latest, post, search } from "../../lib/api.js";
import { depthChart } from "../../lib/depth-chart.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { inProgress } from "../../lib/game/session.js";
import { cancelled, explain } from "../../lib/notify.js";
import { createBoard, SQUARES } from "../../lib/othello-board.js";
import { link } from "../../lib/router.js";
import { field, select, waiting } from "../../lib/widgets.js";
import { drawPlayer } from "./draws.js";
import { playoutPlayer } from "./playouts.js";
import { treePlayer } from "./tree-player.js";

/** @import { Position } from "../../lib/othello-board.js" */
/** @typedef {{ player: string, depth?: number, playouts?: number }} Method */

const EXAMPLE = "f5d6c3d3c4f4f6f3e6e7";

/** @param {string} player @param {number[]} plies @returns {[Method, string][]} */
const depths = (player, plies) => plies.map((depth) => [{ player, depth }, String(depth)]);

/** What each page lets the user vary, and which choice it starts with. @type {Record<string, [string, [Method, string][], number]>} */
const SETTINGS = {
  baselines: [
    "Player",
    [
      [{ player: "greedy", depth: 1 }, "Greedy"],
      [{ player: "random" }, "Random"],
    ],
    0,
  ],
  minimax: ["Depth", depths("minimax", [1, 2, 3]), 1],
  alphabeta: ["Depth", depths("alphabeta", [2, 3, 4]), 1],
  mcts: ["Iterations", [50, 200, 1000].map((playouts) => [{ player: "mcts", playouts }, count(playouts)]), 1],
};

/** The position of the user's game in progress, or else an example. @param {AbortSignal} signal */
export async function usualPosition(signal) {
  const id = await inProgress("othello", signal);
  return id === null ? EXAMPLE : (await get(`games/${id}`, signal)).board.transcript;
}

/**
 * @param {string} lesson
 * @param {string} text The position to begin with.
 * @param {(text: string) => void} onPosition Hears of each position that is taken up.
 * @param {AbortSignal} parent
 * @returns The demonstration's `node`, and a `chart` of its cost where one applies.
 */
export function othelloDemo(lesson, text, onPosition, parent) {
  const [newRun, newChart] = [latest(parent), latest(parent)];
  const [label, methods, usual] = SETTINGS[lesson];
  let [method] = methods[usual];
  /** @type {string | undefined} */
  let charted;
  const board = createBoard({ label: "The position being searched" });
  const input = h("input", { value: text, spellcheck: "false", autocapitalize: "off", class: "mono" });
  const [player, chart, problem] = [
    h("div", { class: "card" }),
    h("div"),
    h("p", { class: "notice bad", role: "alert" }),
  ];
  const edit = h("a", { class: "small" }, "Change it on the study board");

  /** @param {Position} shown @param {AbortSignal} signal */
  async function record(shown, signal) {
    const [position, { player, depth, playouts }] = [shown.text, method];
    const sides = shown.turn === "black" ? ["black", "white"] : ["white", "black"];
    if (player === "random")
      return drawPlayer(await post("learn/draws", { position }, signal), shown, board.draw, signal);
    if (player === "mcts")
      return playoutPlayer(
        await search("learn/playouts", { position, playouts }, { signal }),
        sides,
        board.draw,
        signal,
      );
    const trace = await search("learn/tree", { position, player, depth }, { signal });
    return treePlayer({
      trace,
      sides,
      signal,
      prunes: player === "alphabeta",
      tieOrder: SQUARES,
      onShow(path, finished) {
        const labels = Object.fromEntries(path.slice(1).map(({ move }, index) => [move, String(index + 1)]));
        const { cells = shown.cells } = path[path.length - 1];
        const legal = path.length === 1 && !finished ? shown.legal : {};
        board.draw({
          cells,
          turn: shown.turn,
          legal,
          labels,
          marks: finished ? { [trace.choice.move]: "var(--series-1)" } : {},
        });
      },
    }).node;
  }

  async function run() {
    const [signal, position] = [newRun(), input.value];
    problem.textContent = "";
    fill(player, waiting("Searching…")).hidden = false;
    try {
      /** @type {Position} */
      const shown = await post("othello/position", { position }, signal);
      board.draw(shown);
      edit.href = link("analysis", { position });
      onPosition(position.trim() || shown.text); // a link without one opens the game in progress
      fill(player, await record(shown, signal));
      if (["minimax", "alphabeta"].includes(lesson) && charted !== shown.text) {
        charted = shown.text;
        fill(chart, depthChart(charted, newChart()));
      }
    } catch (error) {
      if (cancelled(error)) return;
      problem.textContent = explain(error);
      player.hidden = true;
    }
  }

  const form = h(
    "form",
    {
      class: "settings",
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        run();
      },
    },
    field("Moves, or a board", input),
    h("button", {}, "Search"),
    field(
      label,
      select(methods, method, (chosen) => {
        method = chosen;
        run();
      }),
    ),
  );
  board.draw({ cells: "-".repeat(64) });
  void run();
  return {
    node: h("div", { class: "demo" }, h("div", { class: "stack" }, board.node, form, problem, edit), player),
    chart,
  };
}

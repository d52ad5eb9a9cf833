// @ts-check
/** Steps through a recorded Monte Carlo tree search, four phases to an iteration. */
import { h } from "../../lib/dom.js";
import { capital, count, percent, plays } from "../../lib/format.js";
import { levels } from "./levels.js";
import { stepper } from "./stepper.js";

/** @import { Drawing } from "../../lib/othello-board.js" */
/** @import { Level } from "./levels.js" */
/** @typedef {{ path: string[], end: { cells: string, black: number, white: number } }} Iteration */
/** `cells` holds each node's board, by its moves joined with spaces. @typedef {{ iterations: Iteration[], cells: Record<string, string>, choice: { move: string } }} Recording */
/** @typedef {{ visits: number, wins: number, children: Map<string, Tally> }} Tally */

const [SELECT, EXPAND, SIMULATE, BACK_UP] = [0, 1, 2, 3];
const PHASES = ["Select", "Expand", "Simulate", "Back up"];

/** @returns {Tally} */
const unvisited = () => ({ visits: 0, wins: 0, children: new Map() });

/** @param {Recording} recording @param {string[]} sides @param {(drawing: Drawing) => void} draw @param {AbortSignal} signal */
export function playoutPlayer({ iterations, cells, choice }, sides, draw, signal) {
  const rows = levels();
  const phases = PHASES.map((name) => h("li", {}, name));
  const winner = (/** @type {Iteration} */ { end }) =>
    end.black === end.white ? null : end.black > end.white ? "black" : "white";
  const lastStep = PHASES.length * iterations.length;

  /** The tree once some iterations have been counted. @param {number} counted */
  function treeAfter(counted) {
    const root = unvisited();
    for (const iteration of iterations.slice(0, counted)) {
      root.visits++;
      nodesAlong(root, iteration.path)
        .slice(1)
        .forEach((node, ply) => {
          node.visits++;
          node.wins += winner(iteration) === null ? 0.5 : Number(winner(iteration) === sides[ply % 2]);
        });
    }
    return root;
  }

  /** @param {Tally} node @param {number} ply @param {string | undefined} chosen @param {"open" | "best"} state @returns {Level} */
  const level = (node, ply, chosen, state) => ({
    heading: `${capital(sides[ply % 2])}’s moves`,
    side: sides[ply % 2],
    detail: "wins / visits",
    twigs: [...node.children].map(([move, { wins, visits }]) => ({
      move,
      value: `${wins}/${visits}`,
      share: visits / Math.max(1, node.visits),
      state: move === chosen ? state : "done",
    })),
  });

  /** The starting position, with each move's visits. @param {Tally} root @param {string} move @returns {Drawing} */
  const visitsOnBoard = (root, move) => ({
    cells: cells[""],
    labels: Object.fromEntries([...root.children].map(([square, { visits }]) => [square, String(visits)])),
    marks: { [move]: "var(--series-1)" },
  });

  function showResult() {
    const root = treeAfter(iterations.length);
    const { visits, wins } = nodesAlong(root, [choice.move])[1];
    rows.draw([level(root, 0, choice.move, "best")]);
    draw(visitsOnBoard(root, choice.move));
    return `The search is over: ${capital(sides[0])} ${plays(choice.move)}, the most visited move. It had ${count(visits)} of the ${count(root.visits)} playouts, and won ${percent(wins / visits)} of them.`;
  }

  /** @param {number} step */
  function show(step) {
    const [round, phase] = [Math.floor(step / PHASES.length), step % PHASES.length];
    phases.forEach((node, index) => {
      node.ariaCurrent = index === phase && step < lastStep ? "step" : null;
    });
    if (step === lastStep) return showResult();
    const iteration = iterations[round];
    const { path, end } = iteration;
    const grows = !iterations.slice(0, round).some((earlier) => String(earlier.path) === String(path));
    const selected = grows ? path.slice(0, -1) : path;
    const line = phase === SELECT ? selected : path;
    const root = treeAfter(round + Number(phase === BACK_UP));
    rows.draw(
      nodesAlong(root, line).flatMap((node, ply) =>
        node.children.size ? [level(node, ply, line[ply], "open")] : [],
      ),
    );

    if (phase === BACK_UP) draw(visitsOnBoard(root, path[0]));
    else
      draw(phase === SIMULATE ? { cells: end.cells } : { cells: cells[line.join(" ")], last: line.at(-1) });
    const won = winner(iteration);
    const stories = {
      [SELECT]: selected.length
        ? `The best mix of wins and doubt leads down ${selected.join(", ")}.`
        : "The top still has an untried move, so selection stops there.",
      [EXPAND]: grows
        ? `One untried move, ${path.at(-1)}, becomes a new node.`
        : "The game is over here, so there is nothing to add.",
      [SIMULATE]: `Random moves from there end with Black ${end.black}, White ${end.white}.`,
      [BACK_UP]: `Each node on the way up gains a visit, and ${won ? `${capital(won)}’s moves gain a win` : "half a win for the draw"}.`,
    };
    return `Iteration ${count(round + 1)}. ${stories[phase]}`;
  }

  const controls = stepper(lastStep + 1, show, signal);
  controls.jump(0);
  return h("div", { class: "stack" }, controls.node, h("ol", { class: "phases" }, phases), rows.node);
}

/** The root and the node after each move, adding any that are missing. @param {Tally} root @param {string[]} path */
function nodesAlong(root, path) {
  const nodes = [root];
  for (const move of path) {
    const { children } = nodes[nodes.length - 1];
    const child = children.get(move) ?? unvisited();
    children.set(move, child);
    nodes.push(child);
  }
  return nodes;
}

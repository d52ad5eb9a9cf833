// @ts-check
/** Steps through many choices by the random player in one position. */
import { h } from "../../lib/dom.js";
import { capital, plays } from "../../lib/format.js";
import { levels } from "./levels.js";
import { stepper } from "./stepper.js";

/** @import { Drawing, Position } from "../../lib/othello-board.js" */

/** @param {string[]} draws @param {Position} position @param {(drawing: Drawing) => void} draw @param {AbortSignal} signal */
export function drawPlayer(draws, { cells, turn, legal, must_pass }, draw, signal) {
  const rows = levels();
  const moves = must_pass ? ["pass"] : Object.keys(legal);

  /** @param {number} step */
  function show(step) {
    const times = (/** @type {string} */ move) =>
      draws.slice(0, step + 1).filter((drawn) => drawn === move).length;
    const twigs = moves.map((move) => ({
      move,
      value: String(times(move)),
      share: times(move) / (step + 1),
      state: /** @type {"open" | "done"} */ (move === draws[step] ? "open" : "done"),
    }));
    rows.draw([{ heading: `${capital(turn)}’s moves`, side: turn, detail: "times chosen", twigs }]);
    draw({
      cells,
      labels: Object.fromEntries(twigs.map(({ move, value }) => [move, value])),
      marks: { [draws[step]]: "var(--series-1)" },
    });
    const odds =
      moves.length > 1
        ? `Each move has one chance in ${moves.length}, whatever it leads to.`
        : "It has no other choice.";
    return `Asked ${step ? "again" : "for a move"}, it ${plays(draws[step])}. ${odds}`;
  }

  const controls = stepper(draws.length, show, signal);
  controls.jump(0);
  return h("div", { class: "stack" }, controls.node, rows.node);
}

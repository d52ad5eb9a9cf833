// @ts-check
/** A player's score on every legal move, kept up to date while it searches. */
import { latest, search } from "../../lib/api.js";
import { signed } from "../../lib/format.js";

/** @import { Drawing } from "../../lib/othello-board.js" */
/** @typedef {{ move: string, score: number, verdict: string, depth: number, nodes: number, seconds: number, exact: boolean, pv: string[] }} Scored */

const LONGEST_LABEL = 5;

/** @param {AbortSignal} parent @param {() => void} redraw */
export function liveScores(parent, redraw) {
  const newSearch = latest(parent);
  /** @type {Map<string, Scored>} */
  let byMove = new Map();
  let running = false;
  let frame = 0;

  function stop() {
    [byMove, running] = [new Map(), false];
    return newSearch();
  }

  /** @param {{ position: string, weighting?: object }} request */
  async function start(request) {
    const signal = stop();
    running = true;
    const onReport = (/** @type {Scored} */ scored) => {
      byMove.set(scored.move, scored);
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(redraw);
    };
    try {
      /** @type {Scored[]} */
      const result = await search("analysis/rank", request, { signal, onReport });
      byMove = new Map(result.map((scored) => [scored.move, scored]));
    } finally {
      if (!signal.aborted) {
        running = false;
        redraw();
      }
    }
  }

  const ranked = () => [...byMove.values()].sort((a, b) => b.score - a.score);

  /** @returns {Pick<Drawing, "labels" | "marks" | "notes">} */
  function onBoard() {
    const best = ranked().filter(({ score }, _, [first]) => score === first.score);
    return {
      labels: Object.fromEntries(ranked().map((scored) => [scored.move, label(scored)])),
      marks: Object.fromEntries(best.map(({ move }) => [move, "var(--series-1)"])),
      notes: Object.fromEntries(best.map(({ move }) => [move, "best"])),
    };
  }

  return { start, stop, ranked, onBoard, running: () => running };
}

/** A score short enough for a square. @param {Scored} scored */
function label({ score, verdict }) {
  if (/^[a-z]/.test(verdict)) return score > 0 ? "win" : "loss";
  return signed(signed(score).length > LONGEST_LABEL ? Math.round(score) : score);
}

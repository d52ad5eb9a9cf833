// @ts-check
/** Each game's board, as an exercise uses it. */
import { fill, h } from "../../lib/dom.js";
import { signed } from "../../lib/format.js";
import * as othello from "../../lib/othello-board.js";
import * as stratego from "../../lib/stratego-board.js";

/** @import { Answer } from "./trainer.js" */
/**
 * @typedef {object} ExerciseBoard
 * @property {Element} node
 * @property {(position: any) => void} ask Draws a position to move in, or with null an empty board.
 * @property {(position: any) => void} show Draws the next position of a line, just to look at.
 * @property {(position: any, answer: Answer, tried: string | undefined) => void} reveal
 */

/** @param {(move: string) => unknown} onMove @returns {ExerciseBoard} */
function othelloBoard(onMove) {
  /** @type {Record<string, unknown>} */
  let legal = {};
  const board = othello.createBoard({ onPick: (square) => square in legal && onMove(square) });
  return {
    node: board.node,
    ask(position) {
      legal = position?.legal ?? {};
      board.draw(position ?? { cells: "-".repeat(64) });
    },
    show: ({ cells, last }) => board.draw({ cells, last }),
    reveal({ cells, last }, { best, scores }, tried) {
      const right = best.map((move) => [move, "var(--series-5)"]);
      board.draw({
        cells,
        last,
        marks: { ...(tried && { [tried]: "var(--series-3)" }), ...Object.fromEntries(right) },
        labels: Object.fromEntries(Object.entries(scores).map(([move, score]) => [move, signed(score)])),
      });
    },
  };
}

/** @param {(move: string) => unknown} onMove @returns {ExerciseBoard} */
function strategoBoard(onMove) {
  const node = h("div", { class: "table" });
  let facing = "red";
  let board = mount();
  /** The position to move in. @type {any} */
  let open = null;

  function mount() {
    /** @type {string | null} */
    let selected = null;
    /** @param {string | null} square */
    const select = (square) => {
      selected = square;
      draw(open, { selected, targets: open.legal[square ?? ""], movable: Object.keys(open.legal) });
    };
    /** @param {string | null} source @param {string} target */
    const move = (source, target) => {
      if (!open.legal[source ?? ""]?.includes(target)) return false;
      select(null);
      onMove(`${source}-${target}`);
      return true;
    };
    const made = stratego.createBoard({
      facing,
      onPick: (square) =>
        open &&
        (move(selected, square) || select(square in open.legal && square !== selected ? square : null)),
      onLift: select,
      onDrop: move,
    });
    fill(node, made.node);
    return made;
  }

  /** @param {any} position @param {Partial<stratego.Drawing>} [more] */
  function draw(position, more) {
    board.draw({ pieces: position?.pieces ?? {}, last: position?.recent.at(-1), ...more });
  }

  /** @param {string} move */
  function arrow(move) {
    const [source, target] = move.split("-");
    return { source, target };
  }

  return {
    node,
    ask(position) {
      if (position && position.turn !== facing) {
        facing = position.turn;
        board = mount();
      }
      open = position;
      draw(position, { movable: Object.keys(position?.legal ?? {}) });
    },
    show(position) {
      open = null;
      draw(position);
      board.enact(position.recent.at(-1), true);
    },
    reveal(position, { best }, tried) {
      open = null;
      draw(position, { arrow: arrow(best[0]), arrows: tried && !best.includes(tried) ? [arrow(tried)] : [] });
      board.enact(null, false);
    },
  };
}

/** @param {string} game @param {(move: string) => unknown} onMove */
export const exerciseBoard = (game, onMove) => (game === "othello" ? othelloBoard : strategoBoard)(onMove);

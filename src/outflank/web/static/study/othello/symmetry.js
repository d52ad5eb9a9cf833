// @ts-check
/** Turning and mirroring the board. */
import { SQUARES } from "../../lib/othello-board.js";

/** Where a square's column and row go. @typedef {(x: number, y: number) => [number, number]} Symmetry */

/** @type {Symmetry} */
export const ROTATE = (x, y) => [7 - y, x];
/** @type {Symmetry} */
export const MIRROR = (x, y) => [7 - x, y];

/** Where a square goes. @param {Symmetry} symmetry @param {number} index */
function image(symmetry, index) {
  const [x, y] = symmetry(index % 8, index >> 3);
  return 8 * y + x;
}

/** @param {Symmetry} symmetry @param {string} move A pass stays one. */
export const transformedMove = (symmetry, move) =>
  SQUARES.includes(move) ? SQUARES[image(symmetry, SQUARES.indexOf(move))] : move;

/** Turn 64 cells, leaving whatever follows them. @param {Symmetry} symmetry @param {string} board */
export function transformed(symmetry, board) {
  const cells = [...board];
  SQUARES.forEach((_, index) => {
    cells[image(symmetry, index)] = board[index];
  });
  return cells.join("");
}

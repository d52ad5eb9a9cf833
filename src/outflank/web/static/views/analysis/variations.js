// @ts-check
/** The tree of moves that the user has tried, and its form in a link. */
import { SQUARES } from "../../lib/othello-board.js";

/** The first child continues the line; the others are variations. @typedef {{ move: string, parent: Ply | null, children: Ply[] }} Ply */
/** Where a square's column and row go. @typedef {(x: number, y: number) => [number, number]} Symmetry */

/** @type {Symmetry} */
export const ROTATE = (x, y) => [7 - y, x];
/** @type {Symmetry} */
export const MIRROR = (x, y) => [7 - x, y];

const MOVE = /[a-h][1-8]|pass/g;
const LONGEST_GAME = 120; // plies, with a pass before every move

/** Where a square goes. @param {Symmetry} symmetry @param {number} index */
function image(symmetry, index) {
  const [x, y] = symmetry(index % 8, index >> 3);
  return 8 * y + x;
}

/** Turn 64 cells, leaving whatever follows them. @param {Symmetry} symmetry @param {string} board */
export function transformed(symmetry, board) {
  const cells = [...board];
  SQUARES.forEach((_, index) => {
    cells[image(symmetry, index)] = board[index];
  });
  return cells.join("");
}

export class Variations {
  /** @param {string} start A board string, or nothing for the usual four discs. @param {string} first Who moves first. */
  constructor(start, first) {
    this.start = start;
    this.first = first;
    /** @type {Ply} */
    this.root = { move: "", parent: null, children: [] };
  }

  /** Follow moves from a ply, adding those that are new. @param {string[]} moves */
  follow(moves, from = this.root) {
    return moves.reduce((parent, move) => {
      const known = parent.children.find((child) => child.move === move);
      if (!known) parent.children.push({ move, parent, children: [] });
      return known ?? parent.children[parent.children.length - 1];
    }, from);
  }

  /** Add lines in the form that `lines` writes. @param {string} text */
  addLines(text) {
    for (const line of text.split(".")) this.follow(line.match(MOVE)?.slice(0, LONGEST_GAME) ?? []);
  }

  /** Every line, to its end. */
  lines() {
    /** @param {Ply} ply @returns {Ply[]} */
    const ends = (ply) => (ply.children.length ? ply.children.flatMap(ends) : [ply]);
    return ends(this.root)
      .map((end) => movesTo(end).join(""))
      .join(".");
  }

  /** A ply as the server reads it. @param {Ply} ply */
  text(ply) {
    return (this.start && `${this.start};`) + movesTo(ply).join("");
  }

  /** Who played the move that is `number` plies in, from 1. @param {number} number */
  mover(number) {
    return (number % 2 === 1) === (this.first === "black") ? "black" : "white";
  }

  /** Turn the start and every move. @param {Symmetry} symmetry @param {string} start The start, as a board string. */
  transform(symmetry, start) {
    this.start = transformed(symmetry, start);
    const turn = (/** @type {Ply} */ ply) => {
      if (SQUARES.includes(ply.move)) ply.move = SQUARES[image(symmetry, SQUARES.indexOf(ply.move))];
      ply.children.forEach(turn);
    };
    turn(this.root);
  }
}

/** @param {Ply} ply @returns {string[]} */
export const movesTo = (ply) => (ply.parent ? [...movesTo(ply.parent), ply.move] : []);

/** @param {Ply} ply @returns {Ply} */
export const endOfLine = (ply) => (ply.children.length ? endOfLine(ply.children[0]) : ply);

/** Drop a move and all that follows it. @param {Ply} ply */
export function prune(ply) {
  if (ply.parent) ply.parent.children = ply.parent.children.filter((child) => child !== ply);
}

// @ts-check
/** A position's text, read and written while it is being set up and may not be a position yet. */

/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** `rest` is what follows the side to move, such as the rules. @typedef {{ pieces: Record<string, Piece>, turn: string, rest: string }} Diagram */

const CELL = /[.~]|([rb])([2-9FSMB?])(\*?)(!?)/g;
/** In the order of the text, from a10. */
const SQUARES = Array.from({ length: 100 }, (_, at) => `${"abcdefghij"[at % 10]}${10 - Math.floor(at / 10)}`);

/** @param {string} text @returns {Diagram | null} */
export function readDiagram(text) {
  const [, rows, turn, rest] = text.match(/^([^\s;]*\/[^\s;]*) (red|blue)([^;]*(?:;[^;]*)?)$/) ?? [];
  const cells = [...(rows ?? "").matchAll(CELL)];
  if (cells.length !== SQUARES.length) return null;
  const pieces = cells.flatMap(([, side, rank, moved, shown], at) => {
    const piece = { side: side === "r" ? "red" : "blue", rank: rank === "?" ? null : rank };
    return side ? [[SQUARES[at], { ...piece, moved: Boolean(moved), revealed: Boolean(shown) }]] : [];
  });
  return { pieces: Object.fromEntries(pieces), turn, rest };
}

/** @param {Diagram} diagram */
export function writeDiagram({ pieces, turn, rest }) {
  const cells = SQUARES.map((square, at) => {
    const { side, rank, moved, revealed } = pieces[square] ?? {};
    const cell = side ? `${side[0]}${rank ?? "?"}${moved ? "*" : ""}${revealed ? "!" : ""}` : ".";
    return at && at % 10 === 0 ? `/${cell}` : cell;
  });
  return `${cells.join("")} ${turn}${rest}`;
}

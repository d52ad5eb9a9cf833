// @ts-check
/** Stratego's pieces: their names, their numbers and their pictures. */
import { svg } from "./dom.js";
import { setting } from "./settings.js";

/**
 * `rank` is a letter of a setup line, or null while it is hidden. Then `guess` is any that I have noted.
 * @typedef {{ side: string, rank: string | null, moved?: boolean, revealed?: boolean, origin?: string, guess?: string }} Piece
 */

/**
 * Strongest first. `numbers` are for the Marshal as 10, then as 1. Pictures fill a square of 48.
 * @type {Map<string, { name: string, numbers: [string, string], picture: string }>}
 */
export const RANKS = new Map([
  [
    "M",
    { name: "Marshal", numbers: ["10", "1"], picture: "M3 12l11 10L24 6l10 16 11-10-5 23H8zM8 38h32v5H8z" },
  ],
  [
    "9",
    {
      name: "General",
      numbers: ["9", "2"],
      picture: "M24 2l6.2 15.2 16.2 1.2L34 29l3.9 16L24 36.3 10.1 45 14 29 1.6 18.4l16.2-1.2z",
    },
  ],
  [
    "8",
    {
      name: "Colonel",
      numbers: ["8", "3"],
      picture:
        "M4 4l8 2 22 23 4-4 3 3-4 5 8 8-4 4-8-8-5 4-3-3 4-4L6 12zM44 4l-2 8-11 10.5-5.5-5.5L36 6zM16.5 26.5l5.5 5.5-3 2 4 4-3 3-5-4-8 8-4-4 8-8-4-5 3-3 4 4z",
    },
  ],
  [
    "7",
    {
      name: "Major",
      numbers: ["7", "4"],
      picture: "M24 3l17 6v14c0 11-7 18-17 23C14 41 7 34 7 23V9zm0 10l-8 11 8 11 8-11z",
    },
  ],
  [
    "6",
    { name: "Captain", numbers: ["6", "5"], picture: "M9 6h12v8h6V6h12v36H27v-8h-6v8H9zm12 12v12h6V18z" },
  ],
  [
    "5",
    {
      name: "Lieutenant",
      numbers: ["5", "6"],
      picture: "M24 3l17 21-17 21L7 24zm0 11l-8 10 8 10 8-10zm0 6l3.2 4-3.2 4-3.2-4z",
    },
  ],
  [
    "4",
    {
      name: "Sergeant",
      numbers: ["4", "7"],
      picture:
        "M24 3l17 11v7.5l-17-11-17 11V14zm0 12l17 11v7.5l-17-11-17 11V26zm0 12l17 11v7.5l-17-11-17 11V38z",
    },
  ],
  [
    "3",
    {
      name: "Miner",
      numbers: ["3", "8"],
      picture: "M9 6c9-3 19-2 26 3l3-3 4 4-3 3c5 7 6 17 3 26-2-8-5-14-9-19L9 45l-6-6 25-24C23 11 17 8 9 6z",
    },
  ],
  [
    "2",
    {
      name: "Scout",
      numbers: ["2", "9"],
      picture:
        "M11 44c0-9 4-13 11-19-4 0-6 1-9 4l-5 1-4-6L15 10l1-7 6 5c14 1 20 13 19 36zm5.5-29.5a2 2 0 1 0 .01 0z",
    },
  ],
  [
    "S",
    {
      name: "Spy",
      numbers: ["1", "S"],
      picture: "M15 6l9 2 9-2 4 13 9 2v4H2v-4l9-2zM7 29h34v5c0 9-13 10-15.5 1h-3C20 44 7 43 7 34z",
    },
  ],
  [
    "B",
    {
      name: "Bomb",
      numbers: ["", ""],
      picture:
        "M26 14.5l3-4 7 5-2.5 4A16 16 0 1 1 26 14.5zM10 30h3.5c0-4 2.5-7 6.5-7.5V19c-6 .5-10 5-10 11zM40 1l1.7 4.3L46 7l-4.3 1.7L40 13l-1.7-4.3L34 7l4.3-1.7z",
    },
  ],
  [
    "F",
    {
      name: "Flag",
      numbers: ["", ""],
      picture: "M8 3h4.5v42H8zM15 6c10-5 16 5 29 0l-6 11 6 10c-13 5-19-5-29 0z",
    },
  ],
]);

/** The sides differ in outline as well as in colour. @type {Record<string, string>} */
const OUTLINES = {
  red: "M25 8h50a16 16 0 0 1 16 16v48a16 16 0 0 1-16 16H25A16 16 0 0 1 9 72V24A16 16 0 0 1 25 8z",
  blue: "M21 8h58l12 12v56L79 88H21L9 76V20z",
};
const BACK = "M50 25l6 17 17 6-17 6-6 17-6-17-17-6 17-6z";
const EYE = "M-9 0c5-8 13-8 18 0-5 8-13 8-18 0zm6 0a3 3 0 1 0 6 0 3 3 0 0 0-6 0z";
const STEPS = "M-6 2l6-6 6 6";

/** @param {string} rank */
const entry = (rank) => RANKS.get(rank) ?? { name: "", numbers: ["", ""], picture: "" };

/** @param {string} side */
export const otherSide = (side) => (side === "red" ? "blue" : "red");

/** @param {string} rank */
export const rankName = (rank) => entry(rank).name;

/** In the numbering that the user chose. @param {string} rank */
export const rankNumber = (rank) => entry(rank).numbers[setting("stratego.marshal", 10) === 10 ? 0 : 1];

/** A piece, drawn in a square of 100. @param {Piece} piece */
export function drawPiece({ side, rank, moved, revealed, guess }) {
  const outline = OUTLINES[side];
  /** @param {string} kind @param {string} d */
  const badge = (kind, d) =>
    svg(
      "g",
      { class: `mark ${kind}`, transform: "translate(82 17)" },
      svg("circle", { r: 13 }),
      svg("path", { d }),
    );
  return svg(
    "g",
    { class: `piece ${side}` },
    svg("path", { class: "edge", d: outline, transform: "translate(0 5)" }),
    svg("path", { class: "top", d: outline }),
    rank ? face(rank) : guess ? note(guess) : svg("path", { class: "back", d: BACK }),
    revealed ? badge("known", EYE) : moved && badge("moved", STEPS),
  );
}

/** @param {string} rank */
function face(rank) {
  const number = rankNumber(rank);
  const transform = number ? "translate(41 39) scale(.92)" : "translate(22.4 20) scale(1.15)";
  return [
    svg("path", { class: "picture", d: entry(rank).picture, transform }),
    number && svg("text", { class: "rank", x: 17, y: 31 }, number),
  ];
}

/** A slip of paper on a piece's back, which cannot be taken for a rank that is known. @param {string} guess */
function note(guess) {
  const number = rankNumber(guess);
  return svg(
    "g",
    { class: "guess", transform: "rotate(-6 50 50)" },
    svg("rect", { x: 15, y: 25, width: 70, height: 54, rx: 6 }),
    !number && svg("path", { d: entry(guess).picture, transform: "translate(20 32) scale(.82)" }),
    svg("text", { x: number ? 50 : 71, y: 53 }, `${number}?`),
  );
}

/** A piece to set in text or in a list. @param {Piece} piece */
export const pieceIcon = ({ side, rank }) =>
  svg("svg", { class: "piece-icon", viewBox: "6 5 88 91", "aria-hidden": "true" }, drawPiece({ side, rank }));

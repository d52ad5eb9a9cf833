// @ts-check
/** Draws an Othello position. The server decides what is legal. */
import { svg } from "./dom.js";
import { createGrid } from "./grid.js";

/**
 * A position as the server describes it.
 * @typedef {object} Position
 * @property {string} cells 64 of X (Black), O (White) and -, a1 first.
 * @property {"black" | "white"} turn
 * @property {Record<string, string[]>} legal Each playable square, with the discs that it flips.
 * @property {boolean} must_pass
 * @property {{ black: number, white: number }} discs
 * @property {{ winner: "black" | "white" | null, score: string } | null} outcome
 * @property {string} text The board string, which names this position in links and requests.
 */
/**
 * What to draw. Squares are named, as in "f5"; colours are CSS, such as "var(--series-1)".
 * @typedef {object} Drawing
 * @property {string} cells
 * @property {"black" | "white"} [turn]
 * @property {Record<string, unknown>} [legal] Squares that get a dot.
 * @property {string | null} [last]
 * @property {Record<string, string>} [marks] The colour of a ring around the square.
 * @property {Record<string, string>} [tints] The colour of its background.
 * @property {Record<string, string | { text: string, colour: string }>} [labels] A few characters.
 * @property {Record<string, string>} [notes] Added to what a screen reader says of the square.
 */

const COLUMNS = [..."abcdefgh"];
const ROWS = [..."12345678"];
const RIPPLE_MS = 0.45; // for each unit of distance between a flip and the move

/** The squares' names, in the order of `cells`. */
export const SQUARES = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));

/** @type {Record<string, string>} */
const DISCS = { X: "black", O: "white", "-": "empty" };

/**
 * @param {{ label?: string, onPick?: (square: string) => unknown }} [options]
 *   `onPick` hears of every square that is clicked or entered, legal or not.
 * @returns The `node` to mount; `draw`, safe to call repeatedly; and `overlay`, a group above the
 *   discs for anything else, in which `centre(square)` gives coordinates and a square is 100 wide.
 */
export function createBoard({ label = "Othello board", onPick } = {}) {
  const grid = createGrid({ label, columns: COLUMNS, rows: ROWS, scenery: felt(), contents, onPick });
  grid.node.classList.add("othello");

  /** @param {Drawing} drawing */
  function draw({ cells, turn, legal = {}, last, marks = {}, tints = {}, labels = {}, notes = {} }) {
    grid.node.dataset.turn = turn ?? "";
    [...grid.squares].forEach(([name, square], index) => {
      const disc = DISCS[cells[index]];
      const given = labels[name] ?? "";
      const { text, colour } = typeof given === "string" ? { text: given, colour: "" } : given;
      if (square.dataset.disc !== disc) turnTo(square, disc, last ? distance(name, last) : 0);
      square.classList.toggle("legal", name in legal);
      square.classList.toggle("last", name === last);
      square.classList.toggle("marked", name in marks);
      square.classList.toggle("labelled", text !== "");
      square.style.setProperty("--mark", marks[name] ?? "");
      square.style.setProperty("--tint", tints[name] ?? "");
      square.style.setProperty("--label", colour);
      const caption = /** @type {Element} */ (square.querySelector(".label"));
      caption.textContent = text;
      caption.setAttribute("font-size", String(Math.min(32, 100 / (text.length || 1))));
      const said = [
        name,
        disc,
        name in legal && "legal move",
        name === last && "last move",
        text,
        notes[name],
      ];
      square.setAttribute("aria-label", said.filter(Boolean).join(", "));
    });
  }

  /** @param {string} from @param {string} to */
  function distance(from, to) {
    const [a, b] = [grid.centre(from), grid.centre(to)];
    return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
  }

  return { node: grid.node, draw, overlay: grid.overlay, centre: grid.centre };
}

/** @param {SVGGElement} square @param {string} disc @param {number} distance From the move. */
function turnTo(square, disc, distance) {
  const before = square.dataset.disc;
  square.classList.toggle("placed", before === "empty");
  square.classList.toggle("flipped", before === "black" || before === "white");
  square.style.setProperty("--delay", `${Math.max(0, distance - 100) * RIPPLE_MS}ms`);
  square.dataset.disc = disc;
}

function contents() {
  const circle = (/** @type {string} */ name, /** @type {number} */ r, cy = 50) =>
    svg("circle", { class: name, cx: 50, cy, r });
  return [
    svg("rect", { class: "tint", x: 1.25, y: 1.25, width: 97.5, height: 97.5 }),
    svg(
      "g",
      { class: "disc" },
      circle("shade", 40.5, 53.5),
      circle("face black", 40),
      circle("face white", 40),
    ),
    circle("dot", 12),
    circle("last-dot", 7),
    circle("ring", 41),
    svg("text", { class: "label", x: 50, y: 50 }),
  ];
}

function felt() {
  const lines = [1, 2, 3, 4, 5, 6, 7].map((n) => `M${100 * n} 0v800M0 ${100 * n}h800`).join("");
  const stars = [200, 600].flatMap((cx) =>
    [200, 600].map((cy) => svg("circle", { class: "star", cx, cy, r: 6 })),
  );
  return [
    svg("defs", {}, gloss("black-disc", "#454d53", "#0d1012"), gloss("white-disc", "#ffffff", "#dedacb")),
    svg("rect", { class: "felt", width: 800, height: 800, rx: 6 }),
    svg("path", { class: "lines", d: lines }),
    ...stars,
  ];
}

/** @param {string} id @param {string} light @param {string} dark */
const gloss = (id, light, dark) =>
  svg(
    "radialGradient",
    { id, cx: 0.36, cy: 0.28, r: 0.8 },
    svg("stop", { "stop-color": light }),
    svg("stop", { offset: 1, "stop-color": dark }),
  );

// @ts-check
/** Draws a Stratego position. The server decides what is legal, and what may be seen. */
import { fill, svg } from "./dom.js";
import { allowDragging } from "./drag.js";
import { createGrid } from "./grid.js";
import { drawPiece, otherSide, rankName, rankNumber } from "./stratego-pieces.js";

/** @import { Piece } from "./stratego-pieces.js" */
/** @typedef {{ attacker: string, defender: string, survivor: "attacker" | "defender" | null }} Battle */
/** @typedef {{ source: string, target: string }} Arrow */
/** @typedef {{ side: string, source: string, target: string, battle?: Battle | null }} Turn */
/**
 * @typedef {object} Drawing
 * @property {Record<string, Piece>} pieces By square.
 * @property {string | null} [selected]
 * @property {string | null} [watched] A piece that is ringed without being picked up.
 * @property {string[]} [targets] Where the selected piece may go.
 * @property {string[]} [movable] The pieces that may be dragged.
 * @property {string[]} [flagged] Squares to draw the eye to.
 * @property {Turn | null} [last]
 * @property {Arrow | null} [arrow] A suggested move.
 * @property {Arrow[]} [arrows] Threats.
 * @property {Record<string, { share: number, text: string }>} [heat] Shares from 0 to 1.
 */

const LAKES = ["c5", "d5", "c6", "d6", "g5", "h5", "g6", "h6"];
const PLACES = 40;
const LEAST_WARM = 0.1;
const SLIDE_MS = 200;
const BATTLE_MS = 2800;

/** The squares on which a setup line's characters stand. @param {string} side */
export const homeSquares = (side) =>
  Array.from({ length: PLACES }, (_, place) => {
    const index = side === "red" ? place : 99 - place;
    return `${"abcdefghij"[index % 10]}${Math.floor(index / 10) + 1}`;
  });

/**
 * @param {object} [options]
 * @param {string} [options.facing] The side whose back row is at the bottom.
 * @param {string} [options.label]
 * @param {(square: string) => unknown} [options.onPick]
 * @param {(source: string) => unknown} [options.onLift] A drag has begun.
 * @param {(source: string, target: string) => unknown} [options.onDrop]
 */
export function createBoard({ facing = "red", label = "Stratego board", onPick, onLift, onDrop } = {}) {
  const columns = [..."abcdefghij"];
  const rows = columns.map((_, index) => String(index + 1));
  (facing === "red" ? rows : columns).reverse();
  const contents = () => [
    svg("circle", { class: "dot", cx: 50, cy: 50, r: 14 }),
    svg("g", { class: "holder" }),
    svg("rect", { class: "ring", x: 4, y: 3, width: 92, height: 94, rx: 18 }),
  ];
  const grid = createGrid({ label, columns, rows, scenery: terrain(), contents, onPick });
  const [pointers, fight] = [svg("g"), svg("g")];
  grid.node.classList.add("stratego");
  grid.overlay.append(pointers, fight);
  /** The last drag, whose piece has no need to slide as well. */
  let dragged = "";
  if (onDrop)
    allowDragging(
      grid,
      (source) => onLift?.(source),
      (source, target) => {
        dragged = source + target;
        onDrop(source, target);
      },
    );

  /** @param {Drawing} drawing */
  function draw(drawing) {
    const { pieces, selected, watched, last, arrow, heat = {} } = drawing;
    const { targets = [], movable = [], flagged = [], arrows = [] } = drawing;
    const numbering = rankNumber("M");
    for (const [name, square] of grid.squares) {
      const [piece, warmth] = [pieces[name], heat[name]];
      const key = JSON.stringify([piece, warmth, numbering]);
      if (square.dataset.drawn !== key)
        fill(holder(name), piece && drawPiece(piece), warmth && drawHeat(warmth));
      square.dataset.drawn = key;
      square.classList.toggle("occupied", Boolean(piece));
      square.classList.toggle("watched", name === watched);
      square.classList.toggle("target", targets.includes(name));
      square.classList.toggle("movable", movable.includes(name));
      square.classList.toggle("flagged", flagged.includes(name));
      square.classList.toggle("last", name === last?.source || name === last?.target);
      square.setAttribute("aria-selected", String(name === selected));
      const said = [name, describe(name, piece), warmth?.text, targets.includes(name) && "legal move"];
      square.setAttribute("aria-label", said.filter(Boolean).join(", "));
    }
    /** @param {Arrow} arrow @param {string} kind */
    const point = ({ source, target }, kind) => drawArrow(grid.centre(source), grid.centre(target), kind);
    fill(
      pointers,
      arrows.map((threat) => point(threat, "threat")),
      arrow && point(arrow, "arrow"),
    );
  }

  /** Slide the piece now on `target` in from `source`. @param {string} source @param {string} target */
  function slide(source, target) {
    const there = dragged === source + target;
    dragged = "";
    if (there || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [from, to] = [grid.centre(source), grid.centre(target)];
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    holder(target).animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /**
   * Show a turn that has just been drawn: its battle, and its slide.
   * @param {Turn | null} turn @param {boolean} onward Whether the board showed the position just before it.
   */
  function enact(turn, onward) {
    const card = turn?.battle && drawBattle(turn.side, turn.battle, grid.centre(turn.target));
    fill(fight, card);
    if (card) setTimeout(() => card.remove(), BATTLE_MS);
    if (onward && turn && (!turn.battle || turn.battle.survivor === "attacker"))
      slide(turn.source, turn.target);
  }

  /** @param {string} name */
  const holder = (name) => /** @type {SVGGElement} */ (grid.squares.get(name)?.querySelector(".holder"));

  return { node: grid.node, draw, slide, enact };
}

/** @param {string} name @param {Piece | undefined} piece */
function describe(name, piece) {
  if (!piece) return LAKES.includes(name) ? "lake" : "empty";
  const state = piece.revealed ? ", known" : piece.moved ? ", has moved" : "";
  const note = !piece.rank && piece.guess ? `, marked ${rankName(piece.guess)}` : "";
  return `${piece.side} ${piece.rank ? rankName(piece.rank) : "piece"}${state}${note}`;
}

/** A figure, on a plate that warms with it. The piece keeps its side's colour. @param {{ share: number, text: string }} heat */
const drawHeat = ({ share, text }) =>
  svg(
    "g",
    { class: share < LEAST_WARM ? "heat" : "heat warm", style: `--heat: ${100 * share}%` },
    svg("rect", { x: 12, y: 53, width: 76, height: 32, rx: 10 }),
    svg("text", { x: 50, y: 69 }, text),
  );

/** @param {{ x: number, y: number }} from @param {{ x: number, y: number }} to @param {string} kind */
function drawArrow(from, to, kind) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = `M30-9H${length - 22}v-16l40 25-40 25V9H30z`;
  return svg("path", { class: kind, d, transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
}

/** Both pieces, face up, beside the square fought over. @param {string} side @param {Battle} battle @param {{ x: number, y: number }} at */
function drawBattle(side, battle, at) {
  const x = Math.min(Math.max(at.x, 180), 820);
  const y = at.y + (at.y < 250 ? 150 : -150);
  /** @param {"attacker" | "defender"} role @param {string} owner @param {number} centre */
  const fighter = (role, owner, centre) =>
    svg(
      "g",
      { class: battle.survivor === role ? "won" : "lost", transform: `translate(${centre - 50} -68)` },
      drawPiece({ side: owner, rank: battle[role] }),
      svg("path", { class: "cross", d: "M72 2l22 22M94 2L72 24" }),
      svg("text", { class: "name", x: 50, y: 118 }, rankName(battle[role])),
    );
  return svg(
    "g",
    { class: "battle", transform: `translate(${x} ${y})` },
    svg("rect", { x: -170, y: -86, width: 340, height: 168, rx: 22 }),
    fighter("attacker", side, -86),
    svg("path", { class: "strike", d: "M-16-20h32m-13-13l13 13L3-7" }),
    fighter("defender", otherSide(side), 86),
  );
}

function terrain() {
  const lines = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `M${100 * n} 0v1000M0 ${100 * n}h1000`).join("");
  const shore =
    "M52 12c34-9 62 5 96 0 30-3 44 18 41 46-3 28 4 54 0 86-3 32-22 47-52 44-28-3-52 4-82 1-30-3-46-20-43-50 3-28-4-52-1-80 2-26 15-42 41-47z";
  const waves = [
    [42, 66],
    [92, 104],
    [50, 142],
  ]
    .map(([x, y]) => `M${x} ${y}q8-9 16 0t16 0 16 0 16 0`)
    .join("");
  return [
    svg("rect", { class: "land", width: 1000, height: 1000, rx: 6 }),
    svg("rect", { class: "frontier", y: 400, width: 1000, height: 200 }),
    svg("path", { class: "lines", d: lines }),
    ...[200, 600].map((x) =>
      svg(
        "g",
        { transform: `translate(${x} 400)` },
        svg("rect", { class: "frontier", x: 1, y: 1, width: 198, height: 198 }),
        svg("path", { class: "lake", d: shore }),
        svg("path", { class: "waves", d: waves }),
      ),
    ),
  ];
}

// @ts-check
/** Stratego on the study board, from Red's view, from Blue's, or with both armies shown. */
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { announce } from "../../lib/notify.js";
import { createBoard } from "../../lib/stratego-board.js";
import { otherSide, pieceIcon, rankName } from "../../lib/stratego-pieces.js";
import { iconButton, segmented } from "../../lib/widgets.js";
import { turnInWords } from "../../views/stratego/record.js";
import review from "../review/stratego.js";
import master from "./master.js";
import { openPlayOn } from "./play-on.js";
import setup from "./setup.js";

/** @import { Turn } from "../../lib/stratego-board.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** @import { Study, Table } from "../board.js" */
/**
 * @typedef {object} Position
 * @property {Record<string, Piece>} pieces With every rank that the record has.
 * @property {string} turn
 * @property {Record<string, string[]>} legal
 * @property {Turn | null} [last]
 * @property {Record<string, string[]>} captured
 * @property {{ score: string } | null} [outcome]
 */

const SIDES = ["red", "blue"];

/** @type {import("../board.js").Game} */
export default {
  name: "stratego",
  sides: SIDES,
  secrets: true,
  notation: { move: /[a-j]\d+-[a-j]\d+/g, separator: " ", longest: 10_000 },
  route: "stratego/study/position",
  panels: [master, review, setup],
  createTable,
};

/** @param {Study} study @returns {Table} */
function createTable(study) {
  const node = h("div", { class: "table" });
  let facing = study.view ?? "red";
  let board = mountBoard();
  /** @type {string | null} */
  let selected = null;
  /** The piece that is drawn as picked up, here or by a panel. @type {string | null | undefined} */
  let held;
  /** The ply whose move has been acted out. */
  let enacted = study.cursor;

  function mountBoard() {
    const created = createBoard({ facing, onPick, onLift, onDrop: (_, target) => onPick(target) });
    fill(node, created.node);
    return created;
  }

  /** Put down any other piece, and pick this one up. @param {string} square */
  function onLift(square) {
    if (square === held) return;
    if (held) onPick(held);
    onPick(square);
  }

  /** @param {string} side */
  function face(side) {
    if (side === facing) return;
    facing = side;
    board = mountBoard();
  }

  /** @param {string} square */
  function onPick(square) {
    if (study.panel?.pick?.(square) || study.readOnly) return;
    /** @type {Position} */
    const { legal } = study.position;
    const move = selected && legal[selected]?.includes(square) && `${selected}-${square}`;
    selected = !move && square !== selected && square in legal ? square : null;
    if (move) void study.play(move);
    study.redraw();
  }

  /** @type {[string | null, string][]} */
  const views = [
    ["red", "Red's view"],
    ["blue", "Blue's view"],
    [null, "Both armies"],
  ];
  const view = segmented("Ranks on show", views, study.view, (side) => {
    study.view = side;
    face(side ?? facing);
    study.reopen();
  });
  const flip = iconButton("rotate", "Flip the board", () => {
    face(otherSide(facing));
    study.redraw();
  });
  const playOn = h("button", { onclick: () => openPlayOn(study) }, "Play from here");
  const losses = h("div", { class: "losses" });

  /** @param {Position} shown @param {{ selected?: string }} drawing */
  function draw({ pieces, legal, last, captured, outcome }, drawing) {
    const { cursor, panel, readOnly } = study;
    if (cursor !== enacted) selected = null;
    const targets = selected ? legal[selected] : [];
    board.draw({
      pieces: seenBy(study.view, pieces),
      selected,
      targets,
      last,
      movable: Object.keys(legal),
      ...drawing,
    });
    held = drawing.selected ?? selected;
    if (cursor !== enacted) board.enact(last ?? null, cursor.parent === enacted);
    if (cursor !== enacted && last?.battle) announce(turnInWords(last));
    enacted = cursor;
    fill(
      losses,
      SIDES.map((side) => lost(side, panel?.draft?.() ? [] : captured[side])),
    );
    playOn.hidden = readOnly || Boolean(outcome);
  }

  return { node, draw, status: [], footer: [losses, view, h("div", { class: "row fill" }, playOn, flip)] };
}

/** The pieces, less the ranks that a side was never shown. @param {string | null} side @param {Record<string, Piece>} pieces */
const seenBy = (side, pieces) =>
  Object.fromEntries(
    Object.entries(pieces).map(([square, piece]) => [
      square,
      piece && side && piece.side !== side && !piece.revealed ? { ...piece, rank: null } : piece,
    ]),
  );

/** @param {string} side @param {string[]} ranks */
const lost = (side, ranks) =>
  ranks.length > 0 &&
  h(
    "div",
    { role: "img", "aria-label": `${capital(side)} has lost: ${ranks.map(rankName).join(", ")}` },
    ranks.map((rank) => pieceIcon({ side, rank })),
  );

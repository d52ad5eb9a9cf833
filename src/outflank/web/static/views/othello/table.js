// @ts-check
/** The board and its panel. */
import { fill, h } from "../../lib/dom.js";
import { capital, sentence } from "../../lib/format.js";
import { openExport } from "../../lib/game/export.js";
import { adviserPicker, hintButton } from "../../lib/game/hint.js";
import { openImport } from "../../lib/game/import.js";
import {
  analysisInfo,
  demoControls,
  opponents,
  reviewButton,
  scoreboard,
  verdict,
  whenChanged,
} from "../../lib/game/parts.js";
import { Session } from "../../lib/game/session.js";
import { announce, toast } from "../../lib/notify.js";
import { createBoard, SQUARES } from "../../lib/othello-board.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { friendControls } from "../../lib/sharing/friend.js";
import { shareButton } from "../../lib/sharing/links.js";
import { isGuest } from "../../lib/sharing/secrets.js";
import { button, openDialog, toggle, toolButton } from "../../lib/widgets.js";
import { comparison } from "./compare.js";
import { moveList } from "./moves.js";
import { openNewGame } from "./new-game.js";
import { openRules } from "./rules.js";
import { openSheet } from "./sheet.js";

/** @import { Position } from "../../lib/othello-board.js" */
/** @import { Roster } from "../../lib/players.js" */
/**
 * `undo` and `redo` are the plies that those commands go to. A `line` that the bot is held to was
 * `kept` for some moves, and then has its own next `move` unless it has ended.
 * @typedef {Position & { start: string, transcript: string, moves: { move: string, side: string }[], last: string | null,
 *   passes: string[], undo: number | null, redo: number | null, opening: string | null,
 *   line: { kept: number, move: string | null } | null }} Board
 */
/** @typedef {import("../../lib/game/session.js").State<Board>} State */

const FLIP_MS = 650;
const PASS_MS = 1200;

/** @param {HTMLElement} root @param {State} state @param {Roster} roster @param {AbortSignal} signal */
export function mountTable(root, state, roster, signal) {
  const session = new Session(state, signal, {
    draw,
    hold: ({ board, ply }) => (board.moves[ply - 1]?.move === "pass" ? PASS_MS : FLIP_MS),
  });
  const board = createBoard({ onPick });
  const score = scoreboard(session, (seat) => {
    const side = seat ? "white" : "black";
    return {
      emblem: h("span", { class: `chip ${side}` }),
      count: session.state.board.discs[side],
      unit: "discs",
    };
  });
  const seek = (/** @type {"undo" | "redo"} */ way) => session.seek(({ board }) => board[way]);
  const undo = button("undo", "Undo", () => seek("undo"));
  const redo = button("redo", "Redo", () => seek("redo"));
  const review = reviewButton(session);
  const hint = hintButton(session, roster);
  const compare = comparison(session, signal, draw);
  const aids = h("div", { class: "row fill" }, undo, redo, hint.node, compare.button);
  const share = shareButton(() => session.state.id);
  const cards = [
    friendControls(session),
    demoControls(session),
    compare,
    opponents(session, roster),
    analysisInfo(session),
    moveList(session),
  ];
  const sheet = toolButton("print", "Print", () => openSheet(session.state), "Print this game");
  const owners = [
    button("plus", "New game", () => openNewGame(roster), { class: "primary" }),
    toolButton("upload", "Import", () => openImport(), "Import a game"),
    toolButton("download", "Export", () => openExport(session.state), "Export this game"),
    sheet,
    share,
  ];
  const speak = whenChanged(
    () => [session.state.id, session.state.ply],
    () => announce(commentary(session.state)),
  );

  fill(
    root,
    h(
      "div",
      { class: "stage game" },
      h("h1", { class: "unseen" }, "Othello"),
      score.node,
      h("div", { class: "table" }, board.node),
      h(
        "div",
        { class: "panel" },
        review.node,
        aids,
        cards.map(({ node }) => node),
        h(
          "div",
          { class: "toolbar" },
          !isGuest() && owners,
          toolButton("sliders", "Settings", openSettings),
          toolButton("book", "Rules", openRules),
        ),
      ),
    ),
  );
  addEventListener("keydown", onKey, { signal });
  session.start();

  function draw() {
    const { board: position } = session.state;
    const { marks, labels, notes } = compare.onBoard();
    if (session.hint) {
      marks[session.hint] = "var(--hint)";
      if (session.hint in labels) notes[session.hint] += ", hint";
      else labels[session.hint] = "hint";
    }
    board.node.classList.toggle("unmarked", !setting("othello.marks", true));
    board.draw({ ...position, legal: session.personToMove ? position.legal : {}, marks, labels, notes });
    score.draw(passNotice(session.state));
    [undo.disabled, redo.disabled] = [position.undo === null || session.binding, position.redo === null];
    [aids.hidden, sheet.hidden, compare.button.hidden] = [session.invited, session.invited, !session.aided];
    share.hidden = !session.state.finished;
    for (const part of [review, hint, ...cards]) part.draw();
    speak();
  }

  /** @param {string} square */
  function onPick(square) {
    const { board: position } = session.state;
    if (!session.personToMove || !Object.keys(position.legal).length) return;
    if (square in position.legal) void session.play(square, after(position, square));
    else if (position.cells[SQUARES.indexOf(square)] === "-")
      toast(`A disc on ${square} would outflank nothing.`);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    void seek(event.shiftKey ? "redo" : "undo");
  }

  function openSettings() {
    openDialog(
      "Settings",
      toggle("Show legal moves", setting("othello.marks", true), (on) => {
        saveSetting("othello.marks", on);
        draw();
      }),
      session.aided && adviserPicker("othello", roster),
    );
  }
}

/** The board once the discs that the server named for `square` have turned. @param {Board} board @param {string} square */
function after(board, square) {
  const turned = new Set([square, ...board.legal[square]]);
  const cells = SQUARES.map((name, i) =>
    turned.has(name) ? { black: "X", white: "O" }[board.turn] : board.cells[i],
  );
  return { ...board, cells: cells.join(""), legal: {}, last: square };
}

/** @param {State} state */
function passNotice({ board: { passes }, seats, sides, result, side: mine }) {
  if (result || !passes.length) return "";
  const side = passes[passes.length - 1];
  const times = passes.filter((passer) => passer === side).length;
  const seat = sides.indexOf(side);
  const who = (mine === null ? seats[seat].name === "You" : seat === mine) ? "You" : capital(side);
  return `${who} had no legal move and passed${times > 1 ? ` ${times} times in a row` : ""}.`;
}

/** What a screen reader says of a new position. @param {State} state */
function commentary(state) {
  const { board, ply, result } = state;
  const played = board.moves.slice(0, ply).findLast(({ move }) => move !== "pass");
  return [
    played && `${capital(played.side)} plays ${played.move}.`,
    `Black ${board.discs.black}, White ${board.discs.white}.`,
    result ? `${verdict(state)}. ${sentence(result.text)}` : `${capital(board.turn)} to move.`,
  ]
    .filter(Boolean)
    .join(" ");
}

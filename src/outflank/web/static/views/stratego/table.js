// @ts-check
/** The board and its panel. */
import { fill, h } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { openExport } from "../../lib/game/export.js";
import { adviserPicker, hintButton } from "../../lib/game/hint.js";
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
import { announce } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { friendControls } from "../../lib/sharing/friend.js";
import { shareButton } from "../../lib/sharing/links.js";
import { isGuest } from "../../lib/sharing/secrets.js";
import { createBoard } from "../../lib/stratego-board.js";
import { pieceIcon } from "../../lib/stratego-pieces.js";
import { button, confirmFirst, openDialog, segmented, toolButton } from "../../lib/widgets.js";
import { openGuide } from "./guide.js";
import { pieceNotes } from "./notes.js";
import { botsRead } from "./read.js";
import { record, turnInWords } from "./record.js";
import { replayControls } from "./replay.js";

/** @import { Roster } from "../../lib/players.js" */
/** @import { Turn } from "../../lib/stratego-board.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/**
 * @typedef {object} Board
 * @property {Record<string, Piece>} pieces
 * @property {Record<string, string[]>} legal Where each of the mover's pieces may go.
 * @property {(Turn & { number: number })[]} recent The latest moves, oldest first.
 * @property {Record<string, Record<string, number>>} armies Each side's ranks at the start.
 * @property {Record<string, Record<string, number>>} captured Those that it has lost.
 * @property {string} warning Of a draw that is near.
 * @property {boolean} open Whether both armies show, and earlier moves may be replayed.
 */
/** @typedef {import("../../lib/game/session.js").State<Board>} State */

const STEP_MS = 450;
const BATTLE_MS = 1350;

/**
 * @param {HTMLElement} root @param {State} state @param {Roster} roster @param {AbortSignal} signal
 * @param {number | null} ply Where to open the replay.
 */
export function mountTable(root, state, roster, signal, ply) {
  const session = new Session(state, signal, {
    draw,
    hold: ({ board }) => (board.recent.at(-1)?.battle ? BATTLE_MS : STEP_MS),
  });
  const replay = replayControls(session, signal, { redraw: draw, watch: (square) => read.watch(square) });
  /** The live position, or the one being replayed. */
  const shown = () => replay.state() ?? session.state;
  /** @type {string | null} */
  let selected = null;
  let enacted = state.board.recent.at(-1)?.number ?? 0;

  const facing =
    state.sides[state.side ?? Number(state.seats[0].player !== null && state.seats[1].player === null)];
  const board = createBoard({ facing, onPick, onLift, onDrop: (_, target) => onPick(target) });
  const score = scoreboard(session, (seat) => {
    const side = state.sides[seat];
    const count = Object.values(shown().board.pieces).filter((piece) => piece.side === side).length;
    return { emblem: pieceIcon({ side, rank: null }), count, unit: "pieces" };
  });
  const read = botsRead(shown, signal, draw, () => session.aided);
  const notes = pieceNotes(session, board.node, signal, draw);
  const hint = hintButton(session, roster);
  const resign = button("flag", "Resign", () =>
    confirmFirst("Resign this game?", "The game ends, and both armies are shown.", "Resign", () =>
      session.command("resign"),
    ),
  );
  const playing = h("div", { class: "row fill" }, hint.node, resign);
  const share = shareButton(() => session.state.id);
  const cards = [
    reviewButton(session),
    friendControls(session),
    demoControls(session),
    notes,
    replay,
    read,
    analysisInfo(session, () => !replay.state()),
    record(shown),
    opponents(session, roster),
  ];
  const speak = whenChanged(
    () => [shown().ply, shown().result],
    () => announce(commentary(shown())),
  );

  fill(
    root,
    h(
      "div",
      { class: "stage game" },
      h("h1", { class: "unseen" }, "Stratego"),
      score.node,
      h("div", { class: "table" }, h("div", { class: "noted" }, board.node, notes.palette)),
      h(
        "div",
        { class: "panel" },
        playing,
        cards.map(({ node }) => node),
        h(
          "div",
          { class: "toolbar" },
          button(
            "plus",
            "New game",
            () => {
              location.hash = link("stratego/new");
            },
            { class: "primary owner-only" },
          ),
          !isGuest() && [
            toolButton("download", "Export", () => openExport(session.state), "Export this game"),
            share,
          ],
          toolButton("sliders", "Settings", openSettings),
          toolButton("book", "Rules", openGuide, "Pieces and rules"),
        ),
      ),
    ),
  );
  session.start();
  if (ply !== null && state.board.open) void replay.go(ply || 0);

  function canMove() {
    return session.personToMove && !replay.state() && Object.keys(session.state.board.legal).length > 0;
  }

  function draw() {
    const { pieces, legal, recent, warning } = shown().board;
    const last = recent.at(-1) ?? null;
    const fresh = (last?.number ?? 0) !== enacted;
    if (fresh || !canMove()) selected = null;
    const [source, target] = (!replay.state() && session.hint?.split("-")) || [];
    const arrow = source ? { source, target } : null;
    board.draw({
      selected,
      last,
      arrow,
      targets: selected ? legal[selected] : [],
      movable: canMove() ? Object.keys(legal) : [],
      ...read.onBoard(),
      ...notes.onBoard(pieces),
    });
    if (fresh) board.enact(last, last?.number === enacted + 1);
    enacted = last?.number ?? 0;
    score.draw(warning);
    share.hidden = !session.state.finished;
    playing.hidden = session.demo || session.invited || !session.state.playable || replay.state() !== null;
    for (const part of [hint, ...cards]) part.draw();
    speak();
  }

  /** @param {string} square */
  function onLift(square) {
    if (square !== selected) onPick(square);
  }

  /** @param {string} square */
  function onPick(square) {
    const { board: position, sides, turn } = shown();
    const own = position.pieces[square]?.side === sides[turn];
    if (notes.pick(selected ? null : square)) return;
    if (selected && !own)
      return void session.play(`${selected}-${square}`, afterStep(position, selected, square));
    selected = own && square !== selected ? square : null;
    read.watch(square);
    draw();
  }

  function openSettings() {
    openDialog(
      "Settings",
      h(
        "div",
        { class: "field" },
        h("span", {}, "Rank numbers"),
        segmented(
          "Rank numbers",
          [
            [10, "Marshal is 10"],
            [1, "Marshal is 1"],
          ],
          setting("stratego.marshal", 10),
          (number) => {
            saveSetting("stratego.marshal", number);
            draw();
          },
        ),
      ),
      session.aided && adviserPicker("stratego", roster),
    );
  }
}

/**
 * The board after a move that the server has called legal, with nothing more to play. An attack
 * moves nothing yet, since only the server knows its result.
 * @param {Board} board @param {string} source @param {string} target
 */
function afterStep(board, source, target) {
  if (!board.legal[source]?.includes(target)) return undefined;
  if (target in board.pieces) return { ...board, legal: {} };
  const { [source]: piece, ...others } = board.pieces;
  const turn = { side: piece.side, source, target, number: (board.recent.at(-1)?.number ?? 0) + 1 };
  return {
    ...board,
    pieces: { ...others, [target]: { ...piece, moved: true } },
    legal: {},
    recent: [...board.recent, turn],
  };
}

/** What a screen reader says of a new position. @param {State} state */
function commentary(state) {
  const last = state.board.recent.at(-1);
  const played = last ? turnInWords(last) : "";
  return state.result ? `${played} ${verdict(state)}. ${sentence(state.result.text)}` : played;
}

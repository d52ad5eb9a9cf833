// @ts-check
/** Arranging an army: its board, its tools and its coach, for a view to lay out. */
import { get, latest } from "../api.js";
import { fill, h } from "../dom.js";
import { announce } from "../notify.js";
import { createBoard, homeSquares } from "../stratego-board.js";
import { otherSide, rankName } from "../stratego-pieces.js";
import { button } from "../widgets.js";
import { setupCoach } from "./coach.js";
import { Drafts } from "./drafts.js";
import { savedSetups } from "./saved-setups.js";

/** @import { Piece } from "../stratego-pieces.js" */
/** A locked army is on show but cannot be changed, and a hidden one lies face down. @typedef {"edit" | "locked" | "hidden"} Mode */

/** @type {[string, string][]} */
export const ARMIES = [
  ["classic", "Classic · 40"],
  ["barrage", "Barrage · 8"],
  ["duel", "Duel · 10"],
];

const HOW = "Drag a piece, or pick two, to swap them.";

/** @param {string} line */
const mirrored = (line) => line.replace(/.{10}/g, (row) => [...row].reverse().join(""));

/**
 * @param {object} options
 * @param {string} options.army
 * @param {string} options.side
 * @param {AbortSignal} options.signal
 * @param {boolean} [options.guest] A guest has no saved setups, and no quick games.
 * @param {() => unknown} [options.onChange] Hears of each new arrangement, and of the coach's answer.
 */
export async function armyEditor({ army, side, signal, guest = false, onChange }) {
  const newFormation = latest(signal);
  const drafts = new Drafts();
  let line = drafts.line(army) ?? (await formation(army));
  /** @type {Mode} */
  let mode = "edit";
  /** The place in the line of the piece that is picked up. @type {number | null} */
  let held = null;
  let board = newBoard();

  const saved = guest ? null : await savedSetups(() => ({ army, line }), arrange, signal);
  const coach = setupCoach(signal, !guest, () => {
    draw();
    onChange?.();
  });
  const [table, advice] = [h("div", { class: "table" }, board.node), h("p", { role: "status" })];
  const undo = button("undo", "Undo", takeBack);
  const tools = h(
    "div",
    { class: "row fill" },
    button("shuffle", "Reshuffle", async () => arrange(await formation(army))),
    button("mirror", "Mirror", () => arrange(mirrored(line))),
    undo,
    saved?.button,
  );
  const more = h("div", { class: "panel" }, coach.node, saved?.node);
  addEventListener("keydown", onKey, { signal });
  arrange(line);

  function newBoard() {
    return createBoard({ facing: side, onPick, onLift: hold, onDrop: swap });
  }

  /** @param {string} kind @returns {Promise<string>} */
  async function formation(kind) {
    return (await get(`stratego/formation?${new URLSearchParams({ army: kind })}`, newFormation())).line;
  }

  /** @param {string} arranged */
  function arrange(arranged) {
    newFormation();
    [line, held] = [arranged, null];
    drafts.keep(army, line);
    undo.disabled = !drafts.canUndo(army);
    saved?.draw();
    coach.examine(line, side);
    draw();
  }

  function takeBack() {
    arrange(drafts.undo(army));
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, ctrlKey, metaKey, shiftKey, target }) {
    const typing =
      target instanceof Element && target.closest("dialog, input:not([type=radio], [type=checkbox])");
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !typing && mode === "edit") takeBack();
  }

  function draw() {
    const [home, enemy, editing] = [homeSquares(side), otherSide(side), mode === "edit"];
    /** @type {Record<string, Piece>} */
    const pieces = {};
    if (!line.includes("."))
      for (const square of homeSquares(enemy)) pieces[square] = { side: enemy, rank: null };
    home.forEach((square, place) => {
      if (line[place] !== ".") pieces[square] = { side, rank: mode === "hidden" ? null : line[place] };
    });
    board.draw({
      pieces,
      selected: held === null ? null : home[held],
      targets: held === null ? [] : home.filter((square) => !pieces[square]),
      ...(editing && { movable: home.filter((square) => pieces[square]), ...coach.onBoard() }),
    });
    tools.hidden = more.hidden = advice.hidden = !editing;
    const [fault] = coach.check?.faults ?? [];
    const open = coach.check?.remarks.some(({ path }) => path.length > 0);
    const ready = `This formation is ready to play${open ? ", but mind the Scout's line to your Flag." : `. ${HOW}`}`;
    const text = fault?.text ?? (coach.check ? ready : HOW);
    if (advice.textContent !== text) advice.textContent = text;
    advice.className = fault ? "advice bad small" : "advice muted small";
  }

  /** Pick up the piece on a square, if it is one of mine. @param {string | null} square */
  function hold(square) {
    const place = homeSquares(side).indexOf(square ?? "");
    held = place >= 0 && line[place] !== "." ? place : null;
    draw();
  }

  /** @param {string} source @param {string} target */
  function swap(source, target) {
    const [first, second] = [source, target].map((square) => homeSquares(side).indexOf(square));
    if (second < 0 || first === second) return hold(null);
    const letters = [...line];
    [letters[first], letters[second]] = [letters[second], letters[first]];
    arrange(letters.join(""));
    board.slide(source, target);
    board.slide(target, source);
    announce(`${rankName(line[second])} placed on ${target}.`);
  }

  /** @param {string} square */
  function onPick(square) {
    if (mode !== "edit") return;
    if (held === null) return hold(square);
    swap(homeSquares(side)[held], square);
  }

  return {
    table,
    advice,
    /** The row of tools, then the coach and the saved setups. */
    cards: [tools, more],
    get army() {
      return army;
    },
    get line() {
      return line;
    },
    /** False once the army is known to have no legal move. */
    get playable() {
      return coach.check?.playable ?? true;
    },
    /** @param {string} kind */
    async setArmy(kind) {
      const drafted = drafts.line(kind) ?? (await formation(kind));
      army = kind;
      arrange(drafted);
    },
    /** @param {string} chosen */
    setSide(chosen) {
      side = chosen;
      board = newBoard();
      fill(table, board.node);
      arrange(line);
    },
    /** @param {Mode} chosen @param {string | null} [shown] Another line, such as the one handed in. */
    setMode(chosen, shown) {
      [mode, held] = [chosen, null];
      if (shown && shown !== line) arrange(shown);
      else draw();
    },
    /** Drop the draft, once its game has begun. */
    forget: () => drafts.forget(army),
  };
}

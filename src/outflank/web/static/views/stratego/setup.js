// @ts-check
/** Setting up an army, and starting the game. */
import { get, latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { openImport } from "../../lib/game/import.js";
import { announce, cancelled } from "../../lib/notify.js";
import { linkedSeat, PERSON, playerPicker } from "../../lib/players.js";
import { link, remember } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { createBoard } from "../../lib/stratego-board.js";
import { otherSide, pieceIcon, rankName } from "../../lib/stratego-pieces.js";
import { button, once, segmented, toolButton } from "../../lib/widgets.js";
import { Drafts } from "./drafts.js";
import { openGuide } from "./guide.js";
import { savedSetups } from "./saved-setups.js";

/** @import { Roster } from "../../lib/players.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */

const PLACES = 40;
/** @type {[string, string][]} */
const ARMIES = [
  ["classic", "Classic · 40"],
  ["barrage", "Barrage · 8"],
  ["duel", "Duel · 10"],
];

/** The squares on which a setup line's characters stand. @param {string} side */
export const homeSquares = (side) =>
  Array.from({ length: PLACES }, (_, place) => {
    const index = side === "red" ? place : 99 - place;
    return `${"abcdefghij"[index % 10]}${Math.floor(index / 10) + 1}`;
  });

/** @param {HTMLElement} root @param {URLSearchParams} query @param {Roster} roster @param {AbortSignal} signal */
export async function mountSetup(root, query, roster, signal) {
  const [newFormation, newCheck] = [latest(signal), latest(signal)];
  const drafts = new Drafts();
  let army = query.get("army") ?? drafts.army ?? setting("stratego.army", "classic");
  let line = drafts.line(army) ?? (await formation(army));
  /** Why the army cannot be played, once the server has said. @type {string[] | null} */
  let faults = null;
  let side = setting("stratego.side", "red");
  let demo = false;
  /** @type {number | null} */
  let held = null;
  let board = createBoard({ facing: side, onPick });

  const vs = query.get("vs");
  const usual = vs
    ? linkedSeat(roster, vs)
    : setting("stratego.opponent", { player: roster.opponent, time: null });
  const [opponent, red, blue] = ["Opponent", "Red", "Blue"].map((label) =>
    playerPicker({ roster, label, seat: usual }),
  );
  const saved = await savedSetups(
    () => ({ army, line }),
    (loaded) => arrange(loaded),
    signal,
  );
  const [table, who, armies] = [
    h("div", { class: "table" }, board.node),
    h("div", { class: "stack" }),
    h("div"),
  ];
  const [heading, advice] = [h("h1"), h("p", { role: "status" })];
  const undo = button("undo", "Undo", () => arrange(drafts.undo(army)));
  const begin = button("play", "Start the game", once(start), { class: "primary large" });
  const sides = segmented(
    "Your side",
    [
      ["red", [pieceIcon({ side: "red", rank: null }), "Red, first"]],
      ["blue", [pieceIcon({ side: "blue", rank: null }), "Blue, second"]],
    ],
    side,
    turnBoard,
  );
  const arranging = h(
    "section",
    { class: "card" },
    h(
      "div",
      { class: "row fill" },
      button("shuffle", "Reshuffle", async () => arrange(await formation(army))),
      undo,
      saved.button,
    ),
    saved.node,
  );

  fill(
    root,
    h(
      "div",
      { class: "stage game setup" },
      h("section", { class: "card scoreboard" }, heading, advice),
      table,
      h(
        "div",
        { class: "panel" },
        h(
          "section",
          { class: "card" },
          armies,
          segmented(
            "Who plays",
            [
              [false, "Against a bot"],
              [true, "Watch two bots"],
            ],
            demo,
            (on) => {
              demo = on;
              drawPlayers();
            },
          ),
          who,
        ),
        h(
          "div",
          { class: "toolbar" },
          begin,
          toolButton("upload", "Import", () => openImport(), "Import a game or setups"),
          toolButton("book", "Rules", openGuide, "Pieces and rules"),
        ),
        arranging,
      ),
    ),
  );
  drawArmies();
  drawPlayers();
  void arrange(line);

  /** @param {string} kind @returns {Promise<string>} */
  async function formation(kind) {
    return (await get(`stratego/formation?${new URLSearchParams({ army: kind })}`, newFormation())).line;
  }

  /** @param {string} arranged */
  async function arrange(arranged) {
    newFormation();
    [line, held] = [arranged, null];
    drafts.keep(army, line);
    undo.disabled = !drafts.canUndo(army);
    saved.draw();
    draw();
    faults = null; // what was said of the last arrangement stays on show until the answer comes
    faults = await get(`stratego/faults?${new URLSearchParams({ line })}`, newCheck());
    drawAdvice();
  }

  /** @param {string} chosen */
  async function changeArmy(chosen) {
    const drafted = drafts.line(chosen) ?? (await formation(chosen).catch(revertArmies));
    army = chosen;
    remember(link("stratego/new", { army, vs }));
    await arrange(drafted);
  }

  /** @param {unknown} error @returns {never} */
  function revertArmies(error) {
    if (!cancelled(error)) drawArmies();
    throw error;
  }

  function drawArmies() {
    fill(armies, segmented("Army", ARMIES, army, changeArmy));
  }

  function drawAdvice() {
    const [fault] = (!demo && faults) || [];
    const usualAdvice = `${faults ? "This formation is ready to play. " : ""}Pick any two pieces to swap them.`;
    heading.textContent = demo ? "Watch two bots" : "Set up your army";
    advice.textContent = demo
      ? "Each sets up its own army, and you see both."
      : fault
        ? sentence(fault)
        : usualAdvice;
    advice.className = fault ? "bad small" : "muted small";
    begin.disabled = Boolean(fault);
  }

  /** @param {string} chosen */
  function turnBoard(chosen) {
    side = chosen;
    board = createBoard({ facing: side, onPick });
    fill(table, board.node);
    draw();
  }

  function drawPlayers() {
    fill(who, demo ? [red.node, blue.node] : [sides, opponent.node]);
    arranging.hidden = demo;
    drawAdvice();
    draw();
  }

  function draw() {
    const enemy = otherSide(side);
    const home = homeSquares(side);
    /** @type {Record<string, Piece>} */
    const pieces = {};
    if (!line.includes("."))
      for (const square of homeSquares(enemy)) pieces[square] = { side: enemy, rank: null };
    home.forEach((square, place) => {
      if (line[place] !== ".") pieces[square] = { side, rank: demo ? null : line[place] };
    });
    const targets = held === null ? [] : home.filter((_, place) => line[place] === ".");
    board.draw({ pieces, targets, selected: held === null ? null : home[held] });
  }

  /** @param {string} square */
  function onPick(square) {
    const home = homeSquares(side);
    const [first, second] = [held, home.indexOf(square)];
    if (demo) return;
    if (first === null || second < 0 || first === second) {
      held = first === null && second >= 0 && line[second] !== "." ? second : null;
      return draw();
    }
    const letters = [...line];
    [letters[first], letters[second]] = [letters[second], letters[first]];
    void arrange(letters.join(""));
    board.slide(home[first], square);
    board.slide(square, home[first]);
    announce(`${rankName(line[second])} placed on ${square}.`);
  }

  async function start() {
    const facing = side === "red" ? [PERSON, opponent.seat()] : [opponent.seat(), PERSON];
    const { id } = await post(
      "stratego/games",
      demo ? { army, seats: [red.seat(), blue.seat()] } : { army, seats: facing, setup: line },
    );
    saveSetting("stratego.opponent", opponent.seat());
    saveSetting("stratego.side", side);
    saveSetting("stratego.army", army);
    if (!demo) drafts.forget(army);
    location.hash = link(`stratego/${id}`);
  }
}

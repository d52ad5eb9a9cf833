// @ts-check
/** Setting up an army, and starting the game. */
import { get, latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { openImport } from "../../lib/game/files.js";
import { announce } from "../../lib/notify.js";
import { PERSON, playerPicker } from "../../lib/players.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { createBoard } from "../../lib/stratego-board.js";
import { pieceIcon, rankName } from "../../lib/stratego-pieces.js";
import { button, iconButton, segmented } from "../../lib/widgets.js";
import { openGuide } from "./guide.js";
import { savedSetups } from "./saved-setups.js";

/** @import { Roster } from "../../lib/players.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */

const PLACES = 40;
/** @type {[string, string][]} */
const ARMIES = [["classic", "Classic · 40"], ["barrage", "Barrage · 8"], ["duel", "Duel · 10"]];

/** The squares on which a setup line's characters stand. @param {string} side */
export const homeSquares = (side) =>
  Array.from({ length: PLACES }, (_, place) => {
    const index = side === "red" ? place : 99 - place;
    return `${"abcdefghij"[index % 10]}${Math.floor(index / 10) + 1}`;
  });

/** @param {HTMLElement} root @param {URLSearchParams} query @param {Roster} roster @param {AbortSignal} signal */
export async function mountSetup(root, query, roster, signal) {
  const newFormation = latest(signal);
  /** The army being arranged outlives a reload, until its game starts. */
  const draft = JSON.parse(sessionStorage.getItem("outflank.draft") ?? "null");
  let army = query.get("army") ?? draft?.army ?? setting("stratego.army", "classic");
  let line = draft?.army === army ? draft.line : await formation();
  let side = setting("stratego.side", "red");
  let demo = false;
  /** @type {number | null} */
  let held = null;
  let board = createBoard({ facing: side, onPick });

  const usual = query.has("vs") ? { player: query.get("vs"), time: null } : setting("stratego.opponent", { player: roster.opponent, time: null });
  const [opponent, red, blue] = ["Opponent", "Red", "Blue"].map((label) => playerPicker({ roster, label, seat: usual }));
  const saved = await savedSetups(() => ({ army, line }), (loaded) => arrange(loaded), signal);
  const [table, who] = [h("div", { class: "table" }, board.node), h("div", { class: "stack" })];
  const sides = segmented("Your side",
    [["red", [pieceIcon({ side: "red", rank: null }), "Red, first"]], ["blue", [pieceIcon({ side: "blue", rank: null }), "Blue, second"]]],
    side, turnBoard);
  const arranging = h("section", { class: "card" },
    h("div", { class: "row fill" }, button("shuffle", "Reshuffle", async () => arrange(await formation())), saved.button),
    saved.node);

  fill(root,
    h("div", { class: "stage game setup" },
      h("section", { class: "card scoreboard" },
        h("h1", {}, "Set up your army"),
        h("p", { class: "muted small" }, "This formation is ready to play. Pick any two pieces to swap them.")),
      table,
      h("div", { class: "panel" },
        h("section", { class: "card" },
          segmented("Army", ARMIES, army, async (chosen) => ((army = chosen), arrange(await formation()))),
          segmented("Who plays", [[false, "Against a bot"], [true, "Watch two bots"]], demo, (on) => ((demo = on), drawPlayers())),
          who),
        h("div", { class: "row fill" },
          button("play", "Start the game", start, { class: "primary large" }),
          iconButton("upload", "Import a game or setups", () => openImport()),
          iconButton("book", "Pieces and rules", openGuide)),
        arranging)));
  drawPlayers();
  arrange(line);

  async function formation() {
    return (await get(`stratego/formation?${new URLSearchParams({ army })}`, newFormation())).line;
  }

  /** @param {string} arranged */
  function arrange(arranged) {
    [line, held] = [arranged, null];
    sessionStorage.setItem("outflank.draft", JSON.stringify({ army, line }));
    saved.draw();
    draw();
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
    draw();
  }

  function draw() {
    const enemy = side === "red" ? "blue" : "red";
    const home = homeSquares(side);
    /** @type {Record<string, Piece>} */
    const pieces = {};
    if (!line.includes(".")) for (const square of homeSquares(enemy)) pieces[square] = { side: enemy, rank: null };
    home.forEach((square, place) => line[place] !== "." && (pieces[square] = { side, rank: demo ? null : line[place] }));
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
    arrange(letters.join(""));
    board.slide(home[first], square);
    board.slide(square, home[first]);
    announce(`${rankName(line[second])} placed on ${square}.`);
  }

  async function start() {
    const facing = side === "red" ? [PERSON, opponent.seat()] : [opponent.seat(), PERSON];
    const { id } = await post("stratego/games", demo ? { army, seats: [red.seat(), blue.seat()] } : { army, seats: facing, setup: line });
    saveSetting("stratego.opponent", opponent.seat());
    saveSetting("stratego.side", side);
    saveSetting("stratego.army", army);
    sessionStorage.removeItem("outflank.draft");
    location.hash = link(`stratego/${id}`);
  }
}

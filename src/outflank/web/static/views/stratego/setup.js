// @ts-check
/** A new game: who plays, and with which army. */
import { post } from "../../lib/api.js";
import { Drafts } from "../../lib/army/drafts.js";
import { ARMIES, armyEditor } from "../../lib/army/editor.js";
import { fill, h } from "../../lib/dom.js";
import { clockPicker } from "../../lib/game/clock.js";
import { openImport } from "../../lib/game/import.js";
import { cancelled } from "../../lib/notify.js";
import { keptSeat, linkedSeat, PERSON, playerPicker } from "../../lib/players.js";
import { link, remember } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { pieceIcon } from "../../lib/stratego-pieces.js";
import { button, once, segmented, toolButton } from "../../lib/widgets.js";
import { openGuide } from "./guide.js";

/** @import { Roster } from "../../lib/players.js" */

/** @param {HTMLElement} root @param {URLSearchParams} query @param {Roster} roster @param {AbortSignal} signal */
export async function mountSetup(root, query, roster, signal) {
  let side = setting("stratego.side", "red");
  let demo = false;

  const vs = query.get("vs");
  const usual = vs ? linkedSeat(roster, vs) : keptSeat(roster, "stratego.opponent", roster.opponent);
  const [opponent, red, blue] = ["Opponent", "Red", "Blue"].map((label) =>
    playerPicker({ roster, label, seat: usual, suggest: label === "Opponent" ? "stratego" : undefined }),
  );
  const editor = await armyEditor({
    army: query.get("army") ?? new Drafts().army ?? setting("stratego.army", "classic"),
    side,
    signal,
    onChange: drawStart,
  });
  const { node: clockFields, clock } = clockPicker("stratego");
  const [tools, coach] = editor.cards;
  const [heading, who, armies] = [h("h1"), h("div", { class: "stack" }), h("div")];
  const watching = h("p", { class: "advice muted small" }, "Each sets up its own army, and you see both.");
  const begin = button("play", "Start the game", once(start), { class: "primary large" });
  const sides = segmented(
    "Your side",
    [
      ["red", [pieceIcon({ side: "red", rank: null }), "Red, first"]],
      ["blue", [pieceIcon({ side: "blue", rank: null }), "Blue, second"]],
    ],
    side,
    (chosen) => {
      side = chosen;
      editor.setSide(side);
    },
  );

  fill(
    root,
    h(
      "div",
      { class: "stage game setup" },
      h("section", { class: "card scoreboard" }, heading, editor.advice, watching),
      editor.table,
      h(
        "div",
        { class: "panel" },
        tools,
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
          clockFields,
          h("a", { class: "small", href: link("friend/stratego") }, "Or play a friend, on two screens"),
        ),
        h(
          "div",
          { class: "toolbar" },
          begin,
          toolButton("upload", "Import", () => openImport(), "Import a game or setups"),
          toolButton("book", "Rules", openGuide, "Pieces and rules"),
        ),
        coach,
      ),
    ),
  );
  drawArmies();
  drawPlayers();

  /** @param {string} army */
  async function changeArmy(army) {
    try {
      await editor.setArmy(army);
    } catch (error) {
      if (!cancelled(error)) drawArmies();
      throw error;
    }
    remember(link("stratego/new", { army, vs }));
  }

  function drawArmies() {
    fill(armies, segmented("Army", ARMIES, editor.army, changeArmy));
  }

  function drawStart() {
    begin.disabled = !demo && !editor.playable;
  }

  function drawPlayers() {
    heading.textContent = demo ? "Watch two bots" : "Set up your army";
    watching.hidden = !demo;
    fill(who, demo ? [red.node, blue.node] : [sides, opponent.node]);
    editor.setMode(demo ? "hidden" : "edit");
    drawStart();
  }

  async function start() {
    const { army, line } = editor;
    const facing = side === "red" ? [PERSON, opponent.seat()] : [opponent.seat(), PERSON];
    const players = demo ? { seats: [red.seat(), blue.seat()] } : { seats: facing, setup: line };
    const { id } = await post("stratego/games", { army, clock: clock(), ...players });
    saveSetting("stratego.opponent", opponent.seat());
    saveSetting("stratego.side", side);
    saveSetting("stratego.army", army);
    if (!demo) editor.forget();
    location.hash = link(`stratego/${id}`);
  }
}

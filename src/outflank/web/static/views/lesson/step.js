// @ts-check
/** One position of the lesson. The server plays Blue, and says how it went. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { announce } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { createBoard } from "../../lib/stratego-board.js";
import { pieceIcon, RANKS, rankName, rankNumber } from "../../lib/stratego-pieces.js";
import { button, toolButton } from "../../lib/widgets.js";
import { openGuide } from "../stratego/guide.js";
import { turnInWords } from "../stratego/record.js";

/** @import { Turn } from "../../lib/stratego-board.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** @typedef {{ pieces: Record<string, Piece>, legal: Record<string, string[]>, last: Turn | null, watched: string | null }} Frame */
/**
 * @typedef {object} Attempt
 * @property {Frame[]} frames The board after my last move, and after any reply.
 * @property {boolean} solved
 * @property {string} verdict Empty while it goes on.
 * @property {string | null} hint
 * @property {string} prompt
 */

const STEP_MS = 350;
const BATTLE_MS = 1350;

/** Some ranks with their names. @param {(string | null)[]} ranks */
export const rankLadder = (ranks) =>
  h(
    "ul",
    { class: "ladder", "aria-label": "Pieces" },
    [...RANKS.keys()]
      .filter((rank) => ranks.includes(rank))
      .map((rank) => h("li", {}, pieceIcon({ side: "red", rank }), rankName(rank))),
  );

/**
 * @param {HTMLElement} root
 * @param {{ number: number, title: string, task: string }} step
 * @param {HTMLElement} contents Links to every step.
 * @param {AbortSignal} signal
 */
export async function mountStep(root, { number, title, task }, contents, signal) {
  const newRequest = latest(signal);
  /** @type {string[]} */
  let moves = [];
  /** @type {Attempt} */
  let attempt = await post("stratego/lesson", { step: number }, signal);
  let [frame] = attempt.frames;
  /** @type {string | null} */
  let selected = null;
  /** Whether the solution is being shown, move by move. */
  let guided = false;
  /** Whether a move is on its way. */
  let busy = false;

  const board = createBoard({ onPick, onLift: hold, onDrop: (_, target) => onPick(target) });
  const verdict = h("p", { role: "status" });
  const next = h(
    "a",
    { class: "button primary large", href: link(`lesson/${number + 1}`) },
    "Next",
    icon("forward"),
  );
  const again = button("undo", "Try again", () => play([]));
  const show = button("bulb", "Show me", async () => {
    guided = true;
    if (attempt.hint) draw();
    else await play([]);
  });
  const actions = h("div", { class: "row fill" }, again, show, next);
  fill(
    root,
    h(
      "div",
      { class: "stage game" },
      h("section", { class: "card scoreboard" }, h("h1", {}, `${number}. ${title}`), h("p", {}, task)),
      h("div", { class: "table" }, board.node),
      h(
        "div",
        { class: "panel" },
        verdict,
        actions,
        h(
          "section",
          { class: "card" },
          h("h2", {}, "The pieces here"),
          rankLadder(Object.values(frame.pieces).map(({ rank }) => rank)),
          h(
            "p",
            { class: "muted small" },
            `A ${rankNumber("M") === "10" ? "higher" : "lower"} number is stronger.`,
          ),
        ),
        h("div", { class: "spread" }, contents, toolButton("book", "Rules", openGuide, "Pieces and rules")),
      ),
    ),
  );
  draw();

  function draw() {
    const said = busy ? "" : attempt.verdict;
    const legal = busy || said ? {} : frame.legal;
    const [source, target] = (guided && !busy && attempt.hint?.split("-")) || [];
    board.draw({
      ...frame,
      selected,
      targets: selected ? legal[selected] : [],
      movable: Object.keys(legal),
      arrow: source ? { source, target } : null,
    });
    const solved = attempt.solved && !busy;
    const text = busy ? "" : said || attempt.prompt;
    if (verdict.textContent !== text) verdict.textContent = text;
    verdict.className = said && !solved ? "notice warn" : "notice";
    [next.hidden, show.hidden, again.disabled] = [!solved, solved, moves.length === 0];
    again.classList.toggle("primary", Boolean(said) && !solved);
  }

  /** Play the position from its start. A refusal changes nothing. @param {string[]} tried */
  async function play(tried) {
    const request = newRequest();
    [busy, selected] = [true, null];
    try {
      attempt = await post("stratego/lesson", { step: number, moves: tried }, request);
      moves = tried;
      for (const [index, coming] of attempt.frames.entries()) {
        if (index > 0) await pause(frame.last?.battle ? BATTLE_MS : STEP_MS);
        request.throwIfAborted();
        frame = coming;
        draw();
        board.enact(frame.last, true);
        if (frame.last) announce(turnInWords(frame.last));
      }
    } finally {
      if (!request.aborted) {
        busy = false;
        draw();
      }
    }
    if (attempt.verdict) (attempt.solved ? next : again).focus({ preventScroll: true });
    if (attempt.verdict) actions.scrollIntoView({ block: "nearest" });
    else if (attempt.prompt) verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {string | null} square */
  function hold(square) {
    selected = square;
    draw();
  }

  /** @param {string} square */
  async function onPick(square) {
    const own = frame.pieces[square]?.side === "red";
    if (attempt.verdict) return;
    if (own || !selected) hold(own && square !== selected ? square : null);
    else if (!busy) await play([...moves, `${selected}-${square}`]);
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

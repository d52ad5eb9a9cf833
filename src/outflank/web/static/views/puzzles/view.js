// @ts-check
/** Endgames with one winning move. `#/puzzles?position=BOARD` reopens one. */
import { latest, post, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { announce } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { link, remember } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { button, field, figures, segmented } from "../../lib/widgets.js";

/** @typedef {{ board: import("../../lib/othello-board.js").Position, game?: number }} Puzzle */
/** @typedef {{ move: string, score: number, pv: string[] }} Choice */
/** @typedef {{ tried: Choice | null, choices: Choice[], solver: string }} Answer */

const EMPTIES = [6, 8, 10, 12, 14, 16];
const SOLVED_KEPT = 500;

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newest = latest(signal);
  const wanted = setting("puzzles.wanted", { source: "new", empties: 8 });
  const score = { solved: 0, tried: 0, streak: 0 };
  /** The mistakes set during this visit. One that is solved does not come back on later visits either. @type {string[]} */
  const seen = [];
  /** The puzzle that is waiting for an answer. @type {Puzzle | null} */
  let open = null;

  const board = createBoard({ onPick: (square) => open && square in open.board.legal && answer(open, square) });
  const [title, message, links] = [h("h2", { class: "row" }), h("div", { class: "stack message" }), h("div", { class: "row small" })];
  const giveUp = button("eye", "Show the answer", () => open && answer(open, null));
  const next = button("forward", "Next puzzle", load);
  const tally = h("div");
  const size = field("Empty squares", segmented("Empty squares", EMPTIES.map((n) => [n, n]), wanted.empties, (empties) => want({ empties })));

  /** @param {Partial<typeof wanted>} change */
  function want(change) {
    saveSetting("puzzles.wanted", Object.assign(wanted, change));
    return load();
  }

  /** @param {import("../../lib/dom.js").Child} content */
  function say(content) {
    fill(message, content);
    fill(tally, figures({ Solved: score.solved, Tried: score.tried, "In a row": score.streak }));
    [giveUp.disabled, size.hidden] = [!open, wanted.source !== "new"];
    next.classList.toggle("primary", !open);
  }

  async function load() {
    open = null;
    fill(links);
    say(h("p", { class: "row muted" }, h("span", { class: "spinner" }), wanted.source === "new" ? "Finding a puzzle…" : "Going through your games…"));
    const solved = setting("puzzles.solved", /** @type {string[]} */ ([]));
    const [path, body] = wanted.source === "new" ? ["new", { empties: wanted.empties }] : ["mistake", { seen: [...solved, ...seen].slice(-2 * SOLVED_KEPT) }];
    const puzzle = await search(`othello/puzzles/${path}`, body, { signal: newest() });
    if (puzzle) return set(puzzle);
    remember(link("puzzles"));
    board.draw({ cells: "-".repeat(64) });
    fill(title, "No mistakes left");
    say(h("p", { class: "muted" }, "Whenever you miss the one winning move in the last 20 squares of a game here, it becomes a puzzle."));
    announce(title.innerText);
  }

  /** @param {Puzzle} puzzle */
  function set(puzzle) {
    const { turn, text, cells } = (open = puzzle).board;
    if (puzzle.game) seen.push(text);
    remember(link("puzzles", { position: text }));
    board.draw(puzzle.board);
    fill(title, h("span", { class: `chip ${turn}` }), `${capital(turn)} to play and win`);
    say(h("p", {}, puzzle.game && "You missed this in one of your games. ", `Only one move wins, with ${cells.split("-").length - 1} squares empty.`));
    announce(`${title.textContent}. ${message.textContent}`);
  }

  /** @param {Puzzle} puzzle @param {string | null} move */
  async function answer(puzzle, move) {
    const position = puzzle.board.text;
    /** @type {Answer} */
    const { tried, choices, solver } = await search("othello/puzzles/answer", { position, move }, { signal: newest() });
    const [best] = choices;
    const right = move === best.move;
    open = null;
    Object.assign(score, { solved: score.solved + Number(right), tried: score.tried + 1, streak: right ? score.streak + 1 : 0 });
    if (right && puzzle.game) saveSetting("puzzles.solved", [...setting("puzzles.solved", []), position].slice(-SOLVED_KEPT));
    board.draw({
      cells: puzzle.board.cells,
      marks: { ...(move && { [move]: "var(--series-3)" }), [best.move]: "var(--series-5)" },
      labels: Object.fromEntries(choices.map((choice) => [choice.move, signed(choice.score)])),
    });
    const verdict = right ? "Right: " : tried ? `No: ${result(tried)}. ` : "";
    say([
      h("p", { class: `notice ${right ? "" : tried ? "bad" : "warn"}` }, `${verdict}${result(best)}.`),
      h("p", { class: "mono small muted" }, best.pv.join(" ")),
    ]);
    fill(links,
      h("a", { href: link("othello/new", { position, vs: solver }) }, "Play it out"),
      h("a", { href: link("analysis", { position }) }, "Analyse"),
      puzzle.game && h("a", { href: link("review", { game: puzzle.game }) }, "Review that game"));
    announce(message.innerText);
    next.focus({ preventScroll: true });
  }

  const linked = query.has("position") && (await post("othello/position", { position: query.get("position") }, signal));
  board.draw({ cells: "-".repeat(64) });
  fill(root,
    h("div", { class: "stage" },
      board.node,
      h("div", { class: "panel" },
        h("section", { class: "card", "aria-label": "Puzzle" }, fill(title, "Puzzles"), message, links, h("div", { class: "row fill" }, giveUp, next)),
        h("section", { class: "card", "aria-label": "Choice of puzzles" },
          segmented("Source", [["new", "New positions"], ["mistakes", "My own mistakes"]], wanted.source, (source) => want({ source })),
          size),
        h("section", { class: "card", "aria-label": "Your score" }, tally))));
  await (linked ? set({ board: linked }) : load());
}

/** @param {Choice} choice */
const result = ({ move, score }) => `${move} ${score ? `${score > 0 ? "wins" : "loses"} by ${Math.abs(score)}` : "only draws"}`;

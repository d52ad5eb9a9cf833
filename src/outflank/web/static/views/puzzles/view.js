// @ts-check
/** Endgames with one winning move. `#/puzzles?position=BOARD` reopens one. */
import { latest, post, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, counted, signed } from "../../lib/format.js";
import { announce, offerUndo } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { link, remember } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { attempt, button, field, figures, segmented, waiting } from "../../lib/widgets.js";
import * as progress from "./progress.js";

/** @typedef {{ board: import("../../lib/othello-board.js").Position, game?: number }} Puzzle */
/** @typedef {{ move: string, score: number, pv: string[] }} Choice */
/** @typedef {{ tried: Choice | null, choices: Choice[], solver: string }} Answer */

const EMPTIES = [6, 8, 10, 12, 14, 16];
const EMPTY = { cells: "-".repeat(64) };
const MOST_SEEN = 1000; // the server's limit

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newest = latest(signal);
  const wanted = setting("puzzles.wanted", { source: "new", empties: 8 });
  /** The mistakes set in this round of them. Those left unsolved come back in the next. @type {string[]} */
  let seen = [];
  /** The puzzle that is waiting for an answer. @type {Puzzle | null} */
  let open = null;

  const board = createBoard({
    onPick: (square) => open && square in open.board.legal && answer(open, square),
  });
  const [title, message, links] = [
    h("h2", { class: "row" }),
    h("div", { class: "stack message" }),
    h("div", { class: "row small" }),
  ];
  const giveUp = button("eye", "Show the answer", () => open && answer(open, null));
  const next = button("forward", "Next puzzle", () => attempt(message, load));
  const tally = h("div", { class: "tally" });
  const reset = button("undo", "Reset", resetScore, { class: "quiet", "aria-label": "Reset the score" });
  const size = field(
    "Empty squares",
    segmented(
      "Empty squares",
      EMPTIES.map((n) => [n, n]),
      wanted.empties,
      (empties) => want({ empties }),
    ),
  );

  /** @param {Partial<typeof wanted>} change */
  function want(change) {
    saveSetting("puzzles.wanted", Object.assign(wanted, change));
    return attempt(message, load);
  }

  /** @param {import("../../lib/dom.js").Child} content */
  function say(content) {
    fill(message, content);
    drawScore();
    [giveUp.disabled, size.hidden] = [!open, wanted.source !== "new"];
    next.classList.toggle("primary", !open);
  }

  function drawScore() {
    const { solved, tried, streak } = progress.score();
    fill(tally, figures({ Solved: solved, Tried: tried, "In a row": streak }));
    reset.disabled = tried === 0;
  }

  function resetScore() {
    const change = (/** @type {progress.Score} */ score) => {
      progress.saveScore(score);
      drawScore();
    };
    const before = progress.score();
    change(progress.NO_SCORE);
    offerUndo("The score is reset.", () => change(before));
  }

  /** @returns {Promise<Puzzle | null>} */
  async function findMistake() {
    const skipped = [...progress.solvedMistakes(), ...seen].slice(-MOST_SEEN);
    const puzzle = await search("othello/puzzles/mistake", { seen: skipped }, { signal: newest() });
    if (puzzle || !seen.length) return puzzle;
    seen = [];
    return findMistake();
  }

  async function load() {
    const fresh = wanted.source === "new";
    open = null;
    fill(links);
    fill(title, "Puzzles");
    board.draw(EMPTY);
    say(waiting(fresh ? "Finding a puzzle…" : "Going through your games…"));
    const puzzle = await (fresh
      ? search("othello/puzzles/new", { empties: wanted.empties }, { signal: newest() })
      : findMistake());
    progress.savePlace(puzzle && { position: puzzle.board.text, game: puzzle.game });
    if (puzzle) return set(puzzle);
    remember(link("puzzles"));
    fill(title, "No mistakes left");
    say(
      h(
        "p",
        { class: "muted" },
        "Whenever you miss the one winning move in the last 20 squares of a game here, it becomes a puzzle.",
      ),
    );
    announce(title.innerText);
  }

  /** @param {Puzzle} puzzle */
  function set(puzzle) {
    open = puzzle;
    const { turn, text, cells } = puzzle.board;
    if (puzzle.game) seen.push(text);
    remember(link("puzzles", { position: text }));
    board.draw(puzzle.board);
    fill(title, h("span", { class: `chip ${turn}` }), `${capital(turn)} to play and win`);
    say(
      h(
        "p",
        {},
        puzzle.game && "You missed this in one of your games. ",
        `Only one move wins, with ${counted(cells.split("-").length - 1, "square")} empty.`,
      ),
    );
    announce(`${title.textContent}. ${message.textContent}`);
  }

  /** @param {Puzzle} puzzle @param {string | null} move */
  async function answer(puzzle, move) {
    const right = await reveal(puzzle, move);
    progress.record({ position: puzzle.board.text, game: puzzle.game, answer: move }, right);
    drawScore();
    next.focus({ preventScroll: true });
  }

  /** Show every move's result, and tell whether `move` wins. @param {Puzzle} puzzle @param {string | null} move */
  async function reveal(puzzle, move) {
    const position = puzzle.board.text;
    /** @type {Answer} */
    const { tried, choices, solver } = await search(
      "othello/puzzles/answer",
      { position, move },
      { signal: newest() },
    );
    const [best] = choices;
    const right = move === best.move;
    open = null;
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
    fill(
      links,
      h("a", { href: link("othello/new", { position, vs: solver }) }, "Play it out"),
      h("a", { href: link("analysis", { position }) }, "Analyse"),
      puzzle.game && h("a", { href: link("review", { game: puzzle.game }) }, "Review that game"),
    );
    announce(message.innerText);
    return right;
  }

  /** Reopen a puzzle as it was left. @param {string} position */
  async function resume(position) {
    const shown = await post("othello/position", { position }, signal);
    const last = progress.place();
    /** @type {progress.Place} */
    const place = last && last.position === shown.text ? last : { position: shown.text };
    const puzzle = { board: shown, game: place.game };
    progress.savePlace(place);
    set(puzzle);
    if (place.answer !== undefined) await reveal(puzzle, place.answer);
  }

  board.draw(EMPTY);
  fill(
    root,
    h(
      "div",
      { class: "stage" },
      board.node,
      h(
        "div",
        { class: "panel" },
        h(
          "section",
          { class: "card", "aria-label": "Puzzle" },
          fill(title, "Puzzles"),
          message,
          links,
          h("div", { class: "row fill" }, giveUp, next),
        ),
        h(
          "section",
          { class: "card", "aria-label": "Choice of puzzles" },
          segmented(
            "Source",
            [
              ["new", "New positions"],
              ["mistakes", "My own mistakes"],
            ],
            wanted.source,
            (source) => want({ source }),
          ),
          size,
        ),
        h(
          "section",
          { class: "card", "aria-label": "Your score" },
          h("div", { class: "spread" }, tally, reset),
        ),
      ),
    ),
  );
  const left = progress.place();
  const position = query.get("position") ?? (left?.answer === undefined && left?.position);
  await (position ? resume(position) : attempt(message, load));
}

/** @param {Choice} choice */
const result = ({ move, score }) =>
  `${move} ${score ? `${score > 0 ? "wins" : "loses"} by ${Math.abs(score)}` : "only draws"}`;

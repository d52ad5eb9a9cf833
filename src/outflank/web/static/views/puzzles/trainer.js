// @ts-check
/** Sets one exercise after another: the board, and the card that asks and answers. */
import { latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, fromNow, sentence } from "../../lib/format.js";
import { announce, toast } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { attempt, button, waiting } from "../../lib/widgets.js";
import { exerciseBoard } from "./boards.js";

/** @import { Child } from "../../lib/dom.js" */
/** What names an exercise in an address or a request. @typedef {{ position?: string, deck?: string, key?: string }} Which */
/** @typedef {{ which: Which, board: any, task: string, text: string, position: string, source: number | null, path: string[] }} Exercise */
/** @typedef {{ solved: number, tried: number, streak: number }} Score */
/**
 * @typedef {object} Answer
 * @property {boolean | null} right Null while there are more moves to make.
 * @property {string} text
 * @property {string[]} best
 * @property {string[]} line
 * @property {Record<string, number>} scores
 * @property {any[]} played The position after each move and reply.
 * @property {any[]} solution
 * @property {Score} score
 * @property {number | null} [due]
 * @property {string} [unsaved]
 */
/** The exercise on show. `answer` is the moves tried, null for giving up, or missing until then. @typedef {Which & { answer?: string | null }} Place */
/** Where exercises come from: a request, and what to say while it lasts. @typedef {{ path: string, body: object, waiting: string }} Source */

const STEP_MS = 550;

/**
 * @param {object} options
 * @param {string} options.game
 * @param {string} options.noun "Puzzle" or "Drill".
 * @param {string} options.memory The setting that holds the `Place`.
 * @param {AbortSignal} options.signal
 * @param {(last: Which) => Source} options.source
 * @param {() => [string, Child]} options.empty A title and a text for when the source has no more.
 * @param {(which: Which) => void} options.onSet
 * @param {(answer: Answer) => unknown} options.onAnswer
 */
export function createTrainer({ game, noun, memory, signal, source, empty, onSet, onAnswer }) {
  const newest = latest(signal);
  /** The exercise that is waiting for a move, with those made so far. @type {{ exercise: Exercise, moves: string[] } | null} */
  let open = null;
  /** @type {Which} */
  let last = {};

  const board = exerciseBoard(game, (move) => open && submit(open.exercise, open.moves, move));
  const title = h("h2", { class: "row" }, `${noun}s`);
  const [message, links] = [h("div", { class: "stack message" }), h("div", { class: "row small links" })];
  const giveUp = button("eye", "Show the answer", () => open && submit(open.exercise, open.moves, null));
  const next = button("forward", `Next ${noun.toLowerCase()}`, load);
  const card = h(
    "section",
    { class: "card trainer", "aria-label": noun },
    title,
    message,
    links,
    h("div", { class: "row fill" }, giveUp, next),
  );

  /** @param {Child[]} content */
  function say(...content) {
    fill(message, ...content);
    giveUp.disabled = !open;
    next.classList.toggle("primary", !open);
  }

  function load() {
    return attempt(message, async () => {
      const { path, body, waiting: text } = source(last);
      clear(text);
      const exercise = await search(`${game}/puzzles/${path}`, body, { signal: newest() });
      if (exercise) return set(exercise);
      saveSetting(memory, null);
      onSet({});
      const [heading, explanation] = empty();
      fill(title, heading);
      say(h("p", { class: "muted" }, explanation));
      announce(heading);
    });
  }

  /** @param {string} text */
  function clear(text) {
    open = null;
    fill(links);
    fill(title, `${noun}s`);
    board.ask(null);
    say(waiting(text));
  }

  /** @param {Exercise} exercise */
  function set(exercise) {
    last = exercise.which;
    saveSetting(memory, last);
    onSet(last);
    fill(title, game === "othello" && h("span", { class: `chip ${exercise.board.turn}` }), exercise.task);
    ask(exercise, [], exercise.board, exercise.text);
  }

  /** @param {Exercise} exercise @param {string[]} moves @param {any} position @param {string} text */
  function ask(exercise, moves, position, text) {
    open = { exercise, moves };
    board.ask(position);
    const recent = position.recent?.map(
      (/** @type {any} */ { side, source, target }) => `${capital(side)} ${source}-${target}`,
    );
    say(
      h("p", {}, text),
      recent?.length > 0 && h("p", { class: "small muted" }, `Last moves: ${recent.join(", ")}.`),
    );
    announce(`${title.textContent}. ${message.innerText}`);
  }

  /** @param {Exercise} exercise @param {string[]} before @param {string | null} move Null gives up. */
  async function submit(exercise, before, move) {
    const [moves, pending] = [move ? [...before, move] : [], newest()];
    open = null;
    say(waiting("Checking…"));
    await attempt(message, async () => {
      /** @type {Answer} */
      const answer = await search(
        `${game}/puzzles/answer`,
        { ...exercise.which, moves },
        { signal: pending },
      );
      if (answer.right !== null) {
        saveSetting(memory, { ...exercise.which, answer: moves.join(" ") || null });
        onAnswer(answer);
      }
      for (const [index, position] of answer.played.slice(2 * before.length).entries()) {
        if (index) await new Promise((done) => setTimeout(done, STEP_MS));
        pending.throwIfAborted();
        board.show(position);
      }
      if (answer.right === null) return ask(exercise, moves, answer.played.at(-1), "Good. Go on to win.");
      reveal(exercise, moves, answer);
      next.focus({ preventScroll: true });
      if (answer.unsaved) toast(sentence(`this answer is not counted: ${answer.unsaved}`), "alert");
    });
  }

  /** @param {Exercise} exercise @param {string[]} moves @param {Answer} answer */
  function reveal(exercise, moves, answer) {
    const start = () => board.reveal(exercise.board, answer, moves[0]);
    const step = (/** @type {string} */ text, /** @type {() => void} */ onclick) =>
      h("button", { class: "quiet mono", onclick }, text);
    open = null;
    if (!answer.played.length) start();
    say(
      h("p", { class: `notice ${answer.right ? "" : moves.length ? "bad" : "warn"}` }, answer.text),
      answer.solution.length
        ? h(
            "div",
            { class: "row steps", role: "group", "aria-label": "The solution" },
            step("Start", start),
            answer.line.map((move, index) => step(move, () => board.show(answer.solution[index]))),
          )
        : answer.line.length > 0 && h("p", { class: "mono small muted" }, answer.line.join(" ")),
      answer.due && answer.right && h("p", { class: "small muted" }, `It comes back ${fromNow(answer.due)}.`),
    );
    fill(links, linksOf(game, exercise));
    announce(answer.text);
  }

  /** Reopen the exercise that the address names, or else one left unanswered, or else set the next. @param {Which | null} named */
  async function start(named) {
    /** @type {Place} */
    const { answer: given, position, deck, key } = setting(memory, null) ?? {};
    const left = deck ? { deck, key } : position ? { position } : null;
    const which = named ?? (given === undefined ? left : null);
    if (!which) return load();
    clear("Opening…");
    const pending = newest();
    /** @type {Exercise | null} */
    const exercise = await search(`${game}/puzzles/open`, which, { signal: pending }).catch((error) => {
      if (error.status !== 404) throw error;
      return null;
    });
    if (!exercise) return load();
    set(exercise);
    if (given === undefined || JSON.stringify(left) !== JSON.stringify(exercise.which)) return;
    const moves = given?.split(" ") ?? [];
    open = null;
    saveSetting(memory, { ...left, answer: given });
    const answer = await search(
      `${game}/puzzles/answer`,
      { ...left, moves, count: false },
      { signal: pending },
    );
    reveal(exercise, moves, { ...answer, played: [] });
  }

  board.ask(null);
  return { board: board.node, card, load, start };
}

/** @param {string} game @param {Exercise} exercise */
function linksOf(game, { which, position, source, path }) {
  const othello = game === "othello";
  const to = (/** @type {string} */ text, /** @type {string} */ href) => h("a", { href }, text);
  if (which.deck === "repertoire")
    return to("Open the study", link("analysis", { game: source, at: path.join(othello ? "" : " ") }));
  return [
    othello && position && to("Play it out", link("othello/new", { position, vs: "champion" })),
    position &&
      !position.includes("?") &&
      to("Analyse", link(othello ? "analysis" : "analysis/stratego", { position })),
    source && to("Review that game", link("review", { game: source, at: path.length })),
  ].map((node) => node || null);
}

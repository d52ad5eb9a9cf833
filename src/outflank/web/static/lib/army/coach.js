// @ts-check
/** The setup coach: an army's faults, how easily Master reads it, and its score over quick games. */
import { latest, search } from "../api.js";
import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { saveSetting, setting } from "../settings.js";
import { attempt, button, toggle, waiting } from "../widgets.js";

/** @import { Drawing } from "../stratego-board.js" */
/** `path` is where an enemy Scout would start, stop and strike. @typedef {{ text: string, squares: string[], path: string[] }} Finding */
/** @typedef {{ playable: boolean, faults: Finding[], remarks: Finding[] }} Check */
/** `chances` are those that Master gives each piece's true rank. @typedef {{ text: string, chances: Record<string, number> }} Reading */
/** @typedef {{ text: string, games: number }} Score */

const QUICK_GAMES = 400;

/** @param {AbortSignal} signal @param {boolean} mayPlay Whether to offer quick games. @param {() => void} onAnswer */
export function setupCoach(signal, mayPlay, onAnswer) {
  const [newCheck, newGames] = [latest(signal), latest(signal)];
  /** The last answer stays on show until the next comes, so that nothing flickers. @type {Check | null} */
  let check = null;
  /** @type {Reading | null} */
  let reading = null;
  /** Whether `check` is of the army on the board. */
  let fresh = false;
  let line = "";
  let mapped = setting("stratego.setup-read", false);
  /** What each arrangement has scored, so that Undo brings its score back. @type {Map<string, Score>} */
  const scores = new Map();

  const [failure, trial] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const findings = h("ul", { class: "findings" });
  const read = h("div", { class: "muted small" }, waiting("Master is getting ready…"));
  const node = h(
    "section",
    { class: "card setup-coach", "aria-label": "Setup coach" },
    h("h2", {}, "Coach"),
    failure,
    findings,
    read,
    toggle("Show Master's read on the board", mapped, (on) => {
      mapped = on;
      saveSetting("stratego.setup-read", on);
      onAnswer();
    }),
    mayPlay && trial,
  );

  /** @param {Check} answer */
  function onReport(answer) {
    [check, fresh] = [answer, true];
    const listed = (/** @type {Finding[]} */ some, /** @type {string} */ kind) =>
      some.map(({ text }) => h("li", { class: kind }, text));
    fill(
      findings,
      listed(answer.faults, "fault"),
      answer.faults.length === 0 && h("li", { class: "sound" }, "No fault: Scouts cannot force the Flag."),
      listed(answer.remarks, "remark"),
    );
    trial.hidden = !answer.playable;
    onAnswer();
  }

  /** @param {string} side */
  async function ask(side) {
    const answer = await search("stratego/check", { line, side }, { signal: newCheck(), onReport });
    reading = answer;
    fill(read, answer.text);
    onAnswer();
  }

  function offerGames() {
    newGames();
    const score = scores.get(line);
    fill(
      trial,
      score && h("p", { class: "small", role: "status" }, score.text),
      (score?.games ?? 0) < QUICK_GAMES &&
        button("chart", "Score it over quick games", () => attempt(trial, playGames)),
    );
  }

  async function playGames() {
    const bar = h("progress", { max: QUICK_GAMES, "aria-label": "Games played" });
    const soFar = h("p", { class: "small" }, "Playing against Master's armies…");
    fill(trial, soFar, h("div", { class: "spread" }, bar, h("button", { onclick: offerGames }, "Stop")));
    /** @param {Score} score */
    function onReport(score) {
      scores.set(line, score);
      [bar.value, soFar.textContent] = [score.games, score.text];
    }
    const body = { line, games: QUICK_GAMES };
    onReport(await search("stratego/quick-games", body, { signal: newGames(), onReport }));
    offerGames();
  }

  return {
    node,
    get check() {
      return check;
    },
    /** @param {string} arranged @param {string} side */
    examine(arranged, side) {
      [reading, fresh] = [null, false];
      if (arranged !== line) {
        line = arranged;
        offerGames();
      }
      void attempt(fill(failure), () => ask(side));
    },
    /** @returns {Pick<Drawing, "flagged" | "arrows" | "heat">} */
    onBoard() {
      if (!check || !fresh) return {};
      const chances = mapped && reading ? Object.entries(reading.chances) : [];
      return {
        flagged: check.faults.flatMap(({ squares }) => squares),
        arrows: [...check.faults, ...check.remarks].flatMap(({ path }) =>
          path.slice(1).map((target, step) => ({ source: path[step], target })),
        ),
        heat: Object.fromEntries(chances.map(([square, share]) => [square, { share, text: percent(share) }])),
      };
    },
  };
}

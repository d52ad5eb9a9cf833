// @ts-check
/** The review of the main line, in either game: the next move's verdict, the graph, and each side's worst. */
import { ApiError } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { announce } from "../../lib/notify.js";
import { attempt } from "../../lib/widgets.js";
import { lineTo } from "../tree.js";
import { createGraph } from "./graph.js";
import { Verdicts } from "./verdicts.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Panel, PanelKind, Study } from "../board.js" */
/** @import { Verdict } from "./verdicts.js" */
/**
 * What differs between the games.
 * @typedef {object} Terms
 * @property {number} negligible A smaller loss counts as none.
 * @property {number} blunder The least loss that is shown as a grave one.
 * @property {(loss: number) => string} amount
 * @property {(loss: number) => string} badge The same, short enough for the list of moves.
 * @property {(lost: number, verdicts: Verdict[]) => string} total Sums up one side.
 * @property {import("./graph.js").Scale} scale
 * @property {string} legend
 * @property {(verdict: Verdict) => Child} explain
 * @property {(verdict: Verdict) => object} onBoard
 * @property {(verdict: Verdict) => string[]} better The moves to show as a variation.
 * @property {(study: Study) => unknown} tryAgain Starts a game from the cursor.
 */

const WORST_A_SIDE = 3;

/** @param {Terms} terms @returns {PanelKind} */
export const reviewPanel = (terms) => ({
  name: "review",
  title: "Review",
  style: "study/review/panel.css",
  readOnly: true,
  create: (study) => create(study, terms),
});

/** @param {Study} study @param {Terms} terms @returns {Promise<Panel>} */
async function create(study, terms) {
  const review = new Verdicts(study, onChange);
  /** Whether the server has been asked to finish the review of this main line. */
  let asked = false;

  const graph = createGraph(terms.scale, study.sides, go);
  const [title, finding] = [h("h2", { class: "row" }), h("div", { class: "finding stack" })];
  const [bar, stage] = [
    h("progress", { "aria-label": "Moves reviewed" }),
    h("span", { class: "muted small" }),
  ];
  const [progress, trouble] = [
    h("div", { class: "spread progress" }, stage, bar),
    h("div", { class: "stack" }),
  ];
  const lists = [...study.sides, "bluffs"].map(() => h("div", { class: "list" }));
  const tryAgain = h(
    "button",
    { class: "primary", onclick: () => terms.tryAgain(study) },
    "Try again from here",
  );
  const showBetter = h("button", { onclick: playBetter });
  const back = h("button", { onclick: () => go(branchPoint()) }, "Back to the game");
  const body = h(
    "div",
    { class: "stack" },
    graph.node,
    progress,
    title,
    finding,
    h("div", { class: "row fill actions" }, tryAgain, showBetter, back),
    lists,
    h("p", { class: "muted small" }, terms.legend),
  );

  /** How far the cursor follows the main line. */
  const branchPoint = () => lineTo(study.cursor).filter((ply) => review.line[ply.depth] === ply).length - 1;
  const onMainLine = () => review.line[study.cursor.depth] === study.cursor;
  const upcoming = () => (onMainLine() ? review.byPly.get(study.cursor.depth) : undefined);

  /** @param {number} ply */
  function go(ply) {
    void study.goTo(review.line[ply]);
  }

  async function playBetter() {
    const moves = terms.better(/** @type {Verdict} */ (upcoming()));
    study.addLine(moves);
    await study.play(moves[0]);
    back.focus();
  }

  function reset() {
    for (const ply of review.line) study.annotate(ply, null);
    review.reset();
    asked = false;
    fill(trouble);
    summarise();
  }

  function open() {
    if (review.outdated) reset();
    if (!asked) void attempt(trouble, complete);
    asked = true;
  }

  async function complete() {
    try {
      progress.hidden = review.done;
      await review.complete();
      announce("The review is complete.");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      progress.hidden = true;
      // Asking again changes nothing for a game that is not over, or a link that opens no engine.
      if (error.status !== 400 && error.status !== 403) throw error;
      const why =
        error.status === 403 ? "Its owner has not finished reviewing this game" : capital(error.message);
      fill(trouble, h("p", { class: "notice" }, `${why}.`));
    }
  }

  function onChange() {
    summarise();
    study.redraw();
  }

  /** Draw all that does not depend on the cursor. */
  function summarise() {
    const { all, line, refined, done } = review;
    for (const verdict of all) {
      const { mistake, loss, ply } = verdict;
      const badge = { text: terms.badge(loss), kind: gravity(verdict), title: `lost ${terms.amount(loss)}` };
      study.annotate(line[ply + 1], mistake ? badge : null);
    }
    graph.draw(review);
    progress.hidden = done || !asked || trouble.hasChildNodes();
    stage.textContent = refined.size ? "Refining the verdicts…" : "Taking a first look…";
    Object.assign(bar, { max: line.length, value: refined.size || all.length });
    study.sides.forEach((side, seat) => {
      const own = all.filter((verdict) => verdict.side === side);
      const lost = own.reduce((sum, { loss }) => sum + loss, 0);
      const worst = own.filter(({ mistake }) => mistake).sort((one, other) => other.loss - one.loss);
      const name = study.saved?.players[seat] || study.query.get(side) || capital(side);
      const heading = [
        h("h3", { class: "name" }, h("span", { class: `chip ${side}` }), name),
        h("span", { class: "muted small" }, terms.total(lost, own)),
      ];
      list(lists[seat], own.length > 0 && heading, worst.slice(0, WORST_A_SIDE).map(mistakeRow));
    });
    const bluffs = all.filter(({ bluff }) => bluff);
    list(lists[2], bluffs.length > 0 && h("h3", {}, "Bluffs that worked"), bluffs.map(bluffRow));
  }

  /** Fill a list. A row that has not changed stays, so that a press on it or its focus survives. */
  function list(/** @type {HTMLElement} */ node, /** @type {Child} */ heading, /** @type {Node[]} */ rows) {
    if (!node.firstChild) node.append(h("div", { class: "spread" }), h("ol", { class: "mistakes" }));
    const [head, items] = node.children;
    node.hidden = !heading;
    fill(head, heading);
    rows.forEach((row, place) => {
      const old = items.children[place];
      if (!old) items.append(row);
      else if (!old.isEqualNode(row)) old.replaceWith(row);
    });
    while (items.children.length > rows.length) items.lastChild?.remove();
  }

  /** @param {Verdict} verdict @param {Child[]} content */
  const row = ({ ply }, ...content) =>
    h("li", {}, h("button", { class: "quiet", onclick: () => go(ply) }, ...content));

  /** @param {Verdict} verdict */
  const mistakeRow = (verdict) =>
    row(
      verdict,
      h(
        "span",
        { class: "what" },
        `${verdict.number}. ${verdict.move}`,
        h("span", { class: "muted" }, ` instead of ${verdict.best} `),
        verdict.reason && h("small", { class: "muted" }, capital(verdict.reason)),
      ),
      grade(verdict),
    );

  /** @param {Verdict} verdict */
  const bluffRow = (verdict) =>
    row(verdict, h("span", { class: "what small" }, `${verdict.number}. ${verdict.bluff}`));

  /** @param {Verdict} verdict */
  const gravity = ({ mistake, loss }) => (loss >= terms.blunder ? "bad" : mistake ? "warn" : "");

  /** @param {Verdict} verdict */
  function grade(verdict) {
    if (verdict.loss >= terms.negligible)
      return h("span", { class: `badge ${gravity(verdict)}` }, `Lost ${terms.amount(verdict.loss)}`);
    return h("span", { class: "badge good" }, verdict.best === verdict.move ? "Best" : "Good");
  }

  /** Why the position on the board has no verdict. */
  function noVerdict() {
    const [{ depth }, next] = [study.cursor, review.line[study.cursor.depth + 1]];
    if (review.line.length < 2) return "Play some moves, or open a game, to review them.";
    if (!onMainLine()) return "This is a variation. Only the main line is reviewed.";
    if (!next) return "Step through the game, or pick a point on the graph or a mistake.";
    if (depth < (study.saved?.given ?? 0)) return "This move was given, so it costs nobody anything.";
    return next.move === "pass" ? "A forced pass." : "Not judged yet.";
  }

  function draw() {
    const [verdict, { depth }] = [upcoming(), study.cursor];
    const notes = [
      onMainLine() && depth === review.leftBook && "This move leaves the book.",
      verdict?.changes_hands && "The game changes hands here.",
    ].filter(Boolean);
    const name = verdict && `Move ${verdict.number}: ${capital(verdict.side)} ${verdict.move} `;
    graph.mark(branchPoint(), name ?? noVerdict());
    fill(title, verdict && [h("span", { class: `chip ${verdict.side}` }), name, grade(verdict)]);
    title.hidden = !verdict;
    fill(
      finding,
      verdict ? terms.explain(verdict) : h("p", { class: "muted" }, noVerdict()),
      notes.length > 0 && h("p", { class: "small" }, notes.join(" ")),
    );
    tryAgain.hidden = !verdict || study.readOnly;
    showBetter.hidden = tryAgain.hidden || !verdict || verdict.loss < terms.negligible;
    showBetter.textContent = `Show ${verdict?.best}`;
    back.hidden = onMainLine();
    body.hidden = trouble.hasChildNodes() && !review.byPly.size;
  }

  function onBoard() {
    const verdict = upcoming();
    return verdict ? terms.onBoard(verdict) : {};
  }

  reset();
  await attempt(trouble, () => review.loadKept());
  return { node: h("div", { class: "stack" }, trouble, body), open, draw, onBoard };
}

// @ts-check
/** The review of the main line: a verdict on each move, the graph, and the worst mistakes. */
import { latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { announce } from "../../lib/notify.js";
import { createGraph } from "./graph.js";

/**
 * Scores are for the side that moved.
 * @typedef {{ number: number, side: "black" | "white", move: string, score: number, best: string, best_score: number, loss: number, line: string[], exact: boolean }} Verdict
 */

const LEAST_LOSS = 0.05;
const [PLAYED, BETTER] = ["var(--series-3)", "var(--series-5)"];

/** @type {import("../board.js").PanelKind} */
export default { name: "review", title: "Review", style: "study/review/panel.css", create };

/** @param {import("../board.js").Study} study @returns {import("../board.js").Panel} */
function create(study) {
  const newReview = latest(study.signal);
  /** The main line's plies, without its passes. @type {import("../tree.js").Ply[]} */
  let moves = [];
  /** By the index of their move. @type {(Verdict | undefined)[]} */
  let verdicts = [];
  let graph = createGraph(1, go);
  const progress = h("progress", { "aria-label": "Moves reviewed" });
  const [title, finding] = [h("h2", { class: "row" }), h("div", { class: "finding stack" })];
  const [chart, totals, mistakes] = [
    h("div"),
    h("p", { class: "muted small" }),
    h("ol", { class: "mistakes" }),
  ];

  /** The index of the move that is yet to be played on the board. */
  const upcoming = () => moves.findIndex(({ parent }) => parent === study.cursor);

  /** @param {number} index */
  function go(index) {
    void study.goTo(moves[Math.max(0, index)]?.parent ?? moves.at(-1) ?? study.root);
  }

  async function open() {
    const line = study.mainLine().filter(({ move }) => move && move !== "pass");
    if (line.at(-1) === moves.at(-1)) return;
    for (const ply of moves) study.annotate(ply, null);
    [moves, verdicts, graph] = [line, [], createGraph(line.length || 1, go)];
    Object.assign(progress, { hidden: !line.length, max: line.length || 1, value: 0 });
    fill(chart, graph.node);
    fill(mistakes);
    const signal = newReview();
    if (!line.length) return;
    await search("othello/review", study.source(), { signal, onReport });
    progress.hidden = true;
    announce("The review is complete.");
  }

  /** @param {{ verdict: Verdict, lost: number[], worst: number[] }} report */
  function onReport({ verdict, lost, worst }) {
    verdicts[verdict.number - 1] = verdict;
    progress.value += 1;
    totals.textContent = study.sides
      .map((side, at) => `${capital(side)} lost ${discs(Math.round(lost[at]))}.`)
      .join(" ");
    if (verdict.loss >= 2)
      study.annotate(moves[verdict.number - 1], { text: signed(-Math.round(verdict.loss)), kind: "bad" });
    // The list changes only when a newcomer enters it, so its buttons keep the focus meanwhile.
    if (worst.includes(verdict.number))
      fill(
        mistakes,
        worst.map((number) => mistake(/** @type {Verdict} */ (verdicts[number - 1]), go)),
      );
    study.redraw();
  }

  function draw() {
    const at = upcoming();
    const [ply, verdict] = [moves[at], verdicts[at]];
    graph.draw(verdicts, ply ? at : moves.length);
    fill(
      title,
      ply && [`Move ${at + 1}: ${capital(study.mover(ply))} ${ply.move} `, verdict && grade(verdict)],
    );
    const hint = ply ? "Not judged." : "Step through the game, or pick a point on the graph or a mistake.";
    fill(finding, verdict ? explanation(verdict) : h("p", { class: "muted" }, hint));
  }

  function onBoard() {
    const verdict = verdicts[upcoming()];
    if (!verdict) return {};
    const { move, score, best, best_score, loss } = verdict;
    const better = loss >= LEAST_LOSS;
    return {
      marks: { [move]: better ? PLAYED : BETTER, ...(better && { [best]: BETTER }) },
      labels: { [move]: signed(score), ...(better && { [best]: signed(best_score) }) },
      notes: { [move]: "played", ...(better && { [best]: "better" }) },
    };
  }

  const node = h("div", { class: "stack" }, title, finding, chart, progress, totals, mistakes);
  return { node, open, draw, onBoard };
}

/** @param {number} amount */
function discs(amount) {
  const figure = signed(amount).replace("+", "");
  return `${figure} disc${figure === "1" ? "" : "s"}`;
}

/** @param {Verdict} verdict */
function grade({ loss }) {
  const kind = loss < LEAST_LOSS ? "good" : loss < 2 ? "" : loss < 8 ? "warn" : "bad";
  return h("span", { class: `badge ${kind}` }, loss < LEAST_LOSS ? "Best" : `Lost ${discs(loss)}`);
}

/** @param {Verdict} verdict */
function explanation({ side, move, score, best, best_score, loss, line, exact }) {
  const result = (/** @type {number} */ margin) =>
    exact
      ? margin
        ? `${margin > 0 ? "wins" : "loses"} by ${Math.abs(margin)}`
        : "draws"
      : `is worth about ${signed(margin)}`;
  const better = loss >= LEAST_LOSS ? `, and ${best} ${result(best_score)}` : "";
  return [
    h(
      "p",
      {},
      `For ${capital(side)}, ${move} ${result(score)}${better}${exact ? " with perfect play" : ""}.`,
    ),
    h("p", { class: "small muted line" }, "Best line: ", h("span", { class: "mono" }, line.join(" "))),
  ];
}

/** @param {Verdict} verdict @param {(index: number) => void} go */
const mistake = (verdict, go) =>
  h(
    "li",
    {},
    h(
      "button",
      { class: "quiet", onclick: () => go(verdict.number - 1) },
      h("span", { class: `chip ${verdict.side}`, role: "img", "aria-label": verdict.side }),
      h(
        "span",
        { class: "what" },
        `${verdict.number}. ${verdict.move}`,
        h("span", { class: "muted" }, ` instead of ${verdict.best} `),
      ),
      grade(verdict),
    ),
  );

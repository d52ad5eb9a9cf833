// @ts-check
/** A game's review: `#/review?game=12`, or `?position=TRANSCRIPT&black=NAME&white=NAME`. `move=30` picks a move. */
import { post, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { announce } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { link, remember } from "../../lib/router.js";
import { iconButton } from "../../lib/widgets.js";
import { chooseGame } from "./choose.js";
import { createGraph } from "./graph.js";

/**
 * Scores are for the side that moved.
 * @typedef {{ number: number, side: "black" | "white", move: string, score: number, best: string, best_score: number, loss: number, line: string[], exact: boolean }} Verdict
 */
/** @typedef {import("../../lib/othello-board.js").Position & { transcript: string }} Stop */

const LEAST_LOSS = 0.05;
const [PLAYED, BETTER] = ["var(--series-3)", "var(--series-5)"];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  if (!query.has("game") && !query.has("position")) return chooseGame(root, signal);
  const game = query.has("game") ? { game: query.get("game") } : { position: query.get("position") };
  /** @type {{ names: string[] | null, given: number, moves: string[], positions: Stop[] }} */
  const { names: seats, given, moves, positions } = await post("othello/review/game", game, signal);
  const [black, white] = seats ?? [query.get("black"), query.get("white")];
  const names = [black || "Black", white || "White"];

  /** By the index of their move. @type {(Verdict | undefined)[]} */
  const verdicts = [];
  /** The index of the move on show, which is yet to be played on the board; or the game's length. */
  let at = moves.length;

  const board = createBoard();
  const graph = createGraph(moves.length, go);
  const steps = [
    iconButton("first", "First move", () => go(0)),
    iconButton("back", "Previous move", () => go(at - 1)),
    iconButton("forward", "Next move", () => go(at + 1)),
    iconButton("last", "Final position", () => go(moves.length)),
  ];
  const progress = h("progress", { max: moves.length, value: given, "aria-label": "Moves reviewed" });
  const [title, finding] = [h("h2", { class: "row" }), h("div", { class: "finding stack" })];
  const [again, analyse] = [
    h("a", { class: "button primary" }, "Try again from here"),
    h("a", { class: "button" }, "Analyse"),
  ];
  const totals = names.map(() => h("span", { class: "muted small" }));
  const mistakes = h("ol", { class: "mistakes" });

  /** @param {number} index */
  function go(index) {
    at = Math.max(0, Math.min(moves.length, index));
    remember(link("review", { ...Object.fromEntries(query), move: at + 1 }));
    draw();
    announce(`${title.textContent}. ${finding.innerText}`);
  }

  function draw() {
    const [position, move, verdict] = [positions[at], moves[at], verdicts[at]];
    const better = verdict && verdict.loss >= LEAST_LOSS ? verdict : null;
    board.draw({
      cells: position.cells,
      last: moves[at - 1],
      marks: {
        ...(move && { [move]: better ? PLAYED : verdict ? BETTER : "var(--series-2)" }),
        ...(better && { [better.best]: BETTER }),
      },
      labels: {
        ...(verdict && { [move]: signed(verdict.score) }),
        ...(better && { [better.best]: signed(better.best_score) }),
      },
      notes: { ...(move && { [move]: "played" }), ...(better && { [better.best]: "better" }) },
    });
    graph.draw(verdicts, at);
    if (move) {
      fill(
        title,
        h("span", { class: `chip ${position.turn}` }),
        `Move ${at + 1}: ${capital(position.turn)} ${move} `,
        verdict && grade(verdict),
      );
      fill(
        finding,
        verdict
          ? explanation(verdict)
          : h(
              "p",
              { class: "muted" },
              at < given ? "This move was given, so it costs nobody anything." : "Not judged yet.",
            ),
      );
    } else {
      fill(title, position.outcome?.score ?? "The game stops here");
      fill(
        finding,
        h("p", { class: "muted" }, "Step through the game, or pick a point on the graph or a mistake."),
      );
    }
    again.href = link("othello/new", {
      position: position.must_pass ? `${position.transcript} pass` : position.transcript,
    });
    analyse.href = link("analysis", { position: position.text });
    again.hidden = analyse.hidden = position.outcome !== null;
    steps.forEach((step, index) => {
      step.setAttribute("aria-disabled", String(at === (index < 2 ? 0 : moves.length)));
    });
  }

  /** @param {{ verdict: Verdict, lost: number[], worst: number[] }} report */
  function onReport({ verdict, lost, worst }) {
    verdicts[verdict.number - 1] = verdict;
    progress.value += 1;
    totals.forEach((total, side) => {
      total.textContent = `lost ${discs(Math.round(lost[side]))}`;
    });
    // The list changes only when a newcomer enters it, so its buttons keep the focus meanwhile.
    if (worst.includes(verdict.number))
      fill(
        mistakes,
        worst.map((number) => mistake(/** @type {Verdict} */ (verdicts[number - 1]), go)),
      );
    draw();
  }

  addEventListener(
    "keydown",
    ({ key, altKey, metaKey, defaultPrevented }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step && !altKey && !metaKey && !defaultPrevented) go(at + step);
    },
    { signal },
  );

  const wanted = Math.floor(Number(query.get("move")));
  if (wanted >= 1 && wanted <= moves.length) at = wanted - 1;
  draw();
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
          { class: "card", "aria-label": "This move" },
          h("div", { class: "steps" }, steps),
          title,
          finding,
          h("div", { class: "row fill actions" }, again, analyse),
        ),
        h(
          "section",
          { class: "card", "aria-label": "The whole game" },
          ["black", "white"].map((side, seat) =>
            h(
              "div",
              { class: "spread" },
              h("span", { class: "name" }, h("span", { class: `chip ${side}` }), " ", names[seat]),
              totals[seat],
            ),
          ),
          graph.node,
          progress,
        ),
        h(
          "section",
          { class: "card", "aria-label": "Worst mistakes" },
          h("h2", {}, "Worst mistakes"),
          mistakes,
        ),
      ),
    ),
  );

  await search("othello/review", game, { signal, onReport });
  progress.hidden = true;
  if (!mistakes.firstChild)
    fill(mistakes, h("li", { class: "muted" }, "None: no move lost as much as two discs."));
  announce("The review is complete.");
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

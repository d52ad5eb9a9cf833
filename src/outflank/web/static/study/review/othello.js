// @ts-check
/** The review of a game of Othello, in discs. */
import { h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { reviewPanel } from "./panel.js";

/** @import { Verdict } from "./verdicts.js" */

const [PLAYED, BETTER] = ["var(--series-3)", "var(--series-5)"];
const NEGLIGIBLE = 0.05;

/** @param {number} most */
const fit = (most) => [8, 16, 32, 64].find((reach) => most <= reach) ?? 128;

export default reviewPanel({
  blunder: 8,
  negligible: NEGLIGIBLE,
  amount(loss) {
    const figure = signed(loss).replace("+", "");
    return `${figure} disc${figure === "1" ? "" : "s"}`;
  },
  badge: (loss) => signed(-Math.round(loss)),
  total: (lost) => `lost ${Math.round(lost)} disc${Math.round(lost) === 1 ? "" : "s"}`,
  scale: {
    even: 0,
    lead: fit,
    loss: fit,
    edge: (side, reach) => `${capital(side)} +${reach}`,
    losses: "Discs lost",
  },
  legend: "A diamond marks where the game changed hands.",
  explain,
  onBoard({ move, score, best, best_score, loss }) {
    const better = loss >= NEGLIGIBLE;
    return {
      marks: { [move]: better ? PLAYED : BETTER, ...(better && { [best]: BETTER }) },
      labels: { [move]: signed(score), ...(better && { [best]: signed(best_score) }) },
      notes: { [move]: "played", ...(better && { [best]: "better" }) },
    };
  },
  better: ({ line }) => line,
  tryAgain(study) {
    location.hash = link("othello/new", { position: study.text() });
  },
});

/** @param {Verdict} verdict */
function explain({ side, move, score, best, best_score, loss, line, exact }) {
  /** @param {number} margin */
  function result(margin) {
    if (!exact) return `is worth about ${signed(margin)}`;
    return margin ? `${margin > 0 ? "wins" : "loses"} by ${Math.abs(margin)}` : "draws";
  }
  const better = loss >= NEGLIGIBLE ? `, and ${best} ${result(best_score)}` : "";
  const perfect = exact ? " with perfect play" : "";
  const shown = line.slice(0, 10).join(" ") + (line.length > 10 ? " …" : "");
  return [
    h("p", {}, `For ${capital(side)}, ${move} ${result(score)}${better}${perfect}.`),
    h("p", { class: "small muted" }, "Best line: ", h("span", { class: "mono" }, shown)),
  ];
}

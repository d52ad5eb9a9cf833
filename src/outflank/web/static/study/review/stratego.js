// @ts-check
/** The review of a game of Stratego, in chances of winning as the mover could know them. */
import { h } from "../../lib/dom.js";
import { capital, percent, sentence, signed } from "../../lib/format.js";
import { openPlayOn } from "../stratego/play-on.js";
import { reviewPanel } from "./panel.js";

/** @import { Verdict } from "./verdicts.js" */

/** Less than this is within the noise of Master's rollouts. */
const NEGLIGIBLE = 0.015;

/** A difference between two chances. @param {number} share */
const points = (share) => Math.round(100 * share);

export default reviewPanel({
  blunder: 0.15,
  negligible: NEGLIGIBLE,
  amount: (loss) => `${points(loss)}%`,
  badge: (loss) => `${signed(-points(loss))}%`,
  total(lost, verdicts) {
    const luck = verdicts.reduce((sum, { luck = 0 }) => sum + luck, 0);
    return `lost ${((100 * lost) / (verdicts.length || 1)).toFixed(1)}% a move, luck ${signed(points(luck))}%`;
  },
  scale: {
    even: 0.5,
    perSide: true,
    lead: () => 0.5,
    loss: (most) => Math.max(0.2, most),
    edge: (side) => `${capital(side)} wins`,
    losses: "Chance lost",
  },
  legend:
    "Each side's line is the chance of winning as that side could know it. A dot shows what an attack's luck made of it, and a diamond where the game changed hands.",
  explain,
  onBoard({ move, best, loss }) {
    const arrow = (/** @type {string} */ text) => {
      const [source, target] = text.split("-");
      return { source, target };
    };
    return loss < NEGLIGIBLE ? { arrow: arrow(move) } : { arrow: arrow(best), arrows: [arrow(move)] };
  },
  better: ({ best }) => [best], // what follows depends on the hidden ranks
  tryAgain: (study) => openPlayOn(study, study.cursor),
});

/** @param {Verdict} verdict */
function explain({ side, move, score, best, best_score, loss, reason, luck = 0, bluff }) {
  const better = loss >= NEGLIGIBLE ? `, and ${best} ${percent(best_score)}` : "";
  const fortune = `The hidden rank then ${luck > 0 ? "gave" : "took"} ${points(Math.abs(luck))}%.`;
  return [
    reason && h("p", {}, h("strong", {}, sentence(reason))),
    h("p", {}, `For all that ${capital(side)} knew, ${move} wins ${percent(score)} of games${better}.`),
    Math.abs(luck) >= NEGLIGIBLE && h("p", { class: "small muted" }, `Luck: ${fortune}`),
    bluff && h("p", { class: "small muted" }, `Bluff: ${sentence(bluff)}`),
  ];
}

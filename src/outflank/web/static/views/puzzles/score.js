// @ts-check
/** The running score, which the store keeps. */
import { get, post, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { offerUndo } from "../../lib/notify.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { button, figures } from "../../lib/widgets.js";

/** @import { Score } from "./trainer.js" */

const NO_SCORE = { solved: 0, tried: 0, streak: 0 };

/** Hand the store what an earlier version kept in this browser. */
export async function carryOver() {
  const [score, known] = [setting("puzzles.score", null), setting("puzzles.solved", null)];
  if (!score && !known) return;
  await post("othello/puzzles/score", { ...(score ?? NO_SCORE), known: known ?? [] });
  for (const name of ["puzzles.score", "puzzles.solved"]) saveSetting(name, null);
}

/** @param {string} game @param {AbortSignal} signal */
export async function scoreCard(game, signal) {
  const path = `${game}/puzzles/score`;
  const tally = h("div", { class: "tally" });
  const reset = button("undo", "Reset", resetScore, { class: "quiet", "aria-label": "Reset the score" });
  let shown = NO_SCORE;

  /** @param {Score} score */
  function draw(score) {
    shown = score;
    fill(tally, figures({ Solved: score.solved, Tried: score.tried, "In a row": score.streak }));
    reset.disabled = score.tried === 0;
  }

  async function resetScore() {
    const before = shown;
    await request("DELETE", path);
    draw(NO_SCORE);
    offerUndo("The score is reset.", async () => draw(await post(path, before)));
  }

  draw(await get(path, signal));
  const node = h(
    "section",
    { class: "card", "aria-label": "Your score" },
    h("div", { class: "spread" }, tally, reset),
  );
  return { node, draw };
}

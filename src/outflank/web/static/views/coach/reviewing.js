// @ts-check
/** Follows the reviews that the server makes in the background. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted, sentence } from "../../lib/format.js";
import { attempt, button } from "../../lib/widgets.js";

const LEAST_WAIT_MS = 1500;
const IDLE_SHARE = 5;

/**
 * Ask `path` again and again while it has games `pending`. The `node` shows the progress.
 * @template {{ pending: number[], failure: string | null }} Found
 * @param {string} path @param {AbortSignal} parent @param {(found: Found) => unknown} draw
 */
export function followReviews(path, parent, draw) {
  const newest = latest(parent);
  const node = h("div", { class: "stack" });
  const [text, bar] = [h("span", { role: "status" }), h("progress", { "aria-label": "Games reviewed" })];
  const [pause, resume] = [
    button("pause", "Pause", () => turn(false)),
    button("play", "Go on", () => turn(true)),
  ];
  const card = h("div", { class: "card" }, h("div", { class: "spread" }, text, pause, resume), bar);
  let [body, review, most, left] = [{}, true, 0, -1];

  /** @param {boolean} on */
  async function turn(on) {
    review = on;
    await poll();
    (on ? pause : resume).focus();
  }

  function poll() {
    const signal = newest();
    return attempt(node, async () => {
      const began = performance.now();
      /** @type {Found} */
      const found = await post(path, { ...body, review }, signal);
      if (found.pending.length !== left) draw(found);
      left = found.pending.length;
      most = Math.max(most, left);
      review &&= !found.failure;
      [bar.max, bar.value, pause.hidden, resume.hidden] = [most || 1, most - left, !review, review];
      const state = review ? "Reviewing in the background" : "Paused";
      text.textContent = found.failure
        ? sentence(found.failure)
        : `${state}: ${counted(left, "game")} to go.`;
      if (!left || node.firstChild !== card) fill(node, left > 0 && card);
      const wait = Math.max(LEAST_WAIT_MS, IDLE_SHARE * (performance.now() - began));
      if (left && review) setTimeout(() => signal.aborted || poll(), wait);
    });
  }

  /** Start again, with another request. @param {object} asked */
  function ask(asked) {
    [body, most, left] = [asked, 0, -1];
    return poll();
  }

  return { node, ask };
}

// @ts-check
/** The user's own evaluation: a slider for each metric, to try here, play against or test. */
import { h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { button, field, select } from "../../lib/widgets.js";
import { liveScores } from "./scores.js";
import { openTrial } from "./trial.js";

/** @import { Desk, Tool } from "./view.js" */
/** @typedef {{ name: string, default: number, help: string, most: number }} Weight */
/** `weights` holds those that differ from the default. @typedef {{ weights: Record<string, number>, depth: number }} Weighting */

const DEPTHS = [1, 2, 3, 4, 5, 6];
const SLIDER_REACH = 30; // larger weights are typed

/** @param {Desk} desk @param {Weight[]} offered @returns {Tool} */
export function weights(desk, offered) {
  const scores = liveScores(desk.signal, desk.redraw);
  /** @type {Weighting} */
  const weighting = setting("analysis.weighting", { weights: {}, depth: 3 });
  const valueOf = (/** @type {Weight} */ weight) => weighting.weights[weight.name] ?? weight.default;
  const spec = () => `alphabeta:${Object.entries({ depth: weighting.depth, ...weighting.weights }).map((pair) => pair.join("=")).join(",")}`;

  function open() {
    if (desk.position().outcome) scores.stop();
    else void scores.start({ position: desk.position().text, weighting });
  }

  function changed() {
    saveSetting("analysis.weighting", weighting);
    open();
    desk.redraw();
  }

  /** @param {Weight} weight */
  function slider(weight) {
    const name = capital(weight.name);
    const range = h("input", { type: "range", min: -SLIDER_REACH, max: SLIDER_REACH, step: 0.5, "aria-label": name });
    const typed = h("input", { type: "number", min: -weight.most, max: weight.most, step: "any", required: true, "aria-label": `${name}, typed` });
    const part = h("span", { class: "number muted" });
    const set = (/** @type {number} */ value) => {
      if (value === weight.default) delete weighting.weights[weight.name];
      else weighting.weights[weight.name] = value;
      show();
      changed();
    };
    const show = () => (range.value = typed.value = String(valueOf(weight)));
    range.addEventListener("input", () => set(range.valueAsNumber));
    typed.addEventListener("change", () => typed.reportValidity() && set(typed.valueAsNumber));
    show();
    return { weight, part, show, node: h("div", { class: "weight", title: weight.help }, name, range, typed, part) };
  }

  function reset() {
    weighting.weights = {};
    for (const { show } of sliders) show();
    changed();
  }

  const sliders = offered.map(slider);
  const [total, written] = [h("strong", { class: "number" }), h("code")];
  const depth = select(DEPTHS.map((plies) => [plies, String(plies)]), weighting.depth, (plies) => ((weighting.depth = plies), changed()));
  const play = () => (location.hash = link("othello/new", { vs: spec() }));
  const node = h("div", { class: "stack" },
    h("div", { class: "weights" }, sliders.map((each) => each.node)),
    h("div", { class: "spread" }, "This position, for the side to move", total),
    h("div", { class: "spread bottom" }, field("Depth of the scores and games", depth), button("undo", "Reset", reset)),
    h("div", { class: "row fill" },
      button("play", "Play it", play, { class: "primary" }),
      button("compare", "Send it to a match", () => openTrial(weighting, desk.signal))),
    h("p", { class: "muted small" }, "As a player anywhere: ", written));

  function draw() {
    const { metrics } = desk.position().measured;
    const parts = sliders.map(({ weight }) => valueOf(weight) * metrics[weight.name]);
    sliders.forEach(({ part }, index) => (part.textContent = signed(parts[index])));
    total.textContent = signed(parts.reduce((sum, part) => sum + part));
    written.textContent = spec();
  }

  return { node, open, close: scores.stop, draw, onBoard: scores.onBoard };
}

// @ts-check
/** The user's own evaluation: a slider for each metric, to try here, play against or test. */
import { get, Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { capital, signed } from "../../lib/format.js";
import { offerUndo, toast } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { button, field, numberFault, select } from "../../lib/widgets.js";
import { liveScores } from "./scores.js";
import { openTrial } from "./trial.js";

/** @import { Panel, Study } from "../board.js" */
/** @typedef {{ name: string, default: number, help: string, most: number }} Weight */
/** `weights` holds those that differ from the default. @typedef {{ weights: Record<string, number>, depth: number }} Weighting */

const DEPTHS = [1, 2, 3, 4, 5, 6];
/** @type {Weighting} */
const DEFAULT = { weights: {}, depth: 3 };
const SLIDER_REACH = 30; // larger weights are typed

/** As in a player's spec: "depth=3,discs=0.5". @param {Weighting} weighting */
const write = ({ depth, weights }) =>
  Object.entries({ depth, ...weights })
    .map((pair) => pair.join("="))
    .join(",");

/** @param {string} text @param {Weight[]} offered @returns {Weighting} */
function parse(text, offered) {
  const pairs = text.split(",").map((item) => item.split("="));
  /** @type {Record<string, number>} */
  const { depth = DEFAULT.depth, ...weights } = Object.fromEntries(
    pairs.map(([name, value]) => [name, Number(value)]),
  );
  if (!DEPTHS.includes(depth))
    throw new Refusal(`the link's depth must be from ${DEPTHS[0]} to ${DEPTHS.at(-1)}`);
  for (const [name, value] of Object.entries(weights)) {
    const most = offered.find((weight) => weight.name === name)?.most;
    if (most === undefined) throw new Refusal(`the link weighs '${name}', which is no metric`);
    if (!(Math.abs(value) <= most))
      throw new Refusal(`the link's weight for ${name} must be a number from -${most} to ${most}`);
  }
  return { weights, depth };
}

/** @type {import("../board.js").PanelKind} */
export default { name: "weights", title: "Weights", create };

/** @param {Study} study @returns {Promise<Panel>} */
async function create(study) {
  /** @type {Weight[]} */
  const offered = await get("analysis/weights", study.signal);
  const linked = study.query.get("weights");
  const scores = liveScores(study.signal, () => study.redraw());
  const own = () => setting("analysis.weighting", structuredClone(DEFAULT));
  let weighting = linked ? parse(linked, offered) : own();
  /** Whether they came with a link. Such weights never overwrite the user's own unasked. */
  let borrowed = write(weighting) !== write(own());
  const setTo = (/** @type {Weight} */ weight) => weighting.weights[weight.name] ?? weight.default;
  const spec = () => `alphabeta:${write(weighting)}`;

  function open() {
    if (study.position.outcome) scores.stop();
    else void scores.start({ position: study.position.text, weighting });
  }

  function changed() {
    if (!borrowed) saveSetting("analysis.weighting", weighting);
    open();
    study.refresh();
  }

  /** @param {Weight} weight */
  function slider(weight) {
    const name = capital(weight.name);
    const range = h("input", {
      type: "range",
      min: -SLIDER_REACH,
      max: SLIDER_REACH,
      step: 0.5,
      "aria-label": name,
    });
    const typed = h("input", {
      type: "number",
      min: -weight.most,
      max: weight.most,
      step: "any",
      required: true,
      "aria-label": `${name}, typed`,
    });
    const part = h("span", { class: "number muted" });
    const set = (/** @type {number} */ value) => {
      if (value === weight.default) delete weighting.weights[weight.name];
      else weighting.weights[weight.name] = value;
      show();
      changed();
    };
    const show = () => {
      range.value = typed.value = String(setTo(weight));
    };
    range.addEventListener("input", () => set(range.valueAsNumber));
    typed.addEventListener("change", () => {
      const fault = numberFault(name, typed);
      if (fault) toast(`${fault}, so it is unchanged.`, "alert");
      set(fault ? setTo(weight) : typed.valueAsNumber);
    });
    show();
    return {
      weight,
      part,
      show,
      node: h("div", { class: "weight", title: weight.help }, name, range, typed, part),
    };
  }

  /** @param {Weighting} other */
  function replace(other) {
    weighting = other;
    for (const { show } of sliders) show();
    depth.value = String(weighting.depth);
    changed();
  }

  function reset() {
    const before = weighting;
    replace({ ...before, weights: {} });
    offerUndo("The weights are reset.", () => replace(before));
  }

  function useOwn() {
    study.checkpoint("These are your own weights again.");
    borrowed = false;
    replace(own());
  }

  const sliders = offered.map(slider);
  const [total, written] = [h("strong", { class: "number" }), h("code")];
  const depth = select(
    DEPTHS.map((plies) => [plies, String(plies)]),
    weighting.depth,
    (plies) => {
      weighting.depth = plies;
      changed();
    },
  );
  const play = () => {
    location.hash = link("othello/new", { vs: spec() });
  };
  const loan = h(
    "p",
    { class: "notice spread" },
    "These weights came with the link.",
    h("button", { onclick: useOwn }, "Use mine"),
  );
  const node = h(
    "div",
    { class: "stack" },
    loan,
    h(
      "div",
      { class: "weights" },
      sliders.map((each) => each.node),
    ),
    h("div", { class: "spread" }, "This position, for the side to move", total),
    h(
      "div",
      { class: "spread bottom" },
      field("Depth of the scores and games", depth),
      button("undo", "Reset", reset),
    ),
    h(
      "div",
      { class: "row fill" },
      button("play", "Play it", play, { class: "primary" }),
      button("compare", "Send it to a match", () => openTrial(weighting, study.signal)),
    ),
    h("p", { class: "muted small" }, "As a player anywhere: ", written),
  );

  function draw() {
    const { metrics } = study.position.measured;
    const parts = sliders.map(({ weight }) => setTo(weight) * metrics[weight.name]);
    sliders.forEach(({ part }, index) => {
      part.textContent = signed(parts[index]);
    });
    total.textContent = signed(parts.reduce((sum, part) => sum + part));
    written.textContent = spec();
    loan.hidden = !borrowed;
  }

  const query = (/** @type {boolean} */ shown) => ({ weights: shown || borrowed ? write(weighting) : null });
  return { node, query, open, close: scores.stop, draw, onBoard: scores.onBoard };
}

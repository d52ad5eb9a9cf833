// @ts-check
/** Controls for moving through a recorded search, a step at a time or as a film. */
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { iconButton, select } from "../../lib/widgets.js";

/** Steps a second. @type {[number, string][]} */
const SPEEDS = [1, 4, 20, 200].map((speed) => [speed, `${speed}/s`]);
const MOST_FRAMES = 25; // a second; beyond that a frame takes several steps

/**
 * @param {number} length How many steps there are.
 * @param {(step: number) => string} show Draws a step, and returns what happens in it.
 * @param {AbortSignal} signal
 */
export function stepper(length, show, signal) {
  let [step, speed, timer] = [0, SPEEDS[1][0], 0];
  const story = h("p", { class: "story", role: "status" });
  const place = h("span", { class: "muted small number" });
  const slider = h("input", { type: "range", min: 0, max: length - 1, "aria-label": "Step" });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const film = h("button", { class: "primary", onclick: () => setPlaying(!timer) });

  /** @param {number} wanted */
  function go(wanted) {
    step = Math.min(Math.max(wanted, 0), length - 1);
    story.textContent = show(step);
    [slider.value, place.textContent] = [String(step), `${count(step + 1)} of ${count(length)}`];
    if (step === length - 1) setPlaying(false);
  }

  /** Go to a step and stay there. @param {number} wanted */
  function jump(wanted) {
    setPlaying(false);
    go(wanted);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    if (playing && step === length - 1) go(0);
    const stride = Math.ceil(speed / MOST_FRAMES);
    timer = playing ? setInterval(() => go(step + stride), (1000 * stride) / speed) : 0;
    story.ariaLive = playing ? "off" : "polite";
    fill(film, icon(playing ? "pause" : "play"), playing ? "Pause" : "Run");
  }

  const pace = select(SPEEDS, speed, (chosen) => {
    speed = chosen;
    setPlaying(timer !== 0);
  });
  pace.ariaLabel = "Steps a second";
  signal.addEventListener("abort", () => clearInterval(timer));
  const node = h(
    "div",
    { class: "stack stepper" },
    h(
      "div",
      { class: "row" },
      iconButton("first", "First step", () => jump(0)),
      iconButton("back", "Previous step", () => jump(step - 1)),
      film,
      iconButton("forward", "Next step", () => jump(step + 1)),
      iconButton("last", "Last step", () => jump(length - 1)),
      pace,
    ),
    h("div", { class: "spread" }, slider, place),
    story,
  );
  return { node, jump, refresh: () => go(step) };
}

// @ts-check
/** Black's lead after each move, and under it the discs that each move lost. It is also a slider. */
import { fill, svg } from "../../lib/dom.js";

const [WIDTH, LEAD_HEIGHT, LOSS_HEIGHT, GAP] = [346, 116, 34, 16];
const HEIGHT = LEAD_HEIGHT + GAP + LOSS_HEIGHT;
const SCALES = [8, 16, 32, 64, 128];

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** @param {number[]} values @returns The least scale that holds them all. */
const scaleFor = (values) => SCALES.find((scale) => values.every((value) => Math.abs(value) <= scale)) ?? 128;

/** @param {number} length How many moves the game has. @param {(index: number) => void} onPick */
export function createGraph(length, onPick) {
  const step = WIDTH / length;
  let current = 0;
  const node = svg("svg", {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    tabindex: 0,
    role: "slider",
    "aria-label": "Score graph",
    "aria-valuemin": 1,
    "aria-valuemax": length + 1,
    onpointerdown: point,
    onpointermove: point,
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      onPick(current + KEY_STEPS[event.key]);
    },
  });

  /** @param {PointerEvent} event */
  function point({ buttons, clientX }) {
    const { left, width } = node.getBoundingClientRect();
    const index = Math.min(length - 1, Math.floor(((clientX - left) / width) * length));
    if (buttons === 1 && index !== current) onPick(index);
  }

  /** @param {(import("./panel.js").Verdict | undefined)[]} verdicts @param {number} at */
  function draw(verdicts, at) {
    const known = verdicts.flatMap((verdict, index) =>
      verdict
        ? [{ ...verdict, x: index * step, lead: verdict.side === "black" ? verdict.score : -verdict.score }]
        : [],
    );
    const [most, worst] = [scaleFor(known.map(({ lead }) => lead)), scaleFor(known.map(({ loss }) => loss))];
    const middle = LEAD_HEIGHT / 2;
    const y = (/** @type {number} */ lead) => middle - (middle * lead) / most;
    const bar = (
      /** @type {string} */ kind,
      /** @type {number} */ x,
      /** @type {number} */ from,
      /** @type {number} */ to,
    ) =>
      svg("rect", {
        class: kind,
        x: x + 0.4,
        width: step - 0.8,
        y: Math.min(from, to),
        height: Math.abs(from - to),
      });
    const caption = (/** @type {number} */ top, /** @type {string} */ text) =>
      svg("text", { x: 5, y: top }, text);
    current = at;
    node.setAttribute("aria-valuenow", `${at + 1}`);
    node.setAttribute("aria-valuetext", at < length ? `Move ${at + 1}` : "The final position");
    fill(
      node,
      svg("rect", { class: "paper", width: WIDTH, height: LEAD_HEIGHT, rx: 6 }),
      at < length &&
        svg("rect", { class: "cursor", x: at * step - 0.6, width: step + 1.2, height: HEIGHT, rx: 2 }),
      known.map(({ x, lead }) => bar(lead > 0 ? "black" : "white", x, middle, y(lead))),
      known.map(({ x, loss }) => bar("loss", x, HEIGHT, HEIGHT - (LOSS_HEIGHT * loss) / worst)),
      svg("path", { class: "axis", d: `M0 ${middle}h${WIDTH}M0 ${HEIGHT}h${WIDTH}` }),
      caption(13, `Black +${most}`),
      caption(LEAD_HEIGHT - 6, `White +${most}`),
      caption(LEAD_HEIGHT + GAP, "Discs lost"),
    );
  }

  return { node, draw };
}

// @ts-check
/** Who led after each move, and under it what each move lost. It is also a slider. */
import { fill, svg } from "../../lib/dom.js";

/** @import { Verdict, Verdicts } from "./verdicts.js" */
/**
 * @typedef {object} Scale
 * @property {number} even The score of a level game.
 * @property {boolean} [perSide] Whether each side has a line of its own, since they know different things.
 * @property {(most: number) => number} lead How far from `even` to reach, given the largest lead.
 * @property {(most: number) => number} loss The same for the losses.
 * @property {(side: string, reach: number) => string} edge Captions one side's half.
 * @property {string} losses Captions the losses.
 */

const [WIDTH, LEAD_HEIGHT, LOSS_HEIGHT, GAP] = [346, 116, 30, 16];
const [MIDDLE, HEIGHT] = [LEAD_HEIGHT / 2, LEAD_HEIGHT + GAP + LOSS_HEIGHT];
const LEAST_LUCK = 0.05;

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

/** @param {Scale} scale @param {string[]} sides @param {(ply: number) => void} onPick */
export function createGraph(scale, sides, onPick) {
  let [length, current] = [1, 0];
  const [plot, cursor] = [svg("g"), svg("rect", { class: "cursor", height: HEIGHT, rx: 1 })];
  const node = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      tabindex: 0,
      role: "slider",
      "aria-label": "Score graph",
      "aria-valuemin": 0,
      onpointerdown: point,
      onpointermove: point,
      onkeydown(/** @type {KeyboardEvent} */ event) {
        if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
        event.preventDefault();
        pick(current + KEY_STEPS[event.key]);
      },
    },
    svg("rect", { class: "paper", width: WIDTH, height: LEAD_HEIGHT, rx: 6 }),
    cursor,
    plot,
  );

  /** @param {number} ply */
  function pick(ply) {
    current = Math.max(0, Math.min(length, ply));
    onPick(current);
  }

  /** @param {PointerEvent} event */
  function point({ type, buttons, clientX }) {
    const { left, width } = node.getBoundingClientRect();
    const ply = Math.min(length - 1, Math.floor(((clientX - left) / width) * length));
    if (buttons === 1 && (type === "pointerdown" || ply !== current)) pick(ply);
  }

  /** @param {Verdicts} review */
  function draw({ all, line, leftBook }) {
    length = Math.max(1, line.length - 1);
    const step = WIDTH / length;
    /** The first side's lead. @param {Verdict} verdict @param {number} score */
    const lead = ({ side }, score) => (side === sides[0] ? 1 : -1) * (score - scale.even);
    const reach = scale.lead(Math.max(0, ...all.map((it) => Math.abs(lead(it, it.score)))));
    const worst = scale.loss(Math.max(0, ...all.map(({ loss }) => loss)));
    const x = (/** @type {{ ply: number }} */ { ply }) => (ply + 0.5) * step;
    /** @param {Verdict} verdict */
    const y = (verdict, score = verdict.score) => MIDDLE - (MIDDLE * lead(verdict, score)) / reach;

    /** @param {string} kind @param {Verdict} verdict @param {number} from @param {number} to */
    function bar(kind, verdict, from, to) {
      const width = Math.max(1.4, step - 0.8);
      const [top, height] = [Math.min(from, to), Math.abs(from - to)];
      return height > 0 && svg("rect", { class: kind, x: x(verdict) - width / 2, y: top, width, height });
    }

    /** @param {string} side */
    function trace(side) {
      const points = all.filter((it) => it.side === side).map((it) => `${x(it)},${y(it)}`);
      return svg("polyline", { class: `trace ${side}`, points: points.join(" ") });
    }

    /** @param {Verdict} verdict */
    function luck(verdict) {
      const [cx, cy] = [x(verdict), y(verdict, verdict.score + (verdict.luck ?? 0))];
      return [
        svg("path", { class: `stem ${verdict.side}`, d: `M${cx} ${y(verdict)}V${cy}` }),
        svg("circle", { class: `luck ${verdict.side}`, cx, cy, r: 2.2 }),
      ];
    }

    /** @param {number} left @param {number} top @param {string} text */
    const caption = (left, top, text) => svg("text", { x: left, y: top }, text);
    const book = leftBook !== null && leftBook * step;
    node.setAttribute("aria-valuemax", `${length}`);
    cursor.setAttribute("width", `${Math.max(2, step + 1.2)}`);
    fill(
      plot,
      svg("path", { class: "axis", d: `M0 ${MIDDLE}h${WIDTH}M0 ${HEIGHT}h${WIDTH}` }),
      scale.perSide
        ? sides.map(trace)
        : all.map((it) => bar(sides[lead(it, it.score) > 0 ? 0 : 1], it, MIDDLE, y(it))),
      all.filter((it) => Math.abs(it.luck ?? 0) >= LEAST_LUCK).map(luck),
      all.map((it) => bar(`loss by-${it.side}`, it, HEIGHT, HEIGHT - (LOSS_HEIGHT * it.loss) / worst)),
      all
        .filter((it) => it.changes_hands)
        .map((it) => svg("path", { class: "turn", d: `M${x(it)} ${MIDDLE - 4.5}l3.5 4.5-3.5 4.5-3.5-4.5z` })),
      book !== false && [
        svg("path", { class: "book", d: `M${book} 18V${LEAD_HEIGHT - 18}` }),
        caption(book + 3, 28, "Out of book"),
      ],
      caption(5, 13, scale.edge(sides[0], reach)),
      caption(5, LEAD_HEIGHT - 6, scale.edge(sides[1], reach)),
      caption(5, LEAD_HEIGHT + GAP - 2, scale.losses),
    );
  }

  /** Show which move is about to be played. @param {number} ply @param {string} text */
  function mark(ply, text) {
    current = ply;
    const width = Number(cursor.getAttribute("width"));
    cursor.setAttribute("x", `${Math.min(WIDTH, ((ply + 0.5) * WIDTH) / length) - width / 2}`);
    cursor.setAttribute("visibility", ply < length ? "visible" : "hidden");
    node.setAttribute("aria-valuenow", `${ply}`);
    node.setAttribute("aria-valuetext", text);
  }

  return { node, draw, mark };
}

// @ts-check
/** A chart of the positions that each search needs against its depth, drawn as results arrive. */
import { search } from "./api.js";
import { fill, h, svg } from "./dom.js";
import { compact, count } from "./format.js";
import { attempt } from "./widgets.js";

/** @typedef {{ title: string, depth: number, nodes: number }} Point */

const [WIDTH, HEIGHT] = [340, 210];
const PLOT = { left: 38, right: WIDTH - 78, top: 10, bottom: HEIGHT - 34 };
const LABEL_GAP = 13;
/** Lines differ in their dashes too, never in hue alone. */
const STROKES = [
  ["var(--bad)", "1 5"],
  ["var(--focus)", "7 5"],
  ["var(--accent)", "none"],
];

/**
 * @param {string} position
 * @param {AbortSignal} signal Stops the searches.
 * @returns The figure to mount.
 */
export function depthChart(position, signal) {
  /** @type {Map<string, Point[]>} */
  const series = new Map();
  const [picture, numbers] = [h("div"), h("table")];
  const node = h(
    "figure",
    { class: "stack", style: "margin: 0", "aria-busy": "true" },
    h(
      "figcaption",
      { class: "muted small" },
      "Positions searched. Each line of the grid is ten times the last.",
    ),
    picture,
    h("details", {}, h("summary", {}, "The numbers"), numbers),
  );

  /** @param {Point} point */
  function onReport(point) {
    series.set(point.title, [...(series.get(point.title) ?? []), point]);
    fill(picture, plot([...series.values()]));
    const [longest] = [...series.values()].sort((a, b) => b.length - a.length);
    fill(
      numbers,
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", {}, "Depth"),
          [...series.keys()].map((title) => h("th", { class: "number" }, title)),
        ),
      ),
      h(
        "tbody",
        {},
        longest.map(({ depth }, index) =>
          h(
            "tr",
            {},
            h("td", {}, depth),
            [...series.values()].map((line) =>
              h("td", { class: "number" }, line[index] && count(line[index].nodes)),
            ),
          ),
        ),
      ),
    );
  }

  const chart = () => {
    series.clear();
    return search("learn/growth", { position }, { signal, onReport });
  };
  void attempt(picture, chart).then(() => node.removeAttribute("aria-busy"));
  return node;
}

/** @param {Point[][]} lines */
function plot(lines) {
  const points = lines.flat();
  const deepest = Math.max(2, ...points.map(({ depth }) => depth));
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...points.map(({ nodes }) => nodes)))));
  const x = (/** @type {number} */ depth) =>
    PLOT.left + ((PLOT.right - PLOT.left) * (depth - 1)) / (deepest - 1);
  const y = (/** @type {number} */ nodes) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * Math.log10(Math.max(1, nodes))) / decades;
  /** @param {number} x @param {number} y @param {string} anchor @param {string | number} words */
  const text = (x, y, anchor, words, colour = "var(--muted)") =>
    svg(
      "text",
      {
        x,
        y,
        "text-anchor": anchor,
        "dominant-baseline": "central",
        style: `fill: ${colour}; font-size: 11px`,
      },
      words,
    );

  const grid = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).flatMap((nodes) => [
    svg("path", { d: `M${PLOT.left} ${y(nodes)}H${PLOT.right}`, style: "stroke: var(--line)" }),
    text(PLOT.left - 7, y(nodes), "end", compact(nodes)),
  ]);
  const depths = Array.from({ length: deepest }, (_, index) =>
    text(x(index + 1), PLOT.bottom + 12, "middle", index + 1),
  );

  let lowestLabel = -Infinity;
  const highestFirst = lines
    .map((line, index) => ({ line, index, end: line[line.length - 1] }))
    .sort((a, b) => b.end.nodes - a.end.nodes);
  const curves = highestFirst.flatMap(({ line, index, end }) => {
    const [colour, dashes] = STROKES[index % STROKES.length];
    // A line that ends early is named at its end; the others share the margin, and must not collide.
    const inMargin = end.depth === deepest;
    if (inMargin) lowestLabel = Math.max(y(end.nodes), lowestLabel + LABEL_GAP);
    const style = `fill: none; stroke: ${colour}; stroke-width: 2; stroke-linecap: round; stroke-dasharray: ${dashes}`;
    return [
      svg("polyline", { points: line.map(({ depth, nodes }) => `${x(depth)},${y(nodes)}`).join(" "), style }),
      ...line.map(({ depth, nodes }) =>
        svg("circle", { cx: x(depth), cy: y(nodes), r: 2.8, style: `fill: ${colour}` }),
      ),
      inMargin
        ? text(x(deepest) + 8, lowestLabel, "start", end.title, colour)
        : text(x(end.depth) + 8, y(end.nodes) - 7, "start", end.title, colour),
    ];
  });
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Chart of positions against depth",
      style: "display: block; max-width: 480px",
    },
    grid,
    depths,
    text((PLOT.left + PLOT.right) / 2, HEIGHT - 6, "middle", "Depth"),
    curves,
  );
}

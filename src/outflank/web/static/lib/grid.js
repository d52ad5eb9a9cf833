// @ts-check
/** A board of focusable squares, for either game. Arrows move the focus; Enter or Space picks. */
import { svg } from "./dom.js";

export const SQUARE = 100;
const MARGIN = 30;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {object} options
 * @param {string} options.label
 * @param {string[]} options.columns Their letters, from the left.
 * @param {string[]} options.rows Their numbers, from the top.
 * @param {SVGElement[]} options.scenery Drawn under the squares.
 * @param {(square: string) => SVGElement[]} options.contents Drawn in a square, whose corner is 0,0.
 * @param {(square: string) => unknown} [options.onPick] Without it the board takes no focus.
 */
export function createGrid({ label, columns, rows, scenery, contents, onPick }) {
  /** @type {Map<string, SVGGElement>} */
  const squares = new Map();
  const side = SQUARE * columns.length;
  const middle = (columns.length >> 1) - 1;
  let tabStop = columns[middle] + rows[middle];

  /** Make `name` the board's one stop in the tab order. @param {string} name */
  function rove(name) {
    squares.get(tabStop)?.setAttribute("tabindex", "-1");
    tabStop = name;
    squares.get(name)?.setAttribute("tabindex", "0");
  }

  /** @param {KeyboardEvent} event @param {number} x @param {number} y */
  function onKey(event, x, y) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key];
      const name = `${columns[x + right]}${rows[y + down]}`;
      if (squares.has(name)) rove(name);
      squares.get(name)?.focus();
    } else if (event.key === "Enter" || event.key === " ") onPick?.(columns[x] + rows[y]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {number} x @param {number} y */
  function createSquare(x, y) {
    const name = columns[x] + rows[y];
    const input = onPick && {
      tabindex: name === tabStop ? 0 : -1,
      onclick: () => {
        rove(name);
        onPick(name);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, x, y),
    };
    const transform = `translate(${SQUARE * x} ${SQUARE * y})`;
    const square = svg(
      "g",
      { class: "square", role: "gridcell", "data-square": name, transform, ...input },
      svg("rect", { class: "ground", width: SQUARE, height: SQUARE }),
      contents(name),
      svg("rect", { class: "cursor", x: 4, y: 4, width: SQUARE - 8, height: SQUARE - 8, rx: 10 }),
    );
    squares.set(name, square);
    return square;
  }

  const along = (/** @type {number} */ index) => SQUARE * (index + 0.5);
  const whole = { x: -MARGIN, y: -MARGIN, width: side + 2 * MARGIN, height: side + 2 * MARGIN };
  const overlay = svg("g", { class: "overlay", "aria-hidden": "true" });
  const node = svg(
    "svg",
    { class: "board", role: "grid", "aria-label": label, viewBox: Object.values(whole).join(" ") },
    svg(
      "g",
      { "aria-hidden": "true" },
      svg("rect", { class: "frame", ...whole }),
      columns.map((text, x) => svg("text", { class: "coordinate", x: along(x), y: side + MARGIN / 2 }, text)),
      rows.map((text, y) => svg("text", { class: "coordinate", x: -MARGIN / 2, y: along(y) }, text)),
      scenery,
    ),
    rows.map((_, y) =>
      svg(
        "g",
        { role: "row" },
        columns.map((_, x) => createSquare(x, y)),
      ),
    ),
    overlay,
  );

  /** A square's centre, in the units of `overlay`. @param {string} name */
  const centre = (name) => ({ x: along(columns.indexOf(name[0])), y: along(rows.indexOf(name.slice(1))) });

  return { node, squares, overlay, centre };
}

// @ts-check
/** Several algorithms on the position at hand: what each plays, and what that cost it. */
import { latest, search } from "../../lib/api.js";
import { depthChart } from "../../lib/depth-chart.js";
import { fill, h } from "../../lib/dom.js";
import { count, duration, plays } from "../../lib/format.js";
import { whenChanged } from "../../lib/game/parts.js";
import { announce } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { button, iconButton, select } from "../../lib/widgets.js";

/** @import { Session, SearchInfo } from "../../lib/game/session.js" */
/** @import { Drawing } from "../../lib/othello-board.js" */
/** @typedef {SearchInfo & { title: string }} Row */

/** @type {[number, string][]} */
const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8].map((depth) => [depth, `Depth ${depth}`]);

const letter = (/** @type {number} */ index) => String.fromCharCode(65 + index);
const colour = (/** @type {number} */ index) => `var(--series-${(index % 5) + 1})`;

/** @param {Session<import("./table.js").Board>} session @param {AbortSignal} signal @param {() => void} redraw */
export function comparison(session, signal, redraw) {
  const newSearch = latest(signal);
  /** The comparison on show, which belongs to one position. @type {{ cells: string, rows: Row[], running: boolean } | null} */
  let shown = null;
  let depth = 5;
  const depths = select(DEPTHS, depth, (chosen) => {
    depth = chosen;
    run();
  });
  depths.ariaLabel = "Depth of the comparison";
  const [spinner, findings] = [h("span", { class: "spinner" }), h("div", { class: "stack findings" })];
  const node = h(
    "section",
    { class: "card comparison", "aria-label": "Comparison" },
    h(
      "div",
      { class: "spread" },
      h("h2", { class: "row" }, "The algorithms", spinner),
      depths,
      iconButton("close", "Close the comparison", () => session.release(), { class: "icon quiet" }),
    ),
    findings,
  );
  const start = button("compare", "Compare", run, {
    title: "Compare the algorithms here",
    "aria-label": "Compare the algorithms here",
  });

  async function run() {
    await session.hold();
    const { cells, text } = session.state.board;
    /** @type {NonNullable<typeof shown>} */
    const mine = { cells, rows: [], running: true };
    shown = mine;
    redraw();
    try {
      const onReport = (/** @type {Row} */ row) => {
        mine.rows.push(row);
        redraw();
      };
      await search("othello/compare", { position: text, depth }, { signal: newSearch(), onReport });
      announce(mine.rows.map(({ title, move }) => `${title} ${plays(move)}.`).join(" "));
    } finally {
      mine.running = false;
      redraw();
    }
  }

  /** A comparison lasts for as long as the game is held on its position. */
  function current() {
    if (shown && (!session.held || shown.cells !== session.state.board.cells)) {
      newSearch();
      shown = null;
    }
    return shown;
  }

  /** The chart, which runs its searches only once it is opened. @param {string} position */
  function growth(position) {
    const details = h("details", {}, h("summary", {}, "Positions against depth"));
    details.addEventListener("toggle", () => details.append(depthChart(position, newSearch())), {
      once: true,
    });
    return details;
  }

  const drawTable = whenChanged(current, () => {
    node.hidden = !shown;
    if (!shown) return;
    const most = Math.max(1, ...shown.rows.map(({ nodes }) => nodes));
    spinner.hidden = !shown.running;
    fill(
      findings,
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", {}, "Player"),
            h("th", {}, "Move"),
            h("th", { class: "number" }, "Positions"),
            h("th", { class: "number" }, "Time"),
          ),
        ),
        h(
          "tbody",
          {},
          shown.rows.map(({ title, move, nodes, seconds }, index) =>
            h(
              "tr",
              {},
              h(
                "td",
                {},
                h("span", { class: "key", style: `background: ${colour(index)}` }, letter(index)),
                title,
              ),
              h("td", { class: "mono" }, move),
              h("td", { class: "number cost", style: `--share: ${(100 * nodes) / most}%` }, count(nodes)),
              h("td", { class: "number" }, duration(seconds)),
            ),
          ),
        ),
      ),
      !shown.running && growth(session.state.board.text),
      h(
        "a",
        {
          class: "small",
          href: link("learn", { position: session.state.board.transcript || session.state.board.text }),
        },
        "Watch them search this position",
      ),
    );
  });

  return {
    node,
    button: start,
    draw() {
      start.disabled = session.state.board.outcome !== null;
      drawTable();
    },
    /** Each choice, marked with the letters of the players that made it. */
    onBoard() {
      /** @type {Required<Pick<Drawing, "marks" | "notes">> & { labels: Record<string, string> }} */
      const { marks, labels, notes } = { marks: {}, labels: {}, notes: {} };
      current()?.rows.forEach(({ move, title }, index) => {
        marks[move] ??= colour(index);
        labels[move] = (labels[move] ?? "") + letter(index);
        if (labels[move].length === shown?.rows.length && index > 2) labels[move] = "All";
        notes[move] = `${notes[move] ?? "chosen by"} ${title}`;
      });
      return { marks, labels, notes };
    },
  };
}

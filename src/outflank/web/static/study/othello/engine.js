// @ts-check
/** The champion's opinion of every move, with the line that it expects. */
import { fill, h } from "../../lib/dom.js";
import { compact, duration, signed } from "../../lib/format.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { figures, toggle } from "../../lib/widgets.js";
import { liveScores } from "./scores.js";

/** @import { Panel, Study } from "../board.js" */

/** @type {import("../board.js").PanelKind} */
export default { name: "engine", title: "Engine", create };

/** @param {Study} study @returns {Panel} */
function create(study) {
  const scores = liveScores(study.signal, () => study.redraw());
  let on = setting("analysis.engine", true);
  const [summary, rows] = [h("div"), h("tbody")];
  const table = h(
    "table",
    { class: "ranking" },
    h(
      "thead",
      {},
      h("tr", {}, h("th", {}, "Move"), h("th", { class: "number" }, "Discs"), h("th", {}, "Expected line")),
    ),
    rows,
  );
  /** A row is kept while its move is, so that a click or the focus survives new scores. @type {Map<string, HTMLTableRowElement>} */
  const kept = new Map();

  function open() {
    kept.clear();
    fill(rows);
    if (on && !study.position.outcome) void scores.start({ position: study.position.text });
    else scores.stop();
  }

  /** @param {string} move */
  function row(move) {
    const play = h(
      "button",
      { class: "quiet mono", "aria-label": `Play ${move}`, onclick: () => study.play(move) },
      move,
    );
    if (!kept.has(move))
      kept.set(
        move,
        h("tr", {}, h("td", {}, play), h("td", { class: "number" }), h("td", { class: "mono muted line" })),
      );
    return /** @type {HTMLTableRowElement} */ (kept.get(move));
  }

  function draw() {
    const ranked = scores.ranked();
    const most = (/** @type {"depth" | "nodes" | "seconds"} */ key) =>
      Math.max(...ranked.map((scored) => scored[key]));
    const spinner = scores.running() && h("span", { class: "spinner" });
    table.hidden = !ranked.length;
    fill(
      summary,
      ranked.length
        ? figures({
            Depth: h(
              "span",
              { class: "row" },
              ranked.every(({ exact }) => exact) ? "Exact" : most("depth"),
              spinner,
            ),
            Positions: compact(most("nodes")),
            Time: duration(most("seconds")),
          })
        : spinner && h("p", { class: "row muted" }, spinner, "Thinking…"),
    );
    ranked.forEach(({ move, score, pv }, place) => {
      const line = row(move);
      [line.cells[1].textContent, line.cells[2].textContent] = [signed(score), pv.slice(1).join(" ")];
      if (rows.children[place] !== line) rows.insertBefore(line, rows.children[place] ?? null);
    });
  }

  const onToggle = (/** @type {boolean} */ checked) => {
    on = checked;
    saveSetting("analysis.engine", on);
    open();
    study.redraw();
  };
  const node = h("div", { class: "stack" }, toggle("Score every move", on, onToggle), summary, table);
  return { node, open, close: scores.stop, draw, onBoard: scores.onBoard };
}

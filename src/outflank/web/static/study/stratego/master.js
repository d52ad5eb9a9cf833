// @ts-check
/** Master's moves, chances and read, made from one side's view alone. */
import { latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, percent } from "../../lib/format.js";
import { rankOdds } from "../../lib/rank-odds.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { otherSide, RANKS, rankName } from "../../lib/stratego-pieces.js";
import { attempt, field, select, toggle, waiting } from "../../lib/widgets.js";

/** @import { Panel, Study } from "../board.js" */
/** @typedef {{ move: string, win: number, pv: string[] }} Advice */
/** Each hidden piece's chance of each rank, by its square. @typedef {Record<string, Record<string, number>>} Read */

/** Someone who is stepping through a game has moved on by then. */
const PAUSE_MS = 120;

/** @type {import("../board.js").PanelKind} */
export default { name: "master", title: "Master", create };

/** @param {Study} study @returns {Panel} */
function create(study) {
  const newQuestion = latest(study.signal);
  let on = setting("stratego.master", true);
  /** @type {Read} */
  let read = {};
  /** @type {Advice[]} */
  let advice = [];
  /** The rank of the heat map, and the starting square of the piece being followed. */
  let [mapped, followed] = ["", ""];

  /** Pieces whose ranks are unknown can only be looked at. */
  const playable = () => Object.keys(study.position.legal).length > 0;
  const side = () => study.view ?? study.position.turn;
  const [whose, moves, odds] = [h("p", { class: "muted small" }), h("div"), h("div", { class: "stack" })];

  function open() {
    const signal = newQuestion();
    [read, advice] = [{}, []];
    if (on) void attempt(moves, () => ask(signal));
  }

  /** @param {AbortSignal} signal */
  async function ask(signal) {
    const { outcome, turn } = study.position;
    fill(moves, !outcome && turn === side() && waiting("Thinking…"));
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    const onReport = (/** @type {Read} */ report) => {
      read = report;
      study.redraw();
    };
    advice = await search(
      "stratego/study/master",
      { position: study.text(), side: side() },
      { signal, onReport },
    );
    const enemy = `It is ${capital(turn)}'s move, and ${capital(side())} cannot see that army.`;
    fill(moves, advice.length ? table() : !outcome && h("p", { class: "muted" }, enemy));
    study.redraw();
  }

  const table = () =>
    h(
      "table",
      { class: "ranking" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", {}, "Move"),
          h("th", { class: "number" }, "Chance"),
          h("th", {}, "Expected line"),
        ),
      ),
      h("tbody", {}, advice.map(row)),
    );

  /** @param {Advice} advice */
  const row = ({ move, win, pv }) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        h(
          "button",
          {
            class: "quiet mono",
            "aria-label": `Play ${move}`,
            disabled: !playable(),
            onclick: () => study.play(move),
          },
          move,
        ),
      ),
      h("td", { class: "number" }, percent(win)),
      h("td", { class: "mono muted line" }, pv.slice(1).join(" ")),
    );

  /** The followed piece's square, while it is hidden. */
  const watched = () => Object.keys(read).find((square) => study.position.pieces[square].origin === followed);

  function draw() {
    const [square, enemy] = [watched(), otherSide(side())];
    body.hidden = !on;
    whose.textContent = `Master knows only what ${capital(side())} does. A draw counts as half a win.`;
    fill(
      odds,
      square
        ? [
            h("h3", {}, `What it takes ${square} for`),
            rankOdds(
              { side: enemy, rank: study.view ? null : study.position.pieces[square].rank },
              Object.entries(read[square]),
            ),
          ]
        : h("p", { class: "muted small" }, `Pick one of ${capital(enemy)}'s hidden pieces to see its read.`),
    );
  }

  function onBoard() {
    const [source, target] = advice[0]?.move.split("-") ?? [];
    const shares = Object.entries(mapped ? read : {}).map(([square, chances]) => ({
      square,
      share: chances[mapped] ?? 0,
    }));
    const most = Math.max(Number.MIN_VALUE, ...shares.map(({ share }) => share));
    const heat = shares.map(({ square, share }) => [square, { share: share / most, text: percent(share) }]);
    return { arrow: source ? { source, target } : null, watched: watched(), heat: Object.fromEntries(heat) };
  }

  /** @param {string} square */
  function pick(square) {
    const piece = study.position.pieces[square];
    if (piece?.side === otherSide(side())) followed = piece.origin;
  }

  /** @type {[string, string][]} */
  const maps = [...RANKS.keys()].reverse().map((rank) => [rank, `Where is the ${rankName(rank)}?`]);
  const heatMap = select([["", "Off"], ...maps], mapped, (rank) => {
    mapped = rank;
    study.redraw();
  });
  const body = h("div", { class: "stack" }, whose, moves, odds, field("Heat map", heatMap));
  const asking = toggle("Ask Master", on, (checked) => {
    on = checked;
    saveSetting("stratego.master", on);
    study.reopen();
  });
  return { node: h("div", { class: "stack" }, asking, body), open, close: newQuestion, draw, onBoard, pick };
}

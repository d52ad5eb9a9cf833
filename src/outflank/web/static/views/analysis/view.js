// @ts-check
/**
 * The analysis board. `#/analysis?position=TEXT` opens a transcript or a board; `lines` adds
 * variations and `tool` picks the open tool. The address always reopens what is on show.
 */
import { ApiError, get, latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { announce, toast } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { link, remember } from "../../lib/router.js";
import { iconButton, segmented } from "../../lib/widgets.js";
import { engine } from "./engine.js";
import { metrics } from "./metrics.js";
import { moveList } from "./move-list.js";
import { setup } from "./setup.js";
import { MIRROR, ROTATE, Variations, endOfLine, movesTo, prune } from "./variations.js";
import { weights } from "./weights.js";

/** @import { Drawing, Position } from "../../lib/othello-board.js" */
/** @import { Ply, Symmetry } from "./variations.js" */
/** @typedef {Position & { start: string, first: string, moves: string[], measured: import("./metrics.js").Measured }} Studied */
/**
 * What a tool may ask of the board.
 * @typedef {object} Desk
 * @property {() => Studied} position
 * @property {(move: string) => unknown} play
 * @property {(text: string) => Promise<unknown>} load Starts afresh from a transcript or a board.
 * @property {() => void} redraw
 * @property {AbortSignal} signal
 */
/**
 * One tab of the panel.
 * @typedef {object} Tool
 * @property {HTMLElement} node
 * @property {() => Partial<Drawing>} onBoard
 * @property {() => unknown} [open] Called when it is chosen, and for each new position.
 * @property {() => unknown} [close]
 * @property {() => void} [draw]
 * @property {(square: string) => unknown} [pick] Takes the board's clicks over.
 */

/** @type {[string, string][]} */
const TABS = [["engine", "Engine"], ["metrics", "Metrics"], ["weights", "Weights"], ["setup", "Set up"]];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newRequest = latest(signal);
  /** @param {string} position @returns {Promise<Studied>} */
  const study = (position) => post("analysis/position", { position }, newRequest());
  let [shown, offered] = await Promise.all([study(query.get("position") ?? ""), get("analysis/weights", signal)]);
  let tree = new Variations(shown.start, shown.first);
  tree.addLines(query.get("lines") ?? "");
  /** The ply on the board, and the one on its way there. */
  let current = tree.follow(shown.moves), wanted = current;
  let tab = TABS.find(([name]) => name === query.get("tool"))?.[0] ?? "engine";

  /** @type {Desk} */
  const desk = { position: () => shown, play: (move) => goTo(tree.follow([move], current)), load, redraw, signal };
  /** @type {Record<string, Tool>} */
  const tools = { engine: engine(desk), metrics: metrics(desk), weights: weights(desk, offered), setup: setup(desk) };

  /** @param {Ply} ply */
  async function goTo(ply) {
    try {
      shown = await study(tree.text((wanted = ply)));
    } catch (error) {
      if (error instanceof ApiError) wanted = current;
      throw error;
    }
    current = ply;
    arrive();
    announce(`${ply.move && `${ply.move}. `}${status.textContent}`);
  }

  /** @param {string} text */
  async function load(text) {
    shown = await study(text);
    tree = new Variations(shown.start, shown.first);
    current = wanted = tree.follow(shown.moves);
    /** @type {HTMLElement} */ (tabs.querySelector("input")).click();
    tabs.querySelector("input")?.focus();
  }

  /** @param {Symmetry} symmetry */
  async function transform(symmetry) {
    const usual = tree.start ? "" : (await post("analysis/position", {}, signal)).text;
    tree.transform(symmetry, tree.start || usual);
    await goTo(wanted);
  }

  /** @param {string} square */
  function onPick(square) {
    const { pick } = tools[tab];
    if (pick) pick(square);
    else if (square in shown.legal) desk.play(square);
  }

  /** @param {string} name */
  function openTab(name) {
    tools[tab].close?.();
    tab = name;
    fill(toolbox, tools[tab].node);
    arrive();
  }

  async function copyLink() {
    await navigator.clipboard.writeText(location.href);
    toast("The link to this position is copied.");
  }

  function arrive() {
    const [position, lines] = [tree.text(current), tree.lines()];
    remember(link("analysis", { position, lines: lines === movesTo(current).join("") ? "" : lines, tool: tab === "engine" ? "" : tab }));
    [playOn.href, watch.href] = ["othello/new", "learn"].map((view) => link(view, { position }));
    onward.hidden = shown.outcome !== null;
    passing.hidden = !shown.must_pass;
    const side = capital(shown.turn);
    fill(status, !shown.outcome && h("span", { class: `chip ${shown.turn}` }),
      shown.outcome?.score ?? (shown.must_pass ? `${side} must pass` : `${side} to move`));
    fill(discs, h("span", { class: "chip black" }), shown.discs.black, h("span", { class: "chip white" }), shown.discs.white);
    moves.draw(tree, current);
    tools[tab].open?.();
    redraw();
  }

  function redraw() {
    const last = movesTo(current).findLast((move) => move !== "pass");
    board.draw({ ...shown, last, ...tools[tab].onBoard() });
    tools[tab].draw?.();
  }

  /** @type {Record<string, () => unknown>} */
  const steps = {
    Home: () => goTo(tree.root),
    ArrowLeft: () => goTo(wanted.parent ?? wanted),
    ArrowRight: () => goTo(wanted.children[0] ?? wanted),
    End: () => goTo(endOfLine(wanted)),
  };
  addEventListener("keydown", (event) => {
    const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (busy || event.altKey || event.ctrlKey || event.metaKey || !(event.key in steps)) return;
    event.preventDefault();
    steps[event.key]();
  }, { signal });

  const board = createBoard({ label: "Analysis board", onPick });
  const moves = moveList(goTo);
  const [status, discs, toolbox] = [h("h2", { class: "row" }), h("span", { class: "row discs" }), h("div")];
  const passing = h("button", { class: "primary", onclick: () => desk.play("pass") }, "Pass");
  const tabs = segmented("Tools", TABS, tab, openTab);
  const [playOn, watch] = [h("a", {}, "Play from here"), h("a", {}, "Watch the algorithms here")];
  const onward = h("p", { class: "spread small" }, playOn, watch);

  fill(root,
    h("h1", { class: "unseen" }, "Analysis"),
    h("div", { class: "stage" },
      board.node,
      h("div", { class: "panel" },
        h("section", { class: "card", "aria-label": "Position" },
          h("div", { class: "spread" }, status, passing, discs),
          moves.node,
          h("div", { class: "spread tools" },
            iconButton("first", "To the start", steps.Home),
            iconButton("back", "Back", steps.ArrowLeft),
            iconButton("forward", "Forward", steps.ArrowRight),
            iconButton("last", "To the end of the line", steps.End),
            iconButton("trash", "Delete this move and what follows", () => goTo(prune(wanted))),
            iconButton("rotate", "Rotate", () => transform(ROTATE)),
            iconButton("mirror", "Mirror", () => transform(MIRROR)),
            iconButton("link", "Copy a link", copyLink)),
          onward),
        h("section", { class: "card", "aria-label": "Tools" }, tabs, toolbox))));
  openTab(tab);
}

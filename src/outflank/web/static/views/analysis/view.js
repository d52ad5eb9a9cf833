// @ts-check
/**
 * The analysis board. `#/analysis?position=TEXT` opens a transcript or a board; `lines` adds
 * variations, `tool` picks the open tool, and `weights` and `setup` are those tools' own.
 * The address always reopens what is on show.
 */
import { ApiError, get, latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { announce, toast } from "../../lib/notify.js";
import { createBoard } from "../../lib/othello-board.js";
import { checkpoint, link, remember } from "../../lib/router.js";
import { iconButton, segmented, toolButton } from "../../lib/widgets.js";
import { engine } from "./engine.js";
import { metrics } from "./metrics.js";
import { moveList } from "./move-list.js";
import { setup } from "./setup.js";
import { endOfLine, MIRROR, movesTo, prune, ROTATE, Variations } from "./variations.js";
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
 * @property {(name: string) => void} showTool
 * @property {(text: string) => void} checkpoint Call before dropping work, to say so and offer it back.
 * @property {() => void} redraw
 * @property {() => void} refresh Redraws, after a change to what the address holds.
 * @property {AbortSignal} signal
 */
/**
 * One tab of the panel.
 * @typedef {object} Tool
 * @property {HTMLElement} node
 * @property {() => Partial<Drawing>} onBoard
 * @property {() => unknown} [open] Called when it is chosen, and for each new position.
 * @property {() => unknown} [close]
 * @property {(open: boolean) => import("../../lib/router.js").Query} [query] Its part of the address.
 * @property {() => void} [draw]
 * @property {(square: string) => unknown} [pick] Takes the board's clicks over.
 */

/** @type {[string, string][]} */
const TABS = [
  ["engine", "Engine"],
  ["metrics", "Metrics"],
  ["weights", "Weights"],
  ["setup", "Set up"],
];

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { query, signal }) {
  const newRequest = latest(signal);
  /** @param {string} position @returns {Promise<Studied>} */
  const study = (position) => post("analysis/position", { position }, newRequest());
  let [shown, offered] = await Promise.all([
    study(query.get("position") ?? ""),
    get("analysis/weights", signal),
  ]);
  let tree = new Variations(shown.start, shown.first);
  tree.addLines(query.get("lines") ?? "");
  /** The ply on the board, and the one on its way there. */
  let current = tree.follow(shown.moves),
    wanted = current;
  let tab = TABS.find(([name]) => name === query.get("tool"))?.[0] ?? "engine";

  /** @type {Desk} */
  const desk = {
    position: () => shown,
    play: (move) => goTo(tree.follow([move], current)),
    load,
    showTool,
    redraw,
    refresh,
    signal,
    checkpoint: (text) => checkpoint(text, address()),
  };
  const editor = setup(desk, query.get("setup"));
  /** @type {Record<string, Tool>} */
  const tools = {
    engine: engine(desk),
    metrics: metrics(desk),
    weights: weights(desk, offered, query.get("weights")),
    setup: editor,
  };
  /** The position being set up, while it is on the board in place of the game. */
  const draft = () => (tab === "setup" ? editor.draft() : null);

  /** @param {Ply} ply */
  async function goTo(ply) {
    try {
      wanted = ply;
      shown = await study(tree.text(ply));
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
    if (tree.root.children.length || tree.start)
      checkpoint("The new position replaces the old one.", address({ tool: null, setup: null }));
    tree = new Variations(shown.start, shown.first);
    current = wanted = tree.follow(shown.moves);
    arrive();
  }

  async function deleteMove() {
    const doomed = wanted;
    if (!doomed.parent) return;
    const before = address();
    await goTo(doomed.parent); // first, so that nothing is deleted unless the board can follow
    checkpoint(`Deleted ${doomed.move}${doomed.children.length ? " and what follows" : ""}.`, before);
    prune(doomed);
    refresh();
  }

  /** @param {Symmetry} symmetry */
  async function transform(symmetry) {
    if (draft()) return editor.transform(symmetry);
    const usual = (await post("analysis/position", {}, signal)).text; // also shows that the board can follow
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

  /** @param {string} name */
  function showTool(name) {
    const input = tabs.querySelectorAll("input")[TABS.findIndex(([key]) => key === name)];
    input.click();
    input.focus();
  }

  async function copyLink() {
    await navigator.clipboard.writeText(new URL(address(), location.href).href);
    toast("The link to this position is copied.");
  }

  /** The address of what is on show. @param {import("../../lib/router.js").Query} [changes] */
  function address(changes) {
    const lines = tree.lines();
    const own = {
      position: tree.text(current),
      lines: lines === movesTo(current).join("") ? "" : lines,
      tool: tab === "engine" ? "" : tab,
    };
    return link(
      "analysis",
      Object.assign(own, ...Object.entries(tools).map(([name, tool]) => tool.query?.(name === tab)), changes),
    );
  }

  function arrive() {
    tools[tab].open?.();
    refresh();
  }

  function refresh() {
    const editing = draft();
    const position = editing?.position ?? tree.text(current);
    const {
      turn,
      outcome,
      must_pass,
      discs: { black, white },
    } = editing ? summarise(editing.board) : shown;
    remember(address());
    playOn.href = link("othello/new", { position });
    watch.href = link("learn", { position: position || shown.text }); // without one, it opens the game in progress
    [onward.hidden, passing.hidden] = [outcome !== null, !must_pass];
    fill(
      status,
      !outcome && h("span", { class: `chip ${turn}` }),
      outcome?.score ?? `${capital(turn)} ${must_pass ? "must pass" : "to move"}`,
    );
    fill(discs, h("span", { class: "chip black" }), black, h("span", { class: "chip white" }), white);
    moves.draw(tree, current);
    for (const control of [moves.node, ...arrows, remove]) control.inert = editing !== null;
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
  addEventListener(
    "keydown",
    (event) => {
      const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (busy || draft() || event.altKey || event.ctrlKey || event.metaKey || !(event.key in steps)) return;
      event.preventDefault();
      steps[event.key]();
    },
    { signal },
  );

  const board = createBoard({ label: "Analysis board", onPick });
  const moves = moveList(goTo);
  const [status, discs, toolbox] = [h("h2", { class: "row" }), h("span", { class: "row discs" }), h("div")];
  const passing = h("button", { class: "primary", onclick: () => desk.play("pass") }, "Pass");
  const tabs = segmented("Tools", TABS, tab, openTab);
  const [playOn, watch] = [h("a", {}, "Play from here"), h("a", {}, "Watch the algorithms here")];
  const arrows = [
    iconButton("first", "To the start", steps.Home),
    iconButton("back", "Back", steps.ArrowLeft),
    iconButton("forward", "Forward", steps.ArrowRight),
    iconButton("last", "To the end of the line", steps.End),
  ];
  const remove = toolButton("trash", "Delete", deleteMove, "Delete this move and what follows");
  const onward = h("p", { class: "spread small" }, playOn, watch);

  fill(
    root,
    h("h1", { class: "unseen" }, "Analysis"),
    h(
      "div",
      { class: "stage" },
      board.node,
      h(
        "div",
        { class: "panel" },
        h(
          "section",
          { class: "card", "aria-label": "Position" },
          h("div", { class: "spread" }, status, passing, discs),
          moves.node,
          h(
            "div",
            { class: "toolbar" },
            arrows,
            remove,
            toolButton("rotate", "Rotate", () => transform(ROTATE)),
            toolButton("mirror", "Mirror", () => transform(MIRROR)),
            toolButton("link", "Link", copyLink, "Copy a link"),
          ),
          onward,
        ),
        h("section", { class: "card", "aria-label": "Tools" }, tabs, toolbox),
      ),
    ),
  );
  fill(toolbox, tools[tab].node);
  arrive();
}

/** What the panel says of discs that may be no position yet. @param {string} board */
function summarise(board) {
  const [black, white] = ["X", "O"].map((mark) => board.slice(0, 64).split(mark).length - 1);
  return {
    turn: board.endsWith("X") ? "black" : "white",
    outcome: null,
    must_pass: false,
    discs: { black, white },
  };
}

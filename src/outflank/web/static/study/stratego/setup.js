// @ts-check
/** Setting up any position, with the pieces that have moved and those that the enemy has been shown. */
import { ApiError, latest, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { explain, toast } from "../../lib/notify.js";
import { pieceIcon, RANKS, rankName } from "../../lib/stratego-pieces.js";
import { button, field, segmented } from "../../lib/widgets.js";
import { readDiagram, writeDiagram } from "./diagram.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** @import { Panel, Study } from "../board.js" */
/** @import { Diagram } from "./diagram.js" */
/** A text, and the last diagram that could be read from it. @typedef {{ position: string, diagram: Diagram }} Draft */

/** @type {[string, string][]} */
const TOOLS = [
  ["move", "Move"],
  ["place", "Place"],
  ["revealed", "Shown"],
  ["moved", "Has moved"],
];
/** @type {Record<string, string>} */
const HELP = {
  move: "Pick a piece and then a square, or drag it. Two pieces swap.",
  place: "Pick squares for the piece below. Placing a piece on its like takes it off.",
  revealed: "Pick the pieces whose rank the enemy has been shown.",
  moved: "Pick the pieces that have moved, and so are no Bomb or Flag.",
};

/** @type {import("../board.js").PanelKind} */
export default { name: "setup", title: "Set up", create };

/** @param {Study} study @returns {Panel} */
function create(study) {
  const newRequest = latest(study.signal);
  /** The user's changes, until they are used or discarded. @type {Draft | null} */
  let draft = null;
  let [tool, side, rank, held] = ["move", "red", "F", ""];
  /** @returns {Diagram} */
  const diagram = () => draft?.diagram ?? /** @type {Diagram} */ (readDiagram(study.position.text));

  const text = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  text.addEventListener("input", () => read(text.value));
  const [problem, help] = [h("p", { class: "notice bad", role: "alert" }), h("p", { class: "muted small" })];

  /** @param {Draft | null} changed */
  function change(changed) {
    newRequest();
    [draft, problem.textContent, held] = [changed, "", ""];
    study.refresh();
  }

  /** @param {Partial<Diagram>} changes */
  function edit(changes) {
    const edited = { ...diagram(), ...changes };
    // What was captured no longer follows from the pieces.
    edited.rest = edited.rest.replace(/ captured=[^\s;]*/, "");
    text.value = writeDiagram(edited);
    change({ position: text.value, diagram: edited });
  }

  /** Draw what is typed, once it is a position. @param {string} position */
  async function read(position) {
    const typed = readDiagram(position);
    change({ position, diagram: typed ?? diagram() });
    const found = typed ? null : await describe(position).catch(() => null); // it may be half typed
    if (found) change({ position, diagram: found });
  }

  /** @param {string} position */
  async function describe(position) {
    const { text } = await post("stratego/study/position", { position }, newRequest());
    return /** @type {Diagram} */ (readDiagram(text));
  }

  /** @param {string} square */
  function pick(square) {
    const { [square]: there, ...others } = diagram().pieces;
    /** @param {Piece | undefined} piece */
    const put = (piece) => edit({ pieces: { ...others, ...(piece && { [square]: piece }) } });
    if (tool === "place") put(there?.side === side && there.rank === rank ? undefined : { side, rank });
    else if (tool === "revealed" || tool === "moved") there && put({ ...there, [tool]: !there[tool] });
    else if (held && held !== square) {
      const { [held]: lifted, ...rest } = others;
      edit({ pieces: { ...rest, [square]: lifted, ...(there && { [held]: there }) } });
    } else choose(() => (held = there && !held ? square : ""));
    return true;
  }

  /** @param {() => unknown} choice */
  function choose(choice) {
    choice();
    study.redraw();
  }

  /** @param {string} army Its name, or nothing for an empty board. */
  async function startWith(army) {
    const pieces = army ? (await describe(army)).pieces : {};
    if (draft) study.checkpoint("The set-up is replaced.");
    edit({ pieces, turn: "red", rest: diagram().rest.replace(/^[^;]*/, "") });
  }

  /** Take up the draft, and tell whether it was a position. */
  async function apply() {
    try {
      if (draft) await study.load(draft.position);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = explain(error);
      return false;
    }
    change(null);
    return true;
  }

  async function close() {
    if (draft && !(await apply()))
      toast(`Your pieces are waiting in Set up. ${problem.textContent}`, "alert");
  }

  /** @type {[string, string][]} */
  const sides = study.sides.map((each) => [each, capital(each)]);
  const turn = segmented("To move", sides, "red", (chosen) => edit({ turn: chosen }));
  /** @type {[{ side: string, rank: string }, Child][]} */
  const pieces = study.sides.flatMap((side) =>
    [...RANKS.keys()].map((rank) => {
      const name = h("span", { class: "unseen" }, `${capital(side)} ${rankName(rank)}`);
      return /** @type {[{ side: string, rank: string }, Child]} */ ([
        { side, rank },
        [pieceIcon({ side, rank }), name],
      ]);
    }),
  );
  const first = pieces.find(([piece]) => piece.side === side && piece.rank === rank)?.[0] ?? pieces[0][0];
  const palette = h(
    "div",
    { class: "palette" },
    segmented("Piece", pieces, first, (piece) => ({ side, rank } = piece)),
  );
  const discard = button("close", "Discard", () => {
    study.checkpoint("The set-up is discarded.");
    change(null);
  });
  const node = h(
    "div",
    { class: "stack" },
    segmented("Tool", TOOLS, tool, (chosen) => choose(() => ([tool, held] = [chosen, ""]))),
    help,
    palette,
    h("div", { class: "field" }, h("span", {}, "To move"), turn),
    problem,
    button("check", "Use this position", async () => (await apply()) && study.showPanel("master"), {
      class: "primary",
    }),
    h(
      "div",
      { class: "row fill" },
      ["classic", "barrage", ""].map((army) =>
        h("button", { onclick: () => startWith(army) }, capital(army || "empty")),
      ),
    ),
    discard,
    field("Or paste a diagram, or two setups", text),
  );

  function draw() {
    if (!draft) text.value = study.position.text;
    [discard.disabled, palette.hidden, help.textContent] = [!draft, tool !== "place", HELP[tool]];
    turn.querySelectorAll("input")[study.sides.indexOf(diagram().turn)].checked = true;
  }

  function onBoard() {
    const { pieces } = diagram();
    return {
      pieces,
      selected: held,
      targets: [],
      last: null,
      movable: tool === "move" ? Object.keys(pieces) : [],
    };
  }

  const linked = study.query.get("setup");
  text.value = linked ?? "";
  if (linked !== null) void read(linked);
  return {
    node,
    pick,
    draw,
    close,
    onBoard,
    draft: () => draft && { position: draft.position, turn: draft.diagram.turn, outcome: null },
    query: () => ({ setup: draft?.position }),
  };
}

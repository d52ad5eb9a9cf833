// @ts-check
/**
 * The study board of either game: one tree of moves, one cursor, and panels that know only those.
 *
 * `game=ID` opens a game or a study, with the cursor `at` a path. `position=TEXT` opens any
 * position. `lines` has the moves that were tried, and `tool` the open panel. The address always
 * reopens what is on show.
 */
import { ApiError, get, latest, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { announce } from "../lib/notify.js";
import { checkpoint, link, loadStyle, remember, showGame } from "../lib/router.js";
import { isGuest } from "../lib/sharing/secrets.js";
import { segmented } from "../lib/widgets.js";
import { commentBox, heading, treeTools } from "./editing.js";
import { moveList } from "./move-list.js";
import { Saving } from "./saving.js";
import { stepButtons } from "./steps.js";
import { endOfLine, lineTo, movesTo, rehang, Tree, walk } from "./tree.js";

/** @import { Query, Route } from "../lib/router.js" */
/** @import { Saved } from "./saving.js" */
/** @import { Notation, Ply } from "./tree.js" */
/**
 * One tab beside the board.
 * @typedef {object} Panel
 * @property {HTMLElement} node
 * @property {() => unknown} [open] Called when it is chosen, and for each new position, view or main line.
 * @property {() => unknown} [close]
 * @property {() => void} [draw]
 * @property {() => object} [onBoard] Its part of the game's `Drawing`.
 * @property {(square: string) => unknown} [pick] Hears the board's clicks. With a true answer they make no move.
 * @property {(chosen: boolean) => Query} [query] Its part of the address.
 * @property {() => { position: string, turn: string } | null} [draft] A position being set up, shown in place of the game's.
 */
/**
 * @typedef {object} PanelKind
 * @property {string} name
 * @property {string} title
 * @property {string} [style] Its style sheet, whose rules are under `[data-panel="NAME"]`.
 * @property {boolean} [readOnly] Whether a read-only board has it too.
 * @property {(study: Study) => Panel | Promise<Panel>} create
 */
/**
 * A game's board, with the controls that only that game has.
 * @typedef {object} Table
 * @property {Element} node
 * @property {(position: any, drawing: object) => void} draw
 * @property {Node[]} status Beside the side to move.
 * @property {Node[]} footer Under the moves.
 */
/**
 * What `study/GAME/game.js` exports.
 * @typedef {object} Game
 * @property {string} name
 * @property {string[]} sides
 * @property {boolean} [secrets] Whether each side has a view of its own.
 * @property {Notation} notation
 * @property {string} route It describes a position, and gives its `start`, `first` side and `moves`.
 * @property {PanelKind[]} panels
 * @property {(study: Study) => Table} createTable
 */

/** The panels that have a view, and so an address, of their own. */
const VIEWS = ["review", "explorer"];

/** Show the board that an address names. @param {HTMLElement} root @param {Route} route @param {string} [tool] The panel, unless the address has one. */
export async function openBoard(root, { game: usual, query, signal }, tool) {
  const readOnly = isGuest();
  /** @type {Saved | null} */
  const saved = query.has("game")
    ? await get(`games/${encodeURIComponent(`${query.get("game")}`)}/tree?positions=${readOnly}`, signal)
    : null;
  /** @type {Game} */
  const game = (await import(`./${saved?.game ?? usual}/game.js`)).default;
  const kinds = game.panels.filter((kind) => kind.readOnly || !readOnly);
  const styles = ["study/board.css", `study/${game.name}/game.css`, ...kinds.map(({ style }) => style ?? "")];
  const study = new Study(game, query, signal, readOnly);
  await Promise.all([study.start(saved), ...styles.filter(Boolean).map(loadStyle)]);
  const panels = await Promise.all(kinds.map((kind) => kind.create(study)));
  signal.throwIfAborted();
  showGame(game.name);
  study.mount(root, kinds, panels, query.get("tool") ?? tool);
}

export class Study {
  #game;
  #newRequest;
  /** @type {WeakMap<Ply, import("./move-list.js").Annotation>} */
  #annotations = new WeakMap();
  #moves = moveList(this, this.#annotations);
  /** Whether the list of moves must be built again. */
  #stale = true;
  /** @type {Map<string, Panel>} */
  #panels = new Map();
  #tab = "";
  #tabs = /** @type {HTMLElement} */ (h("div"));
  /** Once the board is on show. @type {(() => void) | undefined} */
  #draw;
  /** The end of the main line that the open panel has seen. @type {Ply | undefined} */
  #mainEnd;

  /** @param {Game} game @param {URLSearchParams} query @param {AbortSignal} signal @param {boolean} readOnly */
  constructor(game, query, signal, readOnly) {
    this.#game = game;
    this.#newRequest = latest(signal);
    this.game = game.name;
    this.sides = game.sides;
    this.query = query;
    this.signal = signal;
    this.readOnly = readOnly;
    /** The side whose knowledge is shown, in a game with secrets. @type {string | null} */
    this.view = (game.secrets && game.sides.find((side) => side === query.get("view"))) || null;
    this.tree = new Tree(game.notation, "", game.sides[0]);
    this.saving = new Saving(game.name, this.tree, null, () => {});
    this.cursor = this.tree.root;
    /** The ply on its way to the board, from which a second step goes on. */
    this.wanted = this.tree.root;
    /** The position at the cursor, as the server describes it. @type {any} */
    this.position = null;
  }

  // The tree

  get root() {
    return this.tree.root;
  }

  get saved() {
    return this.saving.saved;
  }

  /** The root, then each ply of the game. */
  mainLine() {
    return this.saved ? this.tree.stored : lineTo(endOfLine(this.root));
  }

  /** The main line, for a request. */
  source() {
    return this.saved ? { game: this.saved.id } : { position: this.text(endOfLine(this.root)) };
  }

  /** The side that played a ply's move. @param {Ply} ply */
  mover(ply) {
    return this.sides[(this.sides.indexOf(this.tree.first) + ply.depth + 1) % 2];
  }

  /** A position with its history, as requests take it. */
  text(ply = this.cursor) {
    return this.tree.text(ply);
  }

  /** Add a variation, and return its end. @param {string[]} moves */
  addLine(moves, from = this.cursor) {
    const end = this.tree.follow(moves, from);
    if (!end.stored) {
      this.saving.send({ do: "add", moves: movesTo(end) });
      this.changed();
    }
    return end;
  }

  /** Put a badge on a move in the list, from the next redraw. @param {Ply} ply @param {import("./move-list.js").Annotation | null} annotation */
  annotate(ply, annotation) {
    if (annotation) this.#annotations.set(ply, annotation);
    else this.#annotations.delete(ply);
    this.#stale = true;
  }

  /** Call after a change to the tree. */
  changed() {
    if (this.signal.aborted) return;
    this.#stale = true;
    const nearest = this.tree.nearest(movesTo(this.wanted));
    if (nearest !== this.wanted) void this.goTo(nearest);
    else if (this.#mainEnd !== this.mainLine().at(-1)) this.reopen();
    else this.refresh();
  }

  /** Take up the tree that the address names. @param {Saved | null} saved */
  async start(saved) {
    const found = saved ?? (await this.#describe(this.query.get("position") ?? ""));
    const tree = this.#plant(found, saved);
    const lines = this.readOnly ? [] : (this.query.get("lines") ?? "").split(".");
    if (!saved?.study) for (const line of lines) tree.follow(tree.read(line));
    const [at, number] = [this.query.get("at"), Math.floor(Number(this.query.get("move")))];
    let ply = saved ? tree.stored[saved.study ? 0 : saved.length] : tree.follow(found.moves);
    if (!saved) ply.position = found;
    if (at !== null)
      ply = saved?.study || this.readOnly ? tree.nearest(tree.read(at)) : tree.follow(tree.read(at));
    else ply = this.mainLine().filter(({ move }) => move && move !== "pass")[number - 1]?.parent ?? ply;
    ply.position ??= await this.#describe(tree.text(ply));
    this.#arrive(ply);
  }

  /** Start afresh from a position. @param {string} text */
  async load(text) {
    const found = await this.#describe(text);
    if (this.saved || this.root.children.length || this.tree.start)
      this.checkpoint("The new position replaces the old one.", this.address({ tool: null, setup: null }));
    for (const side of this.sides) this.query.delete(side);
    this.#arrive(Object.assign(this.#plant(found, null).follow(found.moves), { position: found }));
    this.changed();
  }

  /** Change the start and every move of an unsaved tree. @param {string} start @param {(move: string) => string} change */
  async rewrite(start, change) {
    this.tree.start = start;
    for (const ply of walk(this.root)) Object.assign(ply, { move: change(ply.move), position: undefined });
    this.#stale = true;
    await this.goTo(this.wanted);
  }

  /** @param {{ start: string, first: string }} origin @param {Saved | null} saved */
  #plant({ start, first }, saved) {
    this.tree = new Tree(this.#game.notation, start, first);
    if (saved) this.tree.adopt(saved.plies, saved.length);
    this.saving = new Saving(this.game, this.tree, saved, () => this.changed());
    return this.tree;
  }

  /** @param {string} position */
  #describe(position) {
    return post(this.#game.route, { position }, this.#newRequest());
  }

  // The cursor

  /** @param {Ply} ply One whose position is known. */
  #arrive(ply) {
    this.cursor = this.wanted = ply;
    this.position = ply.position;
  }

  /** @param {Ply} ply */
  async goTo(ply) {
    this.wanted = ply;
    try {
      if (ply.position) this.#newRequest();
      else ply.position = await this.#describe(this.text(ply));
    } catch (error) {
      if (error instanceof ApiError) this.wanted = this.cursor;
      if (error instanceof ApiError && error.status === 400 && !ply.stored) {
        rehang(ply); // only an address can have brought an illegal move
        this.changed();
      }
      throw error;
    }
    this.#arrive(ply);
    this.reopen();
    this.#moves.mark();
    announce([ply.move, status(this.position), ply.comment].filter(Boolean).join(". "));
  }

  /** Play moves from the cursor. @param {string[]} moves */
  play(...moves) {
    return this.goTo(this.addLine(moves));
  }

  // The address

  /** @param {Query} [changes] */
  address(changes) {
    const { tree, saved, cursor, view } = this;
    const tried = saved?.study ? "" : tree.tried().map((end) => tree.path(end));
    const lines = `${tried}` === tree.path(cursor) ? "" : [...tried].join(".");
    const names = Object.fromEntries(this.sides.map((side) => [side, this.query.get(side)]));
    const place = saved
      ? { game: saved.id, at: tree.path(cursor) || 0 }
      : { position: this.text(), ...names };
    const parts = [...this.#panels].map(([name, panel]) => panel.query?.(name === this.#tab));
    const [usual] = this.#panels.keys();
    const named = VIEWS.includes(this.#tab) && !changes;
    const tool = named || this.#tab === usual ? "" : this.#tab;
    const path = (named ? this.#tab : "analysis") + (saved || this.game === "othello" ? "" : `/${this.game}`);
    return link(path, Object.assign({ ...place, lines, view, tool }, ...parts, changes));
  }

  /** Call before dropping work, to say so and offer it back. @param {string} text */
  checkpoint(text, address = this.address()) {
    checkpoint(text, address);
  }

  // The panels

  /** The open one. A read-only board may have none. */
  get panel() {
    return this.#panels.get(this.#tab);
  }

  /** @param {string} name */
  showPanel(name) {
    const input = this.#tabs.querySelectorAll("input")[[...this.#panels.keys()].indexOf(name)];
    input.click();
    input.focus();
  }

  /** Tell the open panel that what it looks at has changed. */
  reopen() {
    this.#mainEnd = this.mainLine().at(-1);
    this.panel?.open?.();
    this.refresh();
  }

  /** Redraw, after a change to what the address holds. */
  refresh() {
    if (this.signal.aborted || !this.#draw) return;
    remember(this.address());
    this.redraw();
  }

  redraw() {
    if (this.#stale) this.#moves.build();
    this.#stale = false;
    this.#draw?.();
  }

  /** @param {HTMLElement} root @param {PanelKind[]} kinds @param {Panel[]} panels @param {string} [tool] */
  mount(root, kinds, panels, tool) {
    this.#panels = new Map(kinds.map(({ name }, index) => [name, panels[index]]));
    const table = this.#game.createTable(this);
    const title = heading(this);
    const editors = this.readOnly ? [] : [commentBox(this), treeTools(this)];
    const [turn, toolbox, arrows] = [h("h2", { class: "row" }), h("div"), stepButtons(this)];

    const choose = (/** @type {string} */ name) => {
      this.panel?.close?.();
      toolbox.dataset.panel = this.#tab = name;
      fill(toolbox, this.panel?.node);
      this.reopen();
    };
    const first = kinds.find(({ name }) => name === tool)?.name ?? kinds[0]?.name ?? "";
    this.#tabs = segmented(
      "Tools",
      kinds.map(({ name, title }) => [name, title]),
      first,
      choose,
    );

    this.#draw = () => {
      const draft = this.panel?.draft?.();
      const shown = { ...this.position, position: this.text(), ...draft };
      table.draw(shown, this.panel?.onBoard?.() ?? {});
      fill(turn, !shown.outcome && h("span", { class: `chip ${shown.turn}` }), status(shown));
      for (const part of [title, ...editors]) part.draw();
      for (const control of [this.#moves.node, ...arrows, ...editors.flatMap(({ nodes }) => [...nodes])])
        control.inert = Boolean(draft);
      this.panel?.draw?.();
    };

    root.dataset.study = this.game;
    fill(
      root,
      h("h1", { class: "unseen" }, `${capital(this.game)} study board`),
      h(
        "div",
        { class: "stage" },
        table.node,
        h(
          "div",
          { class: "panel" },
          h(
            "section",
            { class: "card record", "aria-label": "Position" },
            title.nodes,
            h("div", { class: "spread" }, turn, table.status),
            h("div", { class: "toolbar" }, arrows, editors[1]?.nodes),
            this.#moves.node,
            editors[0]?.nodes,
            table.footer,
          ),
          kinds.length > 0 &&
            h("section", { class: "card tools", "aria-label": "Tools" }, this.#tabs, toolbox),
        ),
      ),
    );
    choose(first);
    this.#moves.mark();
    if (!this.readOnly) addEventListener("focus", () => this.saving.catchUp(), { signal: this.signal });
  }
}

/** @param {{ turn: string, must_pass?: boolean, outcome?: { score: string } | null }} position */
const status = ({ turn, must_pass, outcome }) =>
  outcome?.score ?? `${capital(turn)} ${must_pass ? "must pass" : "to move"}`;

// @ts-check
/** The moves, with their comments, and each variation in brackets after the move that it replaces. */
import { fill, h } from "../lib/dom.js";
import { walk } from "./tree.js";

/** @import { Leaf } from "../lib/dom.js" */
/** @import { Study } from "./board.js" */
/** @import { Ply } from "./tree.js" */
/** What a panel says of a move. @typedef {{ text: string, kind?: string, title?: string }} Annotation */

/** PGN's marks for a move, by their numbers from 1. */
export const GLYPHS = ["!", "?", "!!", "??", "!?", "?!"];
const HINT = "Play moves for either side. Go back and play another to start a variation.";

/** @param {Study} study @param {WeakMap<Ply, Annotation>} annotations */
export function moveList(study, annotations) {
  const node = h("div", { class: "moves", role: "group", "aria-label": "Moves and variations" });
  const preface = h("span", { class: "comment" });
  /** Each move's elements outlast a change to the tree, and so do a click on them and the focus. @type {WeakMap<Ply, { button: HTMLElement, comment: HTMLElement, drawn: string }>} */
  const items = new WeakMap();
  /** The plies that are laid out, in order, and then the one that the result follows. @type {unknown[]} */
  let laidOut = [];
  /** @type {HTMLElement | undefined} */
  let current;

  /** Bring a move's elements up to date. @param {Ply} ply @param {number} number */
  function update(ply, number) {
    const item = items.get(ply) ?? {
      button: h("button", { class: "quiet", tabindex: -1, onclick: () => study.goTo(ply) }),
      comment: h("span", { class: "comment" }),
      drawn: "",
    };
    const { text, kind = "", title } = annotations.get(ply) ?? {};
    const move = ply.move + ply.glyphs.map((glyph) => GLYPHS[glyph - 1] ?? "").join("");
    const drawn = [move, text, kind, title, ply.comment].join("\n");
    items.set(ply, item);
    if (item.drawn === drawn) return;
    item.drawn = drawn;
    item.comment.textContent = ply.comment.trim();
    fill(
      item.button,
      ply.move !== "pass" && h("small", {}, number),
      h("span", { class: `chip ${study.mover(ply)}` }),
      move,
      text && h("span", { class: `badge ${kind}`, title, role: "img", "aria-label": title ?? text }, text),
    );
  }

  /** The line of the first choice, with the others as variations. @param {Ply[]} choices @param {Ply | undefined} end @returns {Leaf[]} */
  function line(choices, end) {
    /** @type {Leaf[]} */
    const nodes = [];
    const variation = (/** @type {Ply} */ first) => h("span", { class: "variation" }, line([first], end));
    for (let [ply, ...others] = choices; ply; [ply, ...others] = ply.children) {
      nodes.push(items.get(ply)?.button, items.get(ply)?.comment, ...others.map(variation));
      if (ply === end)
        return [
          ...nodes,
          h("strong", { class: "result" }, study.saved?.result?.text),
          ...ply.children.map(variation),
        ];
    }
    return nodes;
  }

  /** Call when the tree has changed. */
  function build() {
    const { root, saved } = study;
    const plies = walk(root);
    const numbers = new Map([[root, 0]]);
    for (const ply of plies.slice(1)) {
      const number = (numbers.get(ply.parent ?? root) ?? 0) + Number(ply.move !== "pass");
      numbers.set(ply, number);
      update(ply, number);
    }
    preface.textContent = root.comment.trim();
    const end = saved?.result ? study.mainLine().at(-1) : undefined;
    const layout = [...plies, end];
    if (layout.length === laidOut.length && layout.every((ply, at) => ply === laidOut[at])) return;
    const [focused, scrolled] = [node.contains(document.activeElement), node.scrollTop];
    laidOut = layout;
    fill(node, preface, plies.length > 1 ? line(root.children, end) : h("p", { class: "muted small" }, HINT));
    mark(focused);
    node.scrollTop = scrolled;
  }

  /** Show where the cursor is. That move is the list's one stop in the tab order. */
  function mark(focused = node.contains(document.activeElement)) {
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", "-1");
    const here = items.get(study.cursor)?.button;
    current = here ?? items.get(study.root.children[0])?.button;
    here?.setAttribute("aria-current", "step");
    current?.setAttribute("tabindex", "0");
    node.scrollTop = here ? here.offsetTop - (node.clientHeight - here.offsetHeight) / 2 : 0;
    if (focused) current?.focus({ preventScroll: true });
  }

  return { node, build, mark };
}

// @ts-check
/** The moves, with their comments, and each variation in brackets after the move that it replaces. */
import { fill, h } from "../lib/dom.js";

/** @import { Study } from "./board.js" */
/** @import { Ply } from "./tree.js" */
/** What a panel says of a move. @typedef {{ text: string, kind?: string, title?: string }} Annotation */

/** PGN's marks for a move, by their numbers from 1. */
export const GLYPHS = ["!", "?", "!!", "??", "!?", "?!"];

/** @param {Study} study @param {WeakMap<Ply, Annotation>} annotations */
export function moveList(study, annotations) {
  const node = h("div", { class: "moves", role: "group", "aria-label": "Moves and variations" });
  /** @type {Map<Ply, HTMLElement>} */
  let buttons = new Map();
  /** @type {HTMLElement | undefined} */
  let current;

  /** @param {Ply} ply @param {number} number */
  function item(ply, number) {
    const { text, kind = "", title } = annotations.get(ply) ?? {};
    const button = h(
      "button",
      { class: "quiet", tabindex: -1, onclick: () => study.goTo(ply) },
      ply.move !== "pass" && h("small", {}, number),
      h("span", { class: `chip ${study.mover(ply)}` }),
      ply.move + ply.glyphs.map((glyph) => GLYPHS[glyph - 1] ?? "").join(""),
      text && h("span", { class: `badge ${kind}`, title, role: "img", "aria-label": title ?? text }, text),
    );
    buttons.set(ply, button);
    return [button, ...remark(ply)];
  }

  /** @param {Ply} ply */
  const remark = ({ comment }) => (comment.trim() ? [h("span", { class: "comment" }, comment)] : []);

  /** The line of the first choice, with the others as variations. @param {Ply[]} choices @param {number} before The last number. @returns {Node[]} */
  function line(choices, before) {
    /** @type {Node[]} */
    const nodes = [];
    const { saved } = study;
    const end = saved?.result && study.mainLine().at(-1);
    /** @param {Ply} first @param {number} number */
    const variation = (first, number) => h("span", { class: "variation" }, line([first], number));
    for (let [[ply, ...others], number] = [choices, before]; ply; [ply, ...others] = ply.children) {
      const earlier = number;
      number += ply.move === "pass" ? 0 : 1;
      nodes.push(...item(ply, number), ...others.map((other) => variation(other, earlier)));
      if (ply !== end) continue;
      nodes.push(h("strong", { class: "result" }, saved?.result?.text));
      return [...nodes, ...ply.children.map((beyond) => variation(beyond, number))];
    }
    return nodes;
  }

  /** Call when the tree has changed. */
  function build() {
    const focused = node.contains(document.activeElement);
    buttons = new Map();
    const hint = "Play moves for either side. Go back and play another to start a variation.";
    const items = line(study.root.children, 0);
    fill(node, remark(study.root), items.length ? items : h("p", { class: "muted small" }, hint));
    mark(focused, node.scrollTop);
  }

  /** Show where the cursor is. That move is the list's one stop in the tab order. @param {number} [scrolled] Leaves it there. */
  function mark(focused = node.contains(document.activeElement), scrolled = undefined) {
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", "-1");
    const here = buttons.get(study.cursor);
    current = here ?? buttons.get(study.root.children[0]);
    here?.setAttribute("aria-current", "step");
    current?.setAttribute("tabindex", "0");
    node.scrollTop = scrolled ?? (here ? here.offsetTop - (node.clientHeight - here.offsetHeight) / 2 : 0);
    if (focused) current?.focus({ preventScroll: true });
  }

  return { node, build, mark };
}

// @ts-check
/** What the explorer's table of moves and the book's share. */
import { fill, h } from "../../lib/dom.js";

/** @param {string[]} moves One, then any that are the same by symmetry. @param {(move: string) => unknown} play */
export const moveButton = (moves, play) =>
  h("button", { class: "quiet mono", title: moves.join(" = "), onclick: () => play(moves[0]) }, moves[0]);

/**
 * `fill`, keeping the keyboard's place: on the first button, or else on the node.
 * @param {HTMLElement} node @param {import("../../lib/dom.js").Child} content
 */
export function refill(node, content) {
  const focused = node.contains(document.activeElement);
  fill(node, content);
  if (focused) (node.querySelector("button") ?? node).focus({ preventScroll: true });
}

// @ts-check
/** The moves tried so far, with each variation in brackets after the move that it replaces. */
import { fill, h } from "../../lib/dom.js";

/** @import { Ply, Variations } from "./variations.js" */

/** @param {(ply: Ply) => unknown} onPick */
export function moveList(onPick) {
  const node = h("div", { class: "lines", role: "group", "aria-label": "Moves and variations" });

  /** @param {Variations} tree @param {Ply} current */
  function draw(tree, current) {
    /** @param {Ply} ply @param {number} number */
    const item = (ply, number) =>
      h(
        "button",
        { class: "quiet", "aria-current": ply === current && "step", onclick: () => onPick(ply) },
        h("small", {}, number),
        h("span", { class: `chip ${tree.mover(number)}` }),
        ply.move,
      );

    /** What follows a ply. @param {Ply} ply @param {number} number @returns {Node[]} */
    function after({ children: [main, ...others] }, number) {
      if (!main) return [];
      const variations = others.map((other) =>
        h("span", { class: "variation" }, item(other, number), after(other, number + 1)),
      );
      return [item(main, number), ...variations, ...after(main, number + 1)];
    }

    const focused = node.contains(document.activeElement);
    const items = after(tree.root, 1);
    fill(
      node,
      items.length
        ? items
        : h(
            "p",
            { class: "muted small" },
            "Play moves for either side. Go back and play another to start a variation.",
          ),
    );
    const here = /** @type {HTMLElement | null} */ (node.querySelector("[aria-current]"));
    if (here) node.scrollTop = here.offsetTop - node.clientHeight / 2;
    if (focused) here?.focus({ preventScroll: true });
  }

  return { node, draw };
}

// @ts-check
/** The part of a tree around one node: a row of moves for each level on the way down to it. */
import { fill, h } from "../../lib/dom.js";

/**
 * @typedef {object} Twig
 * @property {string} move
 * @property {string} value
 * @property {"waiting" | "open" | "done" | "best" | "cut"} state
 * @property {number} [share] How much of it to fill, from 0 to 1.
 * @property {() => unknown} [onPick]
 */
/** @typedef {{ heading: string, side: string, detail?: string, twigs: Twig[] }} Level */

const SAID = {
  waiting: "not yet searched",
  open: "being searched",
  done: "searched",
  best: "best so far",
  cut: "cut off",
};

export function levels() {
  const node = h("div", { class: "levels" });

  /** @param {Twig} twig @param {string} key */
  const draw = ({ move, value, state, share = 0, onPick }, key) =>
    h(
      onPick ? "button" : "span",
      { class: `twig ${state}`, style: `--share: ${100 * share}%`, "data-key": key, onclick: onPick },
      h("span", { class: "mono" }, move),
      " ",
      h("b", {}, value),
      h("span", { class: "unseen" }, `, ${SAID[state]}`),
    );

  return {
    node,
    /** @param {Level[]} rows */
    draw(rows) {
      const focused = node.querySelector(":focus")?.getAttribute("data-key");
      fill(
        node,
        rows.map(({ heading, side, detail, twigs }, row) =>
          h(
            "div",
            { class: "level", role: "group", "aria-label": heading },
            h(
              "div",
              { class: "spread small" },
              h("span", { class: "row" }, h("span", { class: `chip ${side}` }), heading),
              h("span", { class: "bounds" }, detail),
            ),
            h(
              "div",
              { class: "twigs" },
              twigs.map((twig, column) => draw(twig, `${row}-${column}`)),
            ),
          ),
        ),
      );
      /** @type {HTMLElement | null} */ (node.querySelector(`[data-key="${focused}"]`))?.focus({
        preventScroll: true,
      });
    },
  };
}

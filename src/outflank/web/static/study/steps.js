// @ts-check
/** Moving the cursor by button and by key. */
import { iconButton } from "../lib/widgets.js";
import { endOfLine } from "./tree.js";

/** @import { Ply } from "./tree.js" */

/** The controls that have their own use for the arrow keys. */
const BUSY = "input:not([type=checkbox]), select, textarea, dialog";

/** The buttons that step through the tree. Keys do the same, and Up and Down change variation. @param {import("./board.js").Study} study */
export function stepButtons(study) {
  const { signal } = study;
  const sibling = (/** @type {number} */ step) => {
    const others = study.wanted.parent?.children ?? [];
    return others.length > 1 ? others.at((others.indexOf(study.wanted) + step) % others.length) : undefined;
  };
  /** @type {Record<string, () => Ply | undefined>} */
  const targets = {
    Home: () => study.root,
    ArrowLeft: () => study.wanted.parent ?? study.wanted,
    ArrowRight: () => study.wanted.children[0] ?? study.wanted,
    End: () => endOfLine(study.wanted),
    ArrowUp: () => sibling(-1),
    ArrowDown: () => sibling(1),
  };

  /** @param {KeyboardEvent} event */
  function step(event) {
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    const target = !taken && !study.panel?.draft?.() && targets[event.key]?.();
    if (!target) return false;
    event.preventDefault();
    void study.goTo(target);
    return true;
  }

  // A square or a tab that has the focus only because it was clicked leaves the keys to the moves.
  /** @type {HTMLElement | SVGElement | null} */
  let clicked = null;
  /** @param {MouseEvent} event */
  function onClick({ target, detail }) {
    const onBoard = detail > 0 && target instanceof Element && !target.closest("dialog");
    clicked = onBoard ? target.closest("[data-square], [type=radio]") : null;
  }
  /** @param {KeyboardEvent} event */
  function afterClick(event) {
    if (event.target === clicked && step(event)) {
      event.stopPropagation();
      clicked?.blur();
    }
    clicked = null;
  }
  addEventListener("click", onClick, { signal, capture: true });
  addEventListener("keydown", afterClick, { signal, capture: true });
  addEventListener(
    "keydown",
    (event) => (event.target instanceof Element && event.target.closest(BUSY)) || step(event),
    { signal },
  );

  const go = (/** @type {string} */ key) => () => study.goTo(targets[key]() ?? study.cursor);
  return [
    iconButton("first", "To the start", go("Home")),
    iconButton("back", "Back", go("ArrowLeft")),
    iconButton("forward", "Forward", go("ArrowRight")),
    iconButton("last", "To the end of the line", go("End")),
  ];
}

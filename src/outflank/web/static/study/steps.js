// @ts-check
/** Moving the cursor by button and by key. */
import { iconButton } from "../lib/widgets.js";
import { endOfLine } from "./tree.js";

/** @import { Ply } from "./tree.js" */

/** The buttons that step through the tree. Keys do the same, and Up and Down change variation. @param {import("./board.js").Study} study */
export function stepButtons(study) {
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
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const taken = busy || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    const target = !taken && !study.panel?.draft?.() && targets[event.key]?.();
    if (!target) return;
    event.preventDefault();
    void study.goTo(target);
  };
  addEventListener("keydown", onKey, { signal: study.signal });
  const step = (/** @type {string} */ key) => () => study.goTo(targets[key]() ?? study.cursor);
  return [
    iconButton("first", "To the start", step("Home")),
    iconButton("back", "Back", step("ArrowLeft")),
    iconButton("forward", "Forward", step("ArrowRight")),
    iconButton("last", "To the end of the line", step("End")),
  ];
}

// @ts-check
/** Dragging a piece from square to square of a grid, by mouse, pen or finger. */
import { svg } from "./dom.js";
import { SQUARE } from "./grid.js";

const SLOP_PIXELS = 6;

/**
 * Let the `.holder` of any `.movable` square be dragged. A press that goes nowhere stays a click.
 * @param {ReturnType<typeof import("./grid.js").createGrid>} grid
 * @param {(source: string) => unknown} onLift
 * @param {(source: string, target: string) => unknown} onDrop
 */
export function allowDragging({ node, overlay }, onLift, onDrop) {
  let pressed = false;
  /** Whether a piece has just been put back, which the browser also takes for a click. */
  let putBack = false;

  /** @param {EventTarget | null} element */
  function squareOf(element) {
    const square = element instanceof Element && node.contains(element) && element.closest(".square");
    return square instanceof SVGElement ? square : null;
  }

  /** @param {PointerEvent} press @param {SVGElement} square */
  function follow(press, square) {
    const source = `${square.dataset.square}`;
    const drag = new AbortController();
    const ghost = svg("g", { class: "ghost" });

    /** @param {PointerEvent} event */
    function move({ clientX, clientY }) {
      if (!ghost.isConnected) {
        if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLOP_PIXELS) return;
        ghost.append(...[...square.querySelectorAll(".piece")].map((piece) => piece.cloneNode(true)));
        overlay.append(ghost);
        square.classList.add("lifted");
        onLift(source);
      }
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(node.getScreenCTM()?.inverse());
      ghost.setAttribute("transform", `translate(${x - SQUARE / 2} ${y - SQUARE / 2})`);
    }

    /** @param {PointerEvent} event */
    function release({ type, clientX, clientY }) {
      const dropped = ghost.isConnected && type === "pointerup";
      pressed = false;
      drag.abort();
      ghost.remove();
      square.classList.remove("lifted");
      const target = dropped && squareOf(document.elementFromPoint(clientX, clientY))?.dataset.square;
      putBack = target === source;
      if (target && !putBack) onDrop(source, target);
    }

    pressed = true;
    for (const [type, listener] of /** @type {const} */ ([
      ["pointermove", move],
      ["pointerup", release],
      ["pointercancel", release],
    ]))
      addEventListener(type, (event) => event.isPrimary && listener(event), { signal: drag.signal });
  }

  node.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    putBack = false;
    if (!pressed && event.isPrimary && event.button === 0 && square?.classList.contains("movable"))
      follow(event, square);
  });
  // A finger on a piece drags it. Anywhere else it scrolls the page.
  node.addEventListener("touchmove", (event) => pressed && event.preventDefault(), { passive: false });
  node.addEventListener(
    "click",
    (event) => {
      if (putBack) event.stopPropagation();
      putBack = false;
    },
    { capture: true },
  );
}

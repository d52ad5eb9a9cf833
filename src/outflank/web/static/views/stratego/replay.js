// @ts-check
/** Stepping through a game whose armies are both on show, and the bluffs that worked in it. */
import { get, latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { whenChanged } from "../../lib/game/parts.js";
import { iconButton } from "../../lib/widgets.js";

/** @import { Session } from "../../lib/game/session.js" */
/** @import { Board, State } from "./table.js" */

/** @param {Session<Board>} session @param {AbortSignal} signal @param {() => void} redraw */
export function replayControls(session, signal, redraw) {
  const newRequest = latest(signal);
  /** An earlier position, while one is on show. @type {State | null} */
  let earlier = null;
  const slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const [place, bluffs] = [h("span", { class: "muted small" }), h("div", { class: "stack" })];
  const node = h("section", { class: "card replay", "aria-label": "Replay" },
    h("div", { class: "spread" }, h("h2", {}, "Replay"), place),
    h("div", { class: "spread" },
      iconButton("back", "Previous move", () => go(slider.valueAsNumber - 1)),
      slider,
      iconButton("forward", "Next move", () => go(slider.valueAsNumber + 1))),
    bluffs);

  /** @param {number} ply */
  async function go(ply) {
    const { id, length } = session.state;
    const request = newRequest();
    slider.valueAsNumber = ply; // the slider keeps it in range
    earlier = slider.valueAsNumber < length ? await get(`games/${id}?ply=${slider.value}`, request) : null;
    redraw();
  }

  const available = () => session.state.board.open && (!session.demo || session.state.result !== null);

  const reset = whenChanged(() => [available(), session.state.length, session.state.result], async () => {
    [node.hidden, earlier] = [!available(), null];
    slider.max = slider.value = String(session.state.length);
    bluffs.hidden = !session.state.result || session.state.seats.every(({ player }) => player === null);
    if (node.hidden || bluffs.hidden) return;
    fill(bluffs, h("p", { class: "row muted small" }, h("span", { class: "spinner" }), "Looking for bluffs…"));
    /** @type {{ ply: number, text: string }[]} */
    const found = await search(`stratego/games/${session.state.id}/bluffs`, {}, { signal });
    fill(bluffs,
      h("h3", {}, found.length ? "Bluffs that worked" : "No bluff fooled the bot"),
      found.length > 0 && h("ol", { class: "bluffs" }, found.map(({ ply, text }) =>
        h("li", {}, h("button", { class: "quiet", onclick: () => go(ply) }, h("small", {}, ply + 1), text)))));
  });

  return {
    node,
    state: () => earlier,
    draw() {
      reset();
      place.textContent = `Move ${(earlier ?? session.state).ply} of ${session.state.length}`;
    },
  };
}

// @ts-check
/** Stepping through a game whose armies are both on show, and the bluffs that worked in it. */
import { get, latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { whenChanged } from "../../lib/game/parts.js";
import { link, remember } from "../../lib/router.js";
import { attempt, iconButton, waiting } from "../../lib/widgets.js";

/** @import { Session } from "../../lib/game/session.js" */
/** @import { Board, State } from "./table.js" */
/** `square` is where the misread piece stood after `ply` moves. @typedef {{ ply: number, square: string, text: string }} Bluff */

/**
 * @param {Session<Board>} session
 * @param {AbortSignal} signal
 * @param {{ redraw: () => void, watch: (square: string) => void }} table
 */
export function replayControls(session, signal, { redraw, watch }) {
  const newRequest = latest(signal);
  /** An earlier position, while one is on show. @type {State | null} */
  let earlier = null;
  /** The ply on its way to the board, from which a second step goes on. @type {number | null} */
  let wanted = null;
  const cursor = () => wanted ?? (earlier ?? session.state).ply;

  const slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const [place, bluffs] = [h("span", { class: "muted small" }), h("div", { class: "stack" })];
  const node = h(
    "section",
    { class: "card replay", "aria-label": "Replay" },
    h("div", { class: "spread" }, h("h2", {}, "Replay"), place),
    h(
      "div",
      { class: "spread" },
      iconButton("back", "Previous move", () => go(cursor() - 1)),
      slider,
      iconButton("forward", "Next move", () => go(cursor() + 1)),
    ),
    bluffs,
  );

  /** @param {number} ply */
  async function go(ply) {
    const { id, length } = session.state;
    const request = newRequest();
    wanted = Math.min(Math.max(ply, 0), length);
    try {
      earlier = wanted < length ? await get(`games/${id}?ply=${wanted}`, request) : null;
      remember(link(`stratego/${id}`, { ply: earlier?.ply }));
    } finally {
      if (!request.aborted) {
        wanted = null;
        redraw();
      }
    }
  }

  /** @param {Bluff} bluff */
  async function showBluff({ ply, square }) {
    await go(ply);
    watch(square);
    redraw();
  }

  async function listBluffs() {
    fill(bluffs, waiting("Looking for bluffs…"));
    /** @type {Bluff[]} */
    const found = await search(`stratego/games/${session.state.id}/bluffs`, {}, { signal });
    fill(
      bluffs,
      h("h3", {}, found.length ? "Bluffs that worked" : "No bluff fooled a bot"),
      found.length > 0 &&
        h(
          "ol",
          { class: "bluffs" },
          found.map((bluff) =>
            h(
              "li",
              {},
              h(
                "button",
                { class: "quiet", onclick: () => showBluff(bluff) },
                h("small", {}, bluff.ply + 1),
                bluff.text,
              ),
            ),
          ),
        ),
    );
  }

  const available = () => session.state.board.open && (!session.demo || session.state.result !== null);

  const reset = whenChanged(
    () => [available(), session.state.length, session.state.result],
    () => {
      newRequest();
      [node.hidden, earlier, wanted] = [!available(), null, null];
      bluffs.hidden = !session.state.result || session.state.seats.every(({ player }) => player === null);
      if (!node.hidden && !bluffs.hidden) void attempt(bluffs, listBluffs);
    },
  );

  return {
    node,
    go,
    state: () => earlier,
    draw() {
      reset();
      slider.max = String(session.state.length); // first, or it would cut the value short
      slider.value = String(cursor());
      place.textContent = `Move ${(earlier ?? session.state).ply} of ${session.state.length}`;
    },
  };
}

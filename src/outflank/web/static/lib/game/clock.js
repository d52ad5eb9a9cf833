// @ts-check
/** Choosing a time control, and showing the clocks. The server keeps them. */
import { h } from "../dom.js";
import { capital } from "../format.js";
import { saveSetting, setting } from "../settings.js";
import { field, select } from "../widgets.js";

/** In seconds. @typedef {{ base: number, increment: number }} TimeControl */
/** `running` is the side whose move is timed. @typedef {{ left: number[], running: number | null }} Clock */

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30];
const LOW_SECONDS = 10;
const TICK_MS = 100;
const ASK_MS = 1000;

/** "5 min + 3 s a move". @param {TimeControl | null} control */
export const controlInWords = (control) =>
  control
    ? `${control.base < 60 ? `${control.base} s` : `${+(control.base / 60).toFixed(1)} min`} each` +
      (control.increment ? `, plus ${control.increment} s a move` : "")
    : "No clock";

/** The choice is kept for the next game. @param {string} game */
export function clockPicker(game) {
  /** @type {TimeControl} */
  const chosen = setting(`${game}.clock`, { base: 0, increment: 0 });
  const change = (/** @type {keyof TimeControl} */ name) => (/** @type {number} */ seconds) => {
    chosen[name] = seconds;
    saveSetting(`${game}.clock`, chosen);
    increment.hidden = !chosen.base;
  };
  /** @type {[number, string][]} */
  const bases = MINUTES.map((minutes) => [60 * minutes, `${minutes} min each`]);
  /** @type {[number, string][]} */
  const increments = INCREMENTS.map((seconds) => [seconds, seconds ? `${seconds} s a move` : "None"]);
  const base = field("Clock", select([[0, "No clock"], ...bases], chosen.base, change("base")));
  const increment = field("Increment", select(increments, chosen.increment, change("increment")));
  increment.hidden = !chosen.base;
  return { node: h("div", { class: "picker" }, base, increment), clock: () => (chosen.base ? chosen : null) };
}

/** Both clocks, which count down between the server's readings. @param {import("./session.js").Session<any>} session */
export function clockFaces(session) {
  const faces = session.state.sides.map((side) =>
    h("span", { class: "clock", role: "timer", "aria-label": `${capital(side)}'s clock` }),
  );
  const note = h("small", { class: "muted" }, "The clocks start once both sides have moved.");
  const node = h("div", { class: "clocks" }, faces, note);
  let asked = 0;

  function draw() {
    const { clock, live, seats } = session.state;
    node.hidden = !clock;
    if (!clock) return;
    const [now, since] = [performance.now(), session.clockSince];
    note.hidden = !live || clock.running !== null;
    faces.forEach((face, side) => {
      const running = side === clock.running && since !== null;
      const left = Math.max(0, clock.left[side] - (running ? (now - since) / 1000 : 0));
      if (face.textContent !== reading(left)) face.textContent = reading(left);
      face.classList.toggle("running", running);
      face.classList.toggle("low", left < LOW_SECONDS);
      if (running && !left && seats[side].player === null && now - asked > ASK_MS) {
        asked = now;
        void session.refresh(); // only the server can say that a flag has fallen
      }
    });
  }

  if (session.state.live && session.state.clock) {
    const ticking = setInterval(draw, TICK_MS);
    session.signal.addEventListener("abort", () => clearInterval(ticking));
  }
  return { node, draw };
}

/** "4:07", or "0:08.3" near the end. @param {number} seconds */
function reading(seconds) {
  const two = (/** @type {number} */ value) => String(Math.floor(value % 60)).padStart(2, "0");
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

// @ts-check
/** The parts of the panel that both games have. Each has a `node`, and a `draw` for any change. */
import { fill, h } from "../dom.js";
import { capital, compact, duration, sentence } from "../format.js";
import { icon } from "../icons.js";
import { playerPicker } from "../players.js";
import { link } from "../router.js";
import { button, figures, segmented } from "../widgets.js";
import { clockFaces } from "./clock.js";

/** @import { Child } from "../dom.js" */
/** @import { Roster } from "../players.js" */
/** @import { Session, State } from "./session.js" */

/**
 * Wrap a drawing function so that it runs only when its `key` has changed, which keeps the focus
 * and the scroll position in what it drew.
 * @param {() => unknown} key @param {() => unknown} draw
 */
export function whenChanged(key, draw) {
  let drawn = "";
  return () => {
    const now = JSON.stringify([key()]);
    if (now !== drawn) draw();
    drawn = now;
  };
}

/**
 * "You win", "Greedy wins" or "A draw". A side that changed hands goes by its colour.
 * @param {Pick<State<unknown>, "result" | "seats" | "players" | "sides"> & { side?: number | null }} state
 */
export function verdict({ result, seats, players, sides, side = null }) {
  if (!result || result.winner === null) return "A draw";
  const { name } = seats[result.winner];
  if (side !== null) return side === result.winner ? "You win" : `${name} wins`;
  if (name !== players[result.winner]) return `${capital(sides[result.winner])} wins`;
  return name === "You" ? "You win" : `${name} wins`;
}

/**
 * Both players, whose turn it is, and the result.
 * @param {Session<any>} session
 * @param {(seat: number) => { emblem: Node, count: number, unit: string }} tally
 */
export function scoreboard(session, tally) {
  const players = h("div", { class: "players" });
  const share = h("div", { class: "share", "aria-hidden": "true" }, h("span"), h("span"));
  const [clocks, status] = [clockFaces(session), h("div", { class: "status" })];
  const notice = h("p", { class: "notice warn", role: "status" });

  /** @param {number} seat */
  function tile(seat) {
    const { seats, sides, side, turn, result } = session.state;
    const { emblem, count, unit } = tally(seat);
    /** @type {HTMLElement} */ (share.children[seat]).style.flexGrow = String(count);
    const active = result ? result.winner === seat : turn === seat;
    const { name, player } = seats[seat];
    const [title, options] = player ? name.split(/[()]/) : [name];
    const detail = [capital(sides[seat]), options, seat === side && "you"].filter(Boolean).join(", ");
    return h(
      "div",
      { class: active ? "player active" : "player", "data-side": sides[seat] },
      emblem,
      h("div", { class: "who", title: name }, h("strong", {}, title), h("span", {}, detail)),
      h("span", { class: "count" }, count, h("span", { class: "unseen" }, ` ${unit}`)),
    );
  }

  function statusLine() {
    const { seats, turn, result } = session.state;
    const { name } = seats[turn];
    const go = (/** @type {string} */ label) => h("button", { onclick: () => session.reply() }, label);
    if (result) {
      return h(
        "div",
        { class: "result" },
        h("h2", {}, verdict(session.state)),
        h("p", {}, sentence(result.text)),
      );
    }
    if (session.invited) {
      if (session.away) return [h("span", { class: "spinner" }), "Reconnecting…"];
      return session.personToMove ? "Your move" : `${name} to move`;
    }
    if (!session.aided) return `${name} to move`;
    if (!session.state.playable) return "Some ranks are unknown, so it can only be replayed";
    if (session.trouble)
      return [h("span", { class: "bad", role: "alert" }, session.trouble), go("Try again")];
    if (session.thinking) {
      return [
        h("span", { class: "spinner" }),
        session.botToMove ? `${name} is thinking…` : "Looking for a hint…",
      ];
    }
    if (session.botToMove && !session.demo) return [`${name} to move`, go("Play on from here")];
    if (session.state.finished) return "A move here starts a new game";
    return name === "You" ? "Your move" : `${name} to move`;
  }

  const drawStatus = whenChanged(
    () => [
      session.state.id,
      session.state.revision,
      session.state.ply,
      session.thinking,
      session.trouble,
      session.away,
    ],
    () => fill(status, statusLine()),
  );
  return {
    node: h(
      "section",
      { class: "card scoreboard", "aria-label": "Score" },
      players,
      clocks.node,
      share,
      status,
      notice,
    ),
    /** @param {string} warning */
    draw(warning) {
      fill(players, tile(0), tile(1));
      clocks.draw();
      drawStatus();
      if (notice.textContent !== warning) notice.textContent = warning;
    },
  };
}

/** Pause, step and speed, shown while two bots play each other. @param {Session<any>} session */
export function demoControls(session) {
  const run = h("button", { class: "primary", onclick: () => session.pause(!stopped()) });
  const step = button("last", "Step", () => session.step());
  /** @type {[number, Child][]} */
  const speeds = [
    [0.4, "Slow"],
    [1, "Normal"],
    [3, "Fast"],
    [Infinity, "Flat out"],
  ];
  const node = h(
    "section",
    { class: "stack", "aria-label": "Demo" },
    h("div", { class: "row fill" }, run, step),
    segmented("Speed", speeds, session.speed, (speed) => {
      session.speed = speed;
    }),
  );
  const stopped = () => session.state.paused || !session.thinking;
  const drawRun = whenChanged(stopped, () =>
    fill(run, icon(stopped() ? "play" : "pause"), stopped() ? "Resume" : "Pause"),
  );
  return {
    node,
    draw() {
      node.hidden = !session.demo || session.state.result !== null;
      drawRun();
    },
  };
}

/** Who plays, to be changed at any moment. @param {Session<any>} session @param {Roster} roster */
export function opponents(session, roster) {
  const node = h("section", { class: "card", "aria-label": "Opponents" });
  /** What the pickers show, so that they are rebuilt only for a change made elsewhere. */
  let shown = "";
  const key = (/** @type {{ player: string | null, time: number | null }[]} */ seats) =>
    JSON.stringify(seats.map(({ player, time }) => [player, time]));

  const botGame = () => session.state.seats.filter(({ player }) => player === null).length === 1;

  /** @param {number} index */
  function picker(index) {
    const { seats, sides } = session.state;
    return playerPicker({
      roster,
      label: botGame() ? "Opponent" : capital(sides[index]),
      person: !botGame(),
      seat: seats[index],
      onChange: (seat) =>
        session.command("seats", (state) => {
          const changed = state.seats.map(({ player, time }, at) => (at === index ? seat : { player, time }));
          // A change of hands alters which pickers there are; any other leaves them as they stand.
          shown = (seat.player === null) === (state.seats[index].player === null) ? key(changed) : "";
          return { seats: changed };
        }),
    }).node;
  }

  return {
    node,
    draw() {
      const { seats } = session.state;
      node.hidden = !session.state.playable || !session.aided;
      if (node.hidden || key(seats) === shown) return;
      shown = key(seats);
      fill(
        node,
        seats.map(({ player }, index) => (player !== null || !botGame()) && picker(index)),
      );
    },
  };
}

/**
 * The depth, score, line and size of the last search.
 * @param {Session<any>} session @param {() => boolean} live Whether the board shows the game as it stands.
 */
export function analysisInfo(session, live = () => true) {
  const node = h("section", { class: "card analysis-info", "aria-label": "Analysis information" });
  const draw = whenChanged(
    () => [session.analysis, live()],
    () => {
      node.hidden = !session.analysis || !live();
      if (!session.analysis) return;
      const { by, thought } = session.analysis;
      const { move, exact, depth, nodes, seconds, pv } = thought;
      fill(
        node,
        h(
          "div",
          { class: "spread" },
          h("h2", {}, `${by}: ${move}`),
          exact && h("span", { class: "badge good" }, "Exact"),
        ),
        figures({
          Depth: depth || "–",
          Score: thought.verdict || "–",
          Positions: compact(nodes),
          Time: duration(seconds),
        }),
        pv.length > 1 && h("p", { class: "mono muted line" }, pv.join(" ")),
      );
    },
  );
  return { node, draw };
}

/** The way on from a game that has ended. @param {Session<any>} session */
export function reviewButton(session) {
  const open = () => {
    location.hash = link("review", { game: session.state.id });
  };
  const node = button("chart", "Review this game", open, { class: "large" });
  return {
    node,
    draw() {
      node.hidden = session.state.result === null;
    },
  };
}

// @ts-check
/** Hard's belief, its reconstruction and its search, in the demonstration or a finished game. */
import { get, latest, search } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, counted, percent } from "../../lib/format.js";
import { namesOf } from "../../lib/game/listing.js";
import { cancelled, explain } from "../../lib/notify.js";
import { rankOdds } from "../../lib/rank-odds.js";
import { link, remember } from "../../lib/router.js";
import { createBoard } from "../../lib/stratego-board.js";
import { otherSide, rankName } from "../../lib/stratego-pieces.js";
import { field, segmented, select, waiting } from "../../lib/widgets.js";
import { treePlayer } from "./tree-player.js";

/** @import { Listing } from "../../lib/game/listing.js" */
/** @import { Piece } from "../../lib/stratego-pieces.js" */
/** @import { Traced } from "./walk.js" */
/** @typedef {Record<string, Piece>} Army */
/**
 * @typedef {object} Belief
 * @property {number} ply
 * @property {number} last
 * @property {string} side
 * @property {Army} seen
 * @property {Army} imagined
 * @property {Army} truth
 * @property {Record<string, [string, number][]>} read Each enemy piece's ranks, likeliest first.
 * @property {Traced} tree
 * @property {{ move: string }} choice
 */

/** @type {[string, string][]} */
const STAGES = [
  ["belief", "1 Belief"],
  ["guess", "2 Guess"],
  ["search", "3 Search"],
  ["truth", "Truth"],
];
const DEPTHS = [2, 3];

/** @param {URLSearchParams} query @param {AbortSignal} parent */
export async function strategoDemo(query, parent) {
  const newRun = latest(parent);
  /** @type {Listing[]} */
  const finished = (await get("games?game=stratego&limit=50", parent)).games.filter(
    (/** @type {Listing} */ game) => game.result,
  );
  const given = (/** @type {string} */ name) => (query.has(name) ? Number(query.get(name)) : null);
  const request = { game: given("game"), ply: given("ply"), depth: given("depth") ?? DEPTHS[0] };
  let [stage, watched] = [STAGES[0][0], ""];
  /** @type {Belief | undefined} */
  let belief;
  /** @type {ReturnType<typeof treePlayer> | undefined} */
  let searching;
  const board = createBoard({
    onPick: (square) => {
      if (!belief?.read[square]) return;
      watched = square;
      draw();
    },
  });
  const [body, problem] = [h("div", { class: "stack" }), h("p", { class: "notice bad", role: "alert" })];
  const slider = h("input", { type: "range", min: 0 });
  slider.addEventListener("change", () => {
    request.ply = slider.valueAsNumber;
    run();
  });
  const when = field("Move", slider);

  /** @param {Belief} shown @param {Traced[]} path @param {boolean} over */
  function drawSearch({ imagined, choice }, path, over) {
    if (stage !== "search") return;
    const changed = Object.entries(Object.assign({}, imagined, ...path.map(({ changes }) => changes)));
    const [source, target] = (over ? choice.move : (path[path.length - 1].move ?? "")).split("-");
    board.draw({
      pieces: Object.fromEntries(changed.filter(([, piece]) => piece)),
      arrow: target ? { source, target } : null,
    });
  }

  /** @param {Belief} shown */
  function explainStage({ side, seen, imagined, truth, read }) {
    const hidden = Object.keys(read).filter((square) => !seen[square].rank);
    const right = hidden.filter((square) => imagined[square].rank === truth[square].rank).length;
    return {
      belief: `${capital(side)} is to move, and does not know ${counted(hidden.length, "enemy piece")}. Each shows its chance of being a Bomb or the Flag. Pick one to see its likeliest ranks.`,
      guess:
        "Each unknown piece gets one rank, so that together they make a legal army. A piece may not get its own likeliest rank, since there are only so many of each.",
      truth: `The armies as they really were. The guess had the exact rank of ${right} of ${counted(hidden.length, "unknown piece")}.`,
    }[stage];
  }

  function draw() {
    if (!belief || !searching) return;
    if (stage === "search") {
      fill(body, searching.node);
      searching.refresh();
      return;
    }
    const { seen, imagined, truth, read } = belief;
    const heat = Object.entries(read)
      .filter(([square]) => stage === "belief" && !seen[square].rank)
      .map(([square, chances]) => {
        const share = chances.reduce((sum, [rank, chance]) => sum + ("BF".includes(rank) ? chance : 0), 0);
        return [square, { share, text: percent(share) }];
      });
    board.draw({
      pieces: stage === "belief" ? seen : stage === "guess" ? imagined : truth,
      watched,
      heat: Object.fromEntries(heat),
    });
    const guessed = stage !== "belief" && `, guessed to be the ${rankName(imagined[watched].rank ?? "")}`;
    fill(
      body,
      h("p", {}, explainStage(belief)),
      h("h3", {}, `The piece on ${watched}`, guessed),
      rankOdds(seen[watched], read[watched]),
    );
  }

  async function run() {
    const signal = newRun();
    problem.textContent = "";
    if (!belief) fill(body, waiting("Searching…"));
    try {
      /** @type {Belief} */
      const shown = await search("learn/belief", request, { signal });
      belief = shown;
      const { side, seen, read, ply, last } = shown;
      searching = treePlayer({
        trace: shown,
        sides: [side, otherSide(side)],
        prunes: true,
        signal,
        onShow: (path, over) => drawSearch(shown, path, over),
      });
      if (!read[watched])
        watched = Object.keys(read).find((square) => !seen[square].rank) ?? Object.keys(read)[0];
      [slider.max, slider.value] = [String(last), String(ply)];
      fill(when.children[0], `After ${counted(ply, "move")}`);
      remember(
        link("learn/belief", {
          game: request.game,
          ply,
          depth: request.depth === DEPTHS[0] ? null : request.depth,
        }),
      );
      draw();
    } catch (error) {
      if (cancelled(error)) return;
      problem.textContent = explain(error);
      belief = undefined; // it is of another move or game than the controls now name
      fill(body);
      board.draw({ pieces: {} });
    }
  }

  /** @type {[number | null, string][]} */
  const games = finished.map((game) => [game.id, `Game ${game.id}: ${namesOf(game).join(" v ")}`]);
  const settings = h(
    "div",
    { class: "columns" },
    field(
      "Game",
      select([[null, "A demonstration"], ...games], request.game, (game) => {
        Object.assign(request, { game, ply: null });
        run();
      }),
    ),
    field(
      "Depth",
      select(
        DEPTHS.map((depth) => [depth, String(depth)]),
        request.depth,
        (depth) => {
          request.depth = depth;
          run();
        },
      ),
    ),
  );
  board.draw({ pieces: {} });
  void run();
  return h(
    "div",
    { class: "demo" },
    h(
      "div",
      { class: "stack" },
      board.node,
      when,
      settings,
      problem,
      h(
        "p",
        { class: "muted small" },
        "Your own games appear here once they are over: a live one would give away the bot’s army.",
      ),
    ),
    h(
      "div",
      { class: "card" },
      segmented("Stage", STAGES, stage, (chosen) => {
        stage = chosen;
        draw();
      }),
      body,
    ),
  );
}

// @ts-check
/** Steps through a depth-first search of either game: values back up, bounds tighten, branches go. */
import { h, svg } from "../../lib/dom.js";
import { capital, count, counted, plays } from "../../lib/format.js";
import { levels } from "./levels.js";
import { stepper } from "./stepper.js";
import { bestChild, boundsAt, pathTo, walk } from "./walk.js";

/** @import { Step, Traced, Visit } from "./walk.js" */
/** @import { Level, Twig } from "./levels.js" */

const MAP = { width: 1000, row: 26, gap: 3 };
/** What the mover is said to do, and what that is then called. @type {Record<string, [string, string]>} */
const NON_MOVES = {
  pass: ["must pass", "The pass"],
  elsewhere: ["tries standing still here, and moving elsewhere", "Standing still"],
};
const HUNDREDTHS = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 2 });

/**
 * @param {object} options
 * @param {{ tree: Traced, choice: { move: string }, win?: number }} options.trace
 * @param {string[]} options.sides The side at the top, then its opponent.
 * @param {boolean} options.prunes Whether to show bounds.
 * @param {string[]} [options.tieOrder] Of equal moves at the top, the first here is played.
 * @param {(path: Traced[], finished: boolean) => void} options.onShow Draws the position at the end of a path.
 * @param {AbortSignal} options.signal
 */
export function treePlayer({
  trace: { tree, choice, win = Infinity },
  sides,
  prunes,
  tieOrder = [],
  onShow,
  signal,
}) {
  const { steps, visits } = walk(tree, tieOrder);
  const [rows, map, tally] = [levels(), treeMap(visits), h("p", { class: "muted small" })];
  const mover = (/** @type {Visit} */ visit) => capital(sides[visit.ply % 2]);

  /** @param {number} value */
  function number(value) {
    if (!Number.isFinite(value)) return value > 0 ? "+∞" : "−∞";
    if (Math.abs(value) >= win)
      return `${value > 0 ? "win" : "loss"} by ${Number((Math.abs(value) - win).toFixed(2))}`;
    return HUNDREDTHS.format(value).replace("-", "−");
  }

  /** A value within a sentence. @param {number} value */
  const outcome = (value) => `a ${Math.abs(value) >= win ? "" : "score of "}${number(value)}`;

  /** After a cut-off, a value outside the bounds is itself only a bound. @param {Visit} visit */
  const limit = ({ partial, value, alpha, beta }, least = "≥ ", most = "≤ ") =>
    !partial ? "" : value >= beta ? least : value <= alpha ? most : "";

  /** @param {Visit} visit @param {number} step @returns {Level} */
  function level(visit, step) {
    const best = bestChild(visit, step);
    const { alpha, beta } = boundsAt(visit, step);
    /** @type {Twig[]} */
    const searched = visit.children.map((child) => ({
      move: child.traced.move ?? "",
      value: child.left <= step ? limit(child) + number(child.value) : "",
      state:
        child.entered > step ? "waiting" : child.left >= step ? "open" : child === best ? "best" : "done",
      onPick: () => controls.jump(child.left),
    }));
    /** @type {Twig[]} */
    const cut = visit.traced.cut.map((move) => ({
      move,
      value: "",
      state: visit.cutAt <= step ? "cut" : "waiting",
      onPick: () => controls.jump(visit.cutAt),
    }));
    return {
      heading: `${mover(visit)} ${visit.maximises ? "maximises" : "minimises"}`,
      side: sides[visit.ply % 2],
      detail: prunes ? `α ${number(alpha)}   β ${number(beta)}` : best && `best ${number(best.value)}`,
      twigs: [...searched, ...cut],
    };
  }

  /** What a finished node does to its parent. @param {Visit} visit */
  function consequence(visit) {
    const { parent, left } = visit;
    if (!parent) return "";
    if (!visit.leads) return `${mover(parent)} already has as good a move.`;
    const rival = bestChild(parent, left - 1);
    if (rival?.value === visit.value)
      return `That ties with ${rival.traced.move}, and the earlier square wins a tie: it is ${mover(parent)}’s best so far.`;
    const [before, after] = [boundsAt(parent, left - 1), boundsAt(parent, left)];
    const change =
      after.alpha > before.alpha
        ? `: α rises to ${number(after.alpha)}`
        : after.beta < before.beta
          ? `: β falls to ${number(after.beta)}`
          : "";
    return `That is ${mover(parent)}’s best so far${prunes ? change : ""}.`;
  }

  /** @param {Step} step */
  function story({ kind, visit }) {
    const { parent, traced } = visit;
    const options = traced.children.length + traced.cut.length;
    if (kind === "cut") {
      const [name, bound] = visit.maximises ? ["β", visit.beta] : ["α", visit.alpha];
      return `${mover(visit)} can force ${outcome(visit.value)} here, but ${capital(sides[1 - (visit.ply % 2)])} already has ${outcome(bound)} (${name}) in another line, and will not allow it. Cut off: ${traced.cut.join(", ")}.`;
    }
    if (!parent && kind === "enter")
      return `${mover(visit)} has ${counted(options, "move")} to search. Every score is from ${mover(visit)}’s side.`;
    if (!parent)
      return `The search is over: ${mover(visit)} ${plays(choice.move)}, for ${outcome(visit.value)}.`;
    const [doing, name] = NON_MOVES[traced.move ?? ""] ?? [`tries ${traced.move}`, traced.move];
    const tries = `${mover(parent)} ${doing}.`;
    const aside =
      prunes && visit.winsTie
        ? " As the earlier square it would win a tie, so α is eased by a hundredth."
        : "";
    if (kind === "enter") return `${tries}${aside} Now for ${mover(visit)}’s replies.`;
    if (kind === "leaf")
      return `${tries} The ${traced.over ? "game ends there, in" : "search stops there, with"} ${outcome(visit.value)}. ${consequence(visit)}`;
    return `${name} backs up ${limit(visit, "at least ", "at most ")}${Math.abs(visit.value) >= win ? "a " : ""}${number(visit.value)}. ${consequence(visit)}`;
  }

  /** @param {number} step */
  function show(step) {
    const path = pathTo(steps[step].visit);
    rows.draw(path.filter(({ children }) => children.length).map((visit) => level(visit, step)));
    map.draw(step, path);
    const seen = visits.filter(({ entered }) => entered <= step).length;
    const cuts = visits.reduce((sum, { cutAt, traced }) => sum + (cutAt <= step ? traced.cut.length : 0), 0);
    tally.textContent = `The whole tree: ${count(seen)} of ${count(visits.length)} positions visited${cuts ? `, and ${counted(cuts, "branch", "branches")} cut off (striped)` : ""}.`;
    onShow(
      path.map(({ traced }) => traced),
      step === steps.length - 1,
    );
    return story(steps[step]);
  }

  const controls = stepper(steps.length, show, signal);
  controls.jump(0);
  return {
    node: h("div", { class: "stack" }, controls.node, map.node, tally, rows.node),
    refresh: controls.refresh,
  };
}

/** The whole tree as bands, one for each ply, in which each position is as wide as its share. @param {Visit[]} visits */
function treeMap(visits) {
  const plies = 1 + Math.max(...visits.map(({ ply }) => ply));
  const [done, cut, open] = ["done", "cut", "open"].map((name) => svg("path", { class: name }));
  const waiting = svg("path", {
    class: "waiting",
    d: visits.map(({ from, width, ply }) => box(from, width, ply)).join(""),
  });
  const stripes = svg(
    "pattern",
    { id: "stripes", width: 7, height: 7, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("rect", { width: 3, height: 7 }),
  );
  const node = svg(
    "svg",
    { class: "tree-map", viewBox: `0 0 ${MAP.width} ${MAP.row * plies}`, "aria-hidden": "true" },
    stripes,
    waiting,
    done,
    cut,
    open,
  );

  /** @param {number} from @param {number} width @param {number} ply */
  function box(from, width, ply, rows = 1) {
    const wide = MAP.width * width;
    const drawn = wide > 4 * MAP.gap ? wide - MAP.gap : wide > MAP.gap ? wide - 1 : wide;
    return `M${(MAP.width * from).toFixed(2)} ${MAP.row * ply}h${drawn.toFixed(2)}v${MAP.row * rows - MAP.gap}h${-drawn.toFixed(2)}z`;
  }

  /** @param {Visit} visit */
  function cutBox({ from, width, ply, children, traced }) {
    const kept = (width * children.length) / (children.length + traced.cut.length);
    return box(from + kept, width - kept, ply + 1, plies - ply - 1);
  }

  return {
    node,
    /** @param {number} step @param {Visit[]} path */
    draw(step, path) {
      done.setAttribute(
        "d",
        visits
          .filter(({ entered }) => entered <= step)
          .map(({ from, width, ply }) => box(from, width, ply))
          .join(""),
      );
      cut.setAttribute(
        "d",
        visits
          .filter(({ cutAt }) => cutAt <= step)
          .map(cutBox)
          .join(""),
      );
      open.setAttribute(
        "d",
        path.map(({ from, width, ply }) => box(from, Math.max(width, 0.003), ply)).join(""),
      );
    },
  };
}

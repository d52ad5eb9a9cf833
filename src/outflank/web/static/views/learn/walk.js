// @ts-check
/**
 * A recorded depth-first search, as a list of steps. The server scores each position for its own
 * mover; here every number is for the side at the top, which maximises, as in the textbooks.
 */

/**
 * A position as the server sends it. A null bound is endless.
 * @typedef {object} Traced
 * @property {string | null} move
 * @property {number | null} alpha
 * @property {number | null} beta
 * @property {number} score
 * @property {Traced[]} children
 * @property {string[]} cut The legal moves that were never searched.
 * @property {boolean} [over]
 * @property {string} [cells]
 * @property {Record<string, import("../../lib/stratego-pieces.js").Piece | null>} [changes]
 */
/**
 * `entered`, `cutAt` and `left` are steps; `from` and `width` place it across the whole tree, of width 1.
 * @typedef {object} Visit
 * @property {Traced} traced
 * @property {Visit | null} parent
 * @property {Visit[]} children
 * @property {number} ply
 * @property {boolean} maximises
 * @property {boolean} partial Whether anything below it was cut off.
 * @property {number} value
 * @property {number} alpha
 * @property {number} beta
 * @property {number} entered
 * @property {number} cutAt
 * @property {number} left
 * @property {number} from
 * @property {number} width
 */
/** @typedef {{ kind: "enter" | "leaf" | "cut" | "leave", visit: Visit }} Step */

/** @param {Traced} tree */
export function walk(tree) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Visit[]} */
  const visits = [];

  /** @param {Traced} traced @param {Visit | null} parent @param {number} from @param {number} width */
  function visitNode(traced, parent, from, width) {
    const ply = parent ? parent.ply + 1 : 0;
    const maximises = ply % 2 === 0;
    const [low, high] = [traced.alpha ?? -Infinity, traced.beta ?? Infinity];
    const [value, alpha, beta] = maximises ? [traced.score, low, high] : [-traced.score, -high, -low];
    /** @type {Visit} */
    const visit = { traced, parent, children: [], ply, maximises, partial: false, value, alpha, beta, entered: steps.length, cutAt: Infinity, left: 0, from, width };
    visits.push(visit);
    const inner = traced.children.length > 0 || !parent;
    if (inner) steps.push({ kind: "enter", visit });
    const each = width / (traced.children.length + traced.cut.length);
    visit.children = traced.children.map((child, index) => visitNode(child, visit, from + index * each, each));
    visit.partial = traced.cut.length > 0 || visit.children.some(({ partial }) => partial);
    if (traced.cut.length) visit.cutAt = steps.push({ kind: "cut", visit }) - 1;
    visit.left = steps.push({ kind: inner ? "leave" : "leaf", visit }) - 1;
    return visit;
  }

  visitNode(tree, null, 0, 1);
  return { steps, visits };
}

/** The visits from the top down to one. @param {Visit} visit @returns {Visit[]} */
export const pathTo = (visit) => (visit.parent ? [...pathTo(visit.parent), visit] : [visit]);

/** The best of a node's children that are finished by a step; the first among equals. @param {Visit} visit @param {number} step */
export function bestChild({ children, maximises }, step) {
  const done = children.filter(({ left }) => left <= step);
  const best = (maximises ? Math.max : Math.min)(...done.map(({ value }) => value));
  return done.find(({ value }) => value === best);
}

/** A node's bounds, as its children have tightened them by a step. @param {Visit} visit @param {number} step */
export function boundsAt(visit, step) {
  const { alpha, beta, maximises } = visit;
  const best = bestChild(visit, step)?.value;
  if (best === undefined) return { alpha, beta };
  return maximises ? { alpha: Math.max(alpha, best), beta } : { alpha, beta: Math.min(beta, best) };
}

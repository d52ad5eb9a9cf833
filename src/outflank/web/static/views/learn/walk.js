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
 * @property {boolean} winsTie Whether it would be chosen over an equal move that was searched before it.
 * @property {boolean} leads Whether it was its parent's best move when it was finished.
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

/** @param {Traced} tree @param {string[]} tieOrder Of equal moves at the top, the first here wins; otherwise the first searched. */
export function walk(tree, tieOrder) {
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
    const visit = {
      traced,
      parent,
      children: [],
      ply,
      maximises,
      winsTie: false,
      leads: false,
      partial: false,
      value,
      alpha,
      beta,
      entered: steps.length,
      cutAt: Infinity,
      left: 0,
      from,
      width,
    };
    visits.push(visit);
    const inner = traced.children.length > 0 || !parent;
    if (inner) steps.push({ kind: "enter", visit });
    const each = width / (traced.children.length + traced.cut.length);
    traced.children.forEach((child, index) => {
      adopt(visit, visitNode(child, visit, from + index * each, each));
    });
    visit.partial = traced.cut.length > 0 || visit.children.some(({ partial }) => partial);
    if (traced.cut.length) visit.cutAt = steps.push({ kind: "cut", visit }) - 1;
    visit.left = steps.push({ kind: inner ? "leave" : "leaf", visit }) - 1;
    return visit;
  }

  /** @param {Visit} parent @param {Visit} child */
  function adopt(parent, child) {
    const best = bestChild(parent, Infinity);
    const place = (/** @type {Visit} */ { traced }) => tieOrder.indexOf(traced.move ?? "");
    const lead = best ? (child.value - best.value) * (parent.maximises ? 1 : -1) : Infinity;
    child.winsTie = child.ply === 1 && best !== undefined && place(child) < place(best);
    child.leads = lead > 0 || (lead === 0 && child.winsTie);
    parent.children.push(child);
  }

  visitNode(tree, null, 0, 1);
  return { steps, visits };
}

/** The visits from the top down to one. @param {Visit} visit @returns {Visit[]} */
export const pathTo = (visit) => (visit.parent ? [...pathTo(visit.parent), visit] : [visit]);

/** The best of a node's children that are finished by a step. @param {Visit} visit @param {number} step */
export const bestChild = ({ children }, step) =>
  children.findLast(({ leads, left }) => leads && left <= step);

/** A node's bounds, as its children have tightened them by a step. @param {Visit} visit @param {number} step */
export function boundsAt(visit, step) {
  const { alpha, beta, maximises } = visit;
  const best = bestChild(visit, step)?.value;
  if (best === undefined) return { alpha, beta };
  return maximises ? { alpha: Math.max(alpha, best), beta } : { alpha, beta: Math.min(beta, best) };
}

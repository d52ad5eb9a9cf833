// @ts-check
/** The tree of moves on the board, and its form in an address. */

/**
 * The first child continues the line, and the others are variations.
 * @typedef {object} Ply
 * @property {string} move Empty at the root.
 * @property {Ply | null} parent
 * @property {Ply[]} children
 * @property {number} depth Plies from the start.
 * @property {string} comment
 * @property {number[]} glyphs PGN's numbered annotations.
 * @property {boolean} stored Whether the library has it.
 * @property {any} [position] Once the server has described it.
 */
/** The root, then each move after its parent. @typedef {{ move: string, parent: number, comment?: string, glyphs?: number[], position?: object }[]} Plies */
/** How a game writes moves one after another. @typedef {{ move: RegExp, separator: string, longest: number }} Notation */

/** @param {Ply | null} parent @param {string} move @returns {Ply} */
function createPly(parent, move) {
  const depth = parent ? parent.depth + 1 : 0;
  return { move, parent, children: [], depth, comment: "", glyphs: [], stored: false };
}

export class Tree {
  /** @param {Notation} notation @param {string} start Empty for the usual one. @param {string} first The side that moves first. */
  constructor(notation, start, first) {
    this.notation = notation;
    this.start = start;
    this.first = first;
    this.root = createPly(null, "");
    /** The main line as the library has it, from the root. */
    this.stored = [this.root];
  }

  /** Follow moves from a ply, adding those that are new. @param {string[]} moves */
  follow(moves, from = this.root) {
    return moves.reduce((parent, move) => {
      const known = parent.children.find((child) => child.move === move);
      return known ?? parent.children[parent.children.push(createPly(parent, move)) - 1];
    }, from);
  }

  /** Go along moves for as long as the tree has them. @param {string[]} moves */
  nearest(moves) {
    let ply = this.root;
    while (ply.depth < moves.length) {
      const next = ply.children.find((child) => child.move === moves[ply.depth]);
      if (!next) break;
      ply = next;
    }
    return ply;
  }

  /** Become the library's tree. Plies that are in both stay the same objects. @param {Plies} plies @param {number} length Of its main line. */
  adopt(plies, length) {
    /** @type {Map<Ply, Ply[]>} */
    const children = new Map();
    /** @type {Ply[]} */
    const all = [];
    for (const { move, parent, comment = "", glyphs = [], position } of plies) {
      const ply = all.length ? this.follow([move], all[parent]) : this.root;
      all.push(Object.assign(ply, { comment, glyphs, stored: true }));
      children.set(ply, []);
      if (ply.parent) children.get(ply.parent)?.push(ply);
      if (position) ply.position = patched(ply.parent?.position, position);
    }
    for (const [ply, own] of children) ply.children = own;
    this.stored = all.slice(0, length + 1);
  }

  /** The ends of the lines that the library does not have. */
  tried() {
    return walk(this.root).filter((ply) => ply.parent && !ply.stored && !ply.children.length);
  }

  /** A ply as requests give it: the start, and the moves from there. @param {Ply} ply */
  text(ply) {
    return (this.start && `${this.start};`) + movesTo(ply).join(this.notation.separator);
  }

  /** A ply in an address: how far it follows the stored main line, then its other moves. @param {Ply} ply */
  path(ply) {
    const shared = lineTo(ply).findLastIndex((each, depth) => each === this.stored[depth]);
    return (shared || "") + movesTo(ply).slice(shared).join(this.notation.separator);
  }

  /** The moves that a `path` stands for. @param {string} path */
  read(path) {
    const shared = this.stored.slice(1, 1 + (Number.parseInt(path, 10) || 0)).map(({ move }) => move);
    return [...shared, ...(path.match(this.notation.move) ?? [])].slice(0, this.notation.longest);
  }
}

/** Apply a JSON merge patch, keeping its nulls. @param {any} old @param {any} patch @returns {any} */
function patched(old, patch) {
  if (patch?.constructor !== Object) return patch;
  const changes = Object.entries(patch).map(([key, value]) => [key, patched(old?.[key], value)]);
  return { ...old, ...Object.fromEntries(changes) };
}

/** The root, and each ply on the way to this one. @param {Ply} ply */
export function lineTo(ply) {
  const line = [];
  for (let /** @type {Ply | null} */ each = ply; each; each = each.parent) line.push(each);
  return line.reverse();
}

/** @param {Ply} ply */
export const movesTo = (ply) =>
  lineTo(ply)
    .slice(1)
    .map(({ move }) => move);

/** @param {Ply} ply */
export function endOfLine(ply) {
  let end = ply;
  while (end.children.length) [end] = end.children;
  return end;
}

/** A ply and all that follows it, each line before its variations. @param {Ply} ply */
export function walk(ply) {
  const [found, waiting] = [/** @type {Ply[]} */ ([]), [ply]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    found.push(next);
    waiting.push(...next.children.toReversed());
  }
  return found;
}

/** The first move of the variation that a ply is in, unless it is in the main line. @param {Ply} ply */
export const branchOf = (ply) =>
  lineTo(ply).findLast((each) => each.parent && each.parent.children[0] !== each);

/** Put a move at a place among those from its position, or with none take it out. @param {Ply} ply @param {number} [place] */
export function rehang(ply, place) {
  if (!ply.parent) return;
  const others = ply.parent.children.filter((child) => child !== ply);
  ply.parent.children = place === undefined ? others : others.toSpliced(place, 0, ply);
}

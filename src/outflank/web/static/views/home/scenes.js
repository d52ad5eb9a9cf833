// @ts-check
/** A glimpse of each game, drawn by its own board. */
import { createBoard as othelloBoard } from "../../lib/othello-board.js";
import { createBoard as strategoBoard } from "../../lib/stratego-board.js";

export function othelloScene() {
  const board = othelloBoard();
  const cells = "-------- ---O-X-- --OOXX-- -XOXOXO- --XOXOO- --OXXX-- ---X-O-- --------".replaceAll(" ", "");
  board.draw({
    cells,
    turn: "black",
    last: "g4",
    legal: { b3: true, h4: true, h5: true, b6: true, h3: true },
  });
  board.node.setAttribute("viewBox", "0 160 800 440");
  return board.node;
}

export function strategoScene() {
  const board = strategoBoard();
  /** @type {Record<string, import("../../lib/stratego-pieces.js").Piece>} */
  const pieces = {
    e6: { side: "blue", rank: null, moved: true },
    f6: { side: "blue", rank: "8", revealed: true },
  };
  for (const square of ["b7", "c7", "d7", "g7", "h7", "i6", "i7"])
    pieces[square] = { side: "blue", rank: null };
  const ranks = { b5: "2", b4: "6", c4: "9", d4: "S", e5: "M", f4: "3", g4: "B", h4: "F", i4: "B" };
  for (const [square, rank] of Object.entries(ranks)) pieces[square] = { side: "red", rank };
  board.draw({ pieces, last: { side: "red", source: "e4", target: "e5" } });
  board.node.setAttribute("viewBox", "100 280 800 440");
  return board.node;
}

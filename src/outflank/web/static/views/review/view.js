// @ts-check
/** The study board, open on its review; or with nothing to review, a choice of games. */
import { openBoard } from "../../study/board.js";
import { chooseGame } from "../../study/review/choose.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default (root, route) =>
  route.query.size ? openBoard(root, route, "review") : chooseGame(root, route);

// @ts-check
/** The study board, open on its first panel. */
import { openBoard } from "../../study/board.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default (root, route) => openBoard(root, route);

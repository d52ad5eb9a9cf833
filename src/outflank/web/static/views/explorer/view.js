// @ts-check
/** The study board, open on its explorer. */
import { openBoard } from "../../study/board.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default (root, route) => openBoard(root, route, "explorer");

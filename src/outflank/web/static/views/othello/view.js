// @ts-check
/**
 * Othello against a bot, between two people, or between two bots.
 *
 * `#/othello` resumes my game, `#/othello/12?ply=10` opens that one after ten moves, and
 * `#/othello/new?position=…&vs=SPEC&side=white` starts one. In place of `position`, `opening` takes a
 * name, and `line` a name or moves that the bot is held to.
 */
import { get } from "../../lib/api.js";
import { acceptDrops } from "../../lib/game/import.js";
import { inProgress } from "../../lib/game/session.js";
import { loadRoster } from "../../lib/players.js";
import { startFromLink } from "./new-game.js";
import { mountTable } from "./table.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path, query, signal }) {
  const roster = await loadRoster("othello", signal);
  const id = path[0] ?? (await inProgress("othello", signal)) ?? "new";
  const state = await (id === "new"
    ? startFromLink(query, roster)
    : get(`games/${id}?game=othello${query.has("ply") ? `&ply=${Number(query.get("ply"))}` : ""}`, signal));
  signal.throwIfAborted();
  acceptDrops(signal);
  mountTable(root, state, roster, signal);
}

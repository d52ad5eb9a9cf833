// @ts-check
/**
 * Othello against a bot, between two people, or between two bots.
 *
 * `#/othello` resumes the last game, `#/othello/12` opens that one, and
 * `#/othello/new?position=…&vs=SPEC&side=white` starts one.
 */
import { get } from "../../lib/api.js";
import { acceptDrops } from "../../lib/game/files.js";
import { unfinished } from "../../lib/game/session.js";
import { loadRoster } from "../../lib/players.js";
import { link, remember } from "../../lib/router.js";
import { startFromLink } from "./new-game.js";
import { mountTable } from "./table.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path, query, signal }) {
  const roster = await loadRoster("othello", signal);
  const id = path[0] ?? (await unfinished("othello", signal)) ?? "new";
  const state = await (id === "new" ? startFromLink(query, roster) : get(`games/${id}?game=othello`, signal));
  signal.throwIfAborted();
  remember(link(`othello/${state.id}`));
  acceptDrops(signal);
  mountTable(root, state, roster, signal);
}

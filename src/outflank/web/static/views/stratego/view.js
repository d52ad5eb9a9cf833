// @ts-check
/**
 * Stratego against a bot, or between two bots.
 *
 * `#/stratego` resumes my game, `#/stratego/12?ply=10` opens that one after ten moves, and
 * `#/stratego/new?vs=SPEC&army=barrage` sets up an army for a new one.
 */
import { get } from "../../lib/api.js";
import { acceptDrops } from "../../lib/game/import.js";
import { inProgress } from "../../lib/game/session.js";
import { loadRoster } from "../../lib/players.js";
import { mountSetup } from "./setup.js";
import { mountTable } from "./table.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path, query, signal }) {
  const roster = await loadRoster("stratego", signal);
  const id = path[0] ?? (await inProgress("stratego", signal)) ?? "new";
  acceptDrops(signal);
  if (id === "new") return mountSetup(root, query, roster, signal);
  const state = await get(`games/${id}?game=stratego`, signal);
  mountTable(root, state, roster, signal, query.has("ply") ? Number(query.get("ply")) : null);
}

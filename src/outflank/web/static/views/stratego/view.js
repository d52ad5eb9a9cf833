// @ts-check
/**
 * Stratego against a bot, or between two bots.
 *
 * `#/stratego` resumes the last game, `#/stratego/12` opens that one, and
 * `#/stratego/new?vs=SPEC&army=barrage` sets up an army for a new one.
 */
import { get } from "../../lib/api.js";
import { acceptDrops } from "../../lib/game/files.js";
import { unfinished } from "../../lib/game/session.js";
import { loadRoster } from "../../lib/players.js";
import { link, remember } from "../../lib/router.js";
import { mountSetup } from "./setup.js";
import { mountTable } from "./table.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path, query, signal }) {
  const roster = await loadRoster("stratego", signal);
  const id = path[0] ?? (await unfinished("stratego", signal)) ?? "new";
  acceptDrops(signal);
  if (id === "new") return mountSetup(root, query, roster, signal);
  const state = await get(`games/${id}?game=stratego`, signal);
  remember(link(`stratego/${state.id}`));
  mountTable(root, state, roster, signal);
}

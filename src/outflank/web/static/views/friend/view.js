// @ts-check
/**
 * Playing a friend, up to the first move. The game itself is on its usual table.
 *
 * `#/friend` and `#/friend/stratego` make an invitation, `#/friend/join/SECRET` is its link, and
 * `#/friend/3` waits for its next game.
 */
import { get, Refusal } from "../../lib/api.js";
import { showGame } from "../../lib/router.js";
import { loadVisitor } from "../../lib/sharing/links.js";
import { accept, invite } from "./forms.js";
import { mountLobby } from "./lobby.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { game, path, signal }) {
  const visitor = await loadVisitor(signal);
  if (visitor.owner && !path.length) return invite(root, game, visitor, signal);
  const id = visitor.owner ? Number(path[0]) : visitor.invitation;
  if (!id) throw new Refusal("this link has been revoked, or is incomplete");
  /** @type {import("../../lib/sharing/follow.js").Invitation} */
  let invitation = await get(`invitations/${id}`, signal);
  showGame(invitation.game);
  if (!visitor.owner && !invitation.accepted) invitation = await accept(root, invitation, signal);
  await mountLobby(root, invitation, visitor, signal);
}

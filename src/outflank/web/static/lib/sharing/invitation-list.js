// @ts-check
/** The owner's invitations, to go back to or to revoke. */
import { get, request } from "../api.js";
import { fill, h } from "../dom.js";
import { capital } from "../format.js";
import { controlInWords } from "../game/clock.js";
import { link } from "../router.js";
import { confirmFirst, iconButton } from "../widgets.js";

/** @import { Invitation } from "./follow.js" */

/** @param {Invitation} invitation @param {() => unknown} onDone */
export function revoke({ id, accepted, guest }, onDone) {
  confirmFirst(
    "Revoke this invitation?",
    accepted
      ? `${guest} can no longer open your games together. If one is still being played, you lose it.`
      : "Its link stops working.",
    "Revoke",
    () => request("DELETE", `invitations/${id}`).then(onDone),
  );
}

/** @param {AbortSignal} signal @param {string} [game] Leaves out the other. */
export async function invitationList(signal, game) {
  const list = h("ul", { class: "card listing" });
  const node = h(
    "section",
    { class: "stack", "aria-label": "Invitations" },
    h("h2", {}, "Invitations"),
    list,
  );

  /** @param {Invitation} invitation */
  function row(invitation) {
    const name = invitation.guest || "Not accepted yet";
    const facts = `${capital(invitation.game)} · ${controlInWords(invitation.clock)}`;
    const what = h("span", { class: "what" }, h("strong", {}, name), h("small", {}, facts));
    return h(
      "li",
      {},
      h("a", { href: link(`friend/${invitation.id}`) }, what),
      iconButton("trash", `Revoke: ${name}`, () => revoke(invitation, load), { class: "icon quiet" }),
    );
  }

  async function load() {
    /** @type {Invitation[]} */
    const all = await get("invitations", signal);
    fill(list, all.filter((each) => !game || each.game === game).map(row));
    node.hidden = !list.firstChild;
  }

  await load();
  return node;
}

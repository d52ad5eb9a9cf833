// @ts-check
/** The card of a game with a friend: offers, resigning, and whether the friend is there. */
import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { whenChanged } from "../game/parts.js";
import { explain } from "../notify.js";
import { link } from "../router.js";
import { button, confirmFirst, openDialog } from "../widgets.js";
import { follow } from "./follow.js";
import { linkCard } from "./links.js";
import { isGuest, secret } from "./secrets.js";

/** @import { Invitation } from "./follow.js" */

/** It also keeps the session up to date. @param {import("../game/session.js").Session<any>} session */
export function friendControls(session) {
  const { id, invitation: number, side, seats } = session.state;
  const [news, actions] = [h("p", { role: "status" }), h("div", { class: "row fill" })];
  const move = h("button", { class: "quiet small", onclick: openSeatLink }, "Continue on another device");
  const node = h("section", { class: "card friend", "aria-label": "Your friend", hidden: true });
  if (number === null || side === null) return { node, draw() {} };
  fill(node, news, actions, isGuest() && move);

  const [friend, lobby] = [seats[1 - side].name, link(`friend/${number}`)];
  /** @type {Invitation | null} */
  let invitation = null;
  let refusal = "";

  follow(number, session.signal, {
    onChange(changed) {
      const wasPresent = invitation?.state?.id === id;
      invitation = changed;
      const rematch = !changed.started || (changed.state && changed.state.id !== id);
      if (wasPresent && rematch && session.state.id === id) location.hash = lobby;
      else session.receive(changed.state);
    },
    onAway: () => session.lose(),
    onRefusal(error) {
      // To the host, a game whose invitation is gone is like any other that is over.
      [invitation, refusal] = [null, isGuest() ? explain(error) : ""];
      if (isGuest()) draw();
      else void session.refresh().then(draw);
    },
  });

  /** @param {"draw" | "rematch"} what @param {boolean} agree */
  const answer = (what, agree) => () => post(`invitations/${number}/${what}`, { agree });

  /**
   * @param {"draw" | "rematch"} what @param {number[]} offers @param {HTMLElement[]} usual
   * @returns {[string, HTMLElement[]]}
   */
  function offer(what, offers, usual) {
    const no = (/** @type {string} */ label) => button("close", label, answer(what, false));
    if (offers.includes(Number(side)))
      return [`You have offered a ${what}.`, [no("Withdraw"), ...usual.slice(1)]];
    if (offers.length) {
      const yes = button("check", "Accept", answer(what, true), { class: "primary" });
      return [`${friend} offers a ${what}.`, [yes, no("Decline")]];
    }
    return ["", usual];
  }

  /** @returns {[string, HTMLElement[]]} */
  function content() {
    if (!invitation) return [refusal, []];
    if (invitation.started && !invitation.state) return ["The host has deleted the last game.", []];
    if (invitation.state?.id !== id)
      return ["", [h("a", { class: "button", href: lobby }, "Go to the rematch")]];
    if (!session.state.live)
      return offer("rematch", invitation.rematch, [button("rotate", "Rematch", answer("rematch", true))]);
    const resign = () =>
      confirmFirst("Resign this game?", `${friend} wins.`, "Resign", () => session.command("resign"));
    return offer("draw", invitation.draw, [
      button("compare", "Offer a draw", answer("draw", true)),
      button("flag", "Resign", resign),
    ]);
  }

  const drawActions = whenChanged(
    () => [invitation?.draw, invitation?.rematch, invitation?.state?.id, session.state.live, refusal],
    () => fill(actions, content()[1]),
  );

  function draw() {
    const text = content()[0] || (invitation && !invitation.online ? `${friend} is away.` : "");
    node.hidden = session.state.id !== id || !(invitation || refusal);
    if (news.textContent !== text) news.textContent = text;
    move.hidden = !invitation || !session.state.live;
    drawActions();
  }

  return { node, draw };
}

function openSeatLink() {
  openDialog(
    "Continue on another device",
    h("p", {}, "This link is your seat, and shows all that you see. Keep it from your opponent."),
    linkCard(`#/friend/join/${secret()}`, []),
  );
}

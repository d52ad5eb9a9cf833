// @ts-check
/** Waiting for an invitation's next game, and in Stratego arranging the army meanwhile. */
import { post } from "../../lib/api.js";
import { armyEditor } from "../../lib/army/editor.js";
import { fill, h } from "../../lib/dom.js";
import { explain } from "../../lib/notify.js";
import { link, redirect } from "../../lib/router.js";
import { follow } from "../../lib/sharing/follow.js";
import { revoke } from "../../lib/sharing/invitation-list.js";
import { linkCard } from "../../lib/sharing/links.js";
import { button, toolButton, waiting } from "../../lib/widgets.js";
import { openGuide } from "../stratego/guide.js";
import { page, terms } from "./forms.js";

/** @import { Invitation } from "../../lib/sharing/follow.js" */

/**
 * @param {HTMLElement} root @param {Invitation} invitation
 * @param {import("../../lib/sharing/links.js").Visitor} visitor @param {AbortSignal} signal
 */
export async function mountLobby(root, invitation, { owner, addresses }, signal) {
  const { id, game, army, side, sides } = invitation;
  const end = (/** @type {string} */ text) =>
    fill(root, page("No game", h("p", { class: "notice bad" }, text)));
  const start = (/** @type {Invitation} */ { state }) =>
    state ? redirect(link(`${game}/${state.id}`)) : end("The host has deleted this game.");
  if (invitation.started) return start(invitation);

  const news = h("div", { role: "status" });
  const cancel = () => revoke(invitation, () => redirect(link(`friend/${game}`)));
  const sending = h(
    "section",
    { class: "card", "aria-label": "Invitation" },
    h("p", {}, "Have your friend scan this, or send them the link. It works once."),
    owner && !invitation.accepted && linkCard(invitation.link, addresses),
    button("trash", "Revoke the invitation", cancel),
  );
  const editor =
    army === null
      ? null
      : await armyEditor({ army, side: sides[side], guest: !owner, signal, onChange: () => draw() });
  const handIn = (/** @type {string | null} */ line) => post(`invitations/${id}/army`, { line });
  const ready = button("check", "Ready", () => editor && handIn(editor.line), { class: "primary large" });
  const change = button("edit", "Change my army", () => handIn(null), { class: "large" });
  let away = false;

  function status() {
    const { accepted, ready, online, host, guest } = invitation;
    const friend = owner ? guest : host;
    if (away) return "Reconnecting…";
    if (!accepted) return "Waiting for your friend to accept…";
    if (ready[1 - side]) return `${friend} is ready.`;
    return online ? `${friend} is setting up…` : `${friend} is away, and has yet to set up.`;
  }

  function draw() {
    if (news.textContent !== status())
      fill(news, invitation.ready[1 - side] && !away ? status() : waiting(status()));
    sending.hidden = invitation.accepted;
    [ready.hidden, change.hidden] = [invitation.setup !== null, invitation.setup === null];
    ready.disabled = !editor?.playable;
  }

  if (editor) {
    const [tools, coach] = editor.cards;
    const rules = toolButton("book", "Rules", openGuide, "Pieces and rules");
    const heading = [h("h1", {}, "Set up your army"), h("p", { class: "muted small" }, terms(invitation))];
    fill(
      root,
      h(
        "div",
        { class: "stage game setup" },
        h("section", { class: "card scoreboard" }, heading, news, editor.advice),
        editor.table,
        h(
          "div",
          { class: "panel" },
          tools,
          h("div", { class: "toolbar" }, ready, change, rules),
          sending,
          coach,
        ),
      ),
    );
  } else fill(root, page("Your invitation", h("p", {}, terms(invitation)), news, sending));

  /** @param {Invitation} changed */
  function onChange(changed) {
    const before = invitation.setup;
    [invitation, away] = [changed, false];
    if (changed.started) {
      editor?.forget();
      return start(changed);
    }
    if (editor && changed.setup !== before) editor.setMode(changed.setup ? "locked" : "edit", changed.setup);
    draw();
  }

  if (editor && invitation.setup) editor.setMode("locked", invitation.setup);
  draw();
  follow(id, signal, {
    onChange,
    onAway() {
      away = true;
      draw();
    },
    onRefusal: (error) => end(explain(error)),
  });
}

// @ts-check
/** Making an invitation, and accepting one. */
import { post } from "../../lib/api.js";
import { ARMIES } from "../../lib/army/editor.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { clockPicker, controlInWords } from "../../lib/game/clock.js";
import { explain } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { invitationList } from "../../lib/sharing/invitation-list.js";
import { howToShare } from "../../lib/sharing/links.js";
import { ownersKey } from "../../lib/sharing/secrets.js";
import { field, once, segmented } from "../../lib/widgets.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Invitation } from "../../lib/sharing/follow.js" */

/** @type {Record<string, string[]>} */
const SIDES = { othello: ["Black", "White"], stratego: ["Red", "Blue"] };

/** @param {string} title @param {Child[]} content */
export const page = (title, ...content) => h("div", { class: "page narrow" }, h("h1", {}, title), ...content);

/** What was agreed, from my side. @param {Invitation} invitation */
export const terms = ({ game, army, sides, side, clock }) =>
  [
    `${army ? `${capital(army)} ` : ""}${capital(game)}`,
    `You play ${capital(sides[side])}`,
    controlInWords(clock),
  ].join(" · ");

/**
 * @param {HTMLElement} root @param {string} game @param {import("../../lib/sharing/links.js").Visitor} visitor
 * @param {AbortSignal} signal
 */
export async function invite(root, game, { addresses }, signal) {
  const title = `Play ${capital(game)} with a friend`;
  if (!addresses.length)
    return void fill(root, page(title, h("section", { class: "card" }, howToShare("To invite a friend"))));
  /** @type {{ side: number | null, army: string }} */
  const chosen = { side: null, army: setting("stratego.army", "classic") };
  const { node: clockFields, clock } = clockPicker(game);
  const [first, second] = SIDES[game];
  /** @type {[number | null, string][]} */
  const sides = [
    [0, `Play ${first}`],
    [null, "Draw lots"],
    [1, `Play ${second}`],
  ];
  const fields = [
    game === "stratego" && segmented("Army", ARMIES, chosen.army, (army) => Object.assign(chosen, { army })),
    segmented("Your side", sides, chosen.side, (side) => Object.assign(chosen, { side })),
    clockFields,
  ];
  const form = nameForm(fields, "Make the invitation", async (name) => {
    const { id } = await post("invitations", { game, name, clock: clock(), ...chosen });
    location.hash = link(`friend/${id}`);
  });
  const advice = "Your friend plays in a browser on your network, and sees nothing of yours but this game.";
  fill(root, page(title, h("p", { class: "muted" }, advice), form, await invitationList(signal, game)));
}

/**
 * Opening the link does not use it up, since a messenger may open it for a preview.
 * @param {HTMLElement} root @param {Invitation} invitation @param {AbortSignal} signal
 * @returns {Promise<Invitation>}
 */
export const accept = (root, invitation, signal) =>
  new Promise((accepted) => {
    const warning = "This is your own invitation. If you accept it here, your friend no longer can.";
    const form = nameForm(
      [ownersKey() && h("p", { class: "notice warn" }, warning)],
      "Accept",
      async (name) => accepted(await post(`invitations/${invitation.id}/accept`, { name }, signal)),
    );
    fill(root, page(`${invitation.host} invites you to a game`, h("p", {}, terms(invitation)), form));
  });

/** @param {import("../../lib/dom.js").Leaf[]} fields @param {string} action @param {(name: string) => Promise<unknown>} work */
function nameForm(fields, action, work) {
  const name = h("input", { maxlength: 40, autocomplete: "nickname", value: setting("name", "") });
  const problem = h("p", { class: "notice bad", role: "alert" });
  const submit = once(async () => {
    saveSetting("name", name.value);
    await work(name.value);
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    submit().catch((error) => {
      problem.textContent = explain(error);
    });
  }
  return h(
    "form",
    { class: "card", onsubmit },
    field("Your name", name),
    fields,
    problem,
    h("button", { class: "primary large" }, action),
  );
}

// @ts-check
/** Reaching Outflank from a phone, and every link that has been given out. A stranger lands here too. */
import { ApiError, get, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { gameRow } from "../../lib/game/listing.js";
import { toast } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { invitationList } from "../../lib/sharing/invitation-list.js";
import { howToShare, linkCard, loadVisitor, openReadOnlyLink } from "../../lib/sharing/links.js";
import { keepKey, seats } from "../../lib/sharing/secrets.js";
import { button, confirmFirst, iconButton, openDialog } from "../../lib/widgets.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { signal }) {
  const visitor = await loadVisitor(signal).catch((error) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
  if (!visitor?.owner) return void fill(root, forStrangers());
  const { addresses } = visitor;
  const phone = addresses.length
    ? ownersLink(addresses)
    : howToShare("To use it from a phone, play a friend or show a game to a class");
  const lists = await Promise.all([invitationList(signal), readOnlyLinks(signal)]);
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, "Sharing"),
      h("section", { class: "card" }, h("h2", {}, "On your phone"), phone),
      lists,
    ),
  );
}

/** @param {string[]} addresses */
function ownersLink(addresses) {
  async function show() {
    openDialog(
      "Your own link",
      h("p", {}, "It opens everything, so keep it to yourself."),
      linkCard(await get("owner-link"), addresses),
    );
  }
  const replace = () =>
    confirmFirst(
      "Revoke your link?",
      "This browser gets a new one. Your other devices are shut out until they open it.",
      "Revoke",
      async () => {
        keepKey(await post("owner-link", {}));
        toast("The old link no longer works.");
      },
    );
  return [
    h("p", {}, "Your own link opens all your games on any device in this network."),
    h(
      "div",
      { class: "row fill" },
      button("link", "Show my link", show, { class: "primary" }),
      button("trash", "Revoke it", replace),
    ),
    h(
      "p",
      { class: "muted small" },
      "For others, use ",
      h("a", { href: link("friend") }, "Play a friend"),
      ", or Share on a study or a finished game. This is plain HTTP, so use a network that you trust.",
    ),
  ];
}

/** @param {AbortSignal} signal */
async function readOnlyLinks(signal) {
  const list = h("ul", { class: "card listing" });
  const node = h(
    "section",
    { class: "stack", "aria-label": "Read-only links" },
    h("h2", {}, "Read-only links"),
    list,
  );

  async function load() {
    /** @type {(import("../../lib/game/listing.js").Listing & { link: string })[]} */
    const games = await get("links", signal);
    const show = (/** @type {typeof games[0]} */ game) =>
      iconButton("link", "Show or revoke the link", () => openReadOnlyLink(game.id, load, game.link), {
        class: "icon quiet",
      });
    fill(
      list,
      games.map((game) => gameRow(game, [show(game)])),
    );
    node.hidden = games.length === 0;
  }

  await load();
  return node;
}

function forStrangers() {
  const last = Object.keys(seats()).at(-1);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "You need a link"),
    h(
      "p",
      {},
      "This Outflank is shared, so it opens only with a secret link. If it is yours, use the link that " +
        "it printed when it started. If you were invited, open your invitation again.",
    ),
    last && h("a", { class: "button primary", href: link(`friend/join/${last}`) }, "Back to my last game"),
  );
}

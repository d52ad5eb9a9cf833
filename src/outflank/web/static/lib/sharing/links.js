// @ts-check
/** Showing a link that is for another device: as text to send, and as a QR code. */
import { get, post, request } from "../api.js";
import { copyText } from "../clipboard.js";
import { fill, h } from "../dom.js";
import { toast } from "../notify.js";
import { attempt, button, field, openDialog, select, toolButton } from "../widgets.js";

/** `addresses` are the page's on the local network, told only to the owner of a shared server.
 * @typedef {{ owner: boolean, invitation: number | null, game: number | null, addresses: string[] }} Visitor */

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/** @param {AbortSignal} [signal] @returns {Promise<Visitor>} */
export const loadVisitor = (signal) => get("visitor", signal);

/** @param {string} link What follows the page's address. @param {string[]} addresses The visitor's. */
export function linkCard(link, addresses) {
  const here = THIS_COMPUTER.includes(location.hostname) && addresses.length > 0;
  const pages = here ? addresses : [location.origin + location.pathname];
  const code = h("div", { class: "qr" });
  const text = h("input", { readonly: true, "aria-label": "Link" });
  text.addEventListener("focus", () => text.select());
  const copy = button("copy", "Copy", () => copyText(text.value).then(() => toast("Copied.")));

  /** @param {string} page */
  function show(page) {
    text.value = page + link;
    void attempt(code, async () =>
      fill(code, h("img", { src: await post("qr", { text: text.value }), alt: "The link's QR code" })),
    );
  }

  show(pages[0]);
  /** @type {[string, string][]} */
  const networks = pages.map((page) => [page, new URL(page).hostname]);
  return h(
    "div",
    { class: "stack link-card" },
    code,
    h("div", { class: "spread" }, text, copy),
    pages.length > 1 && field("This computer's address", select(networks, pages[0], show)),
  );
}

/** What to do when the server is not shared. @param {string} aim */
export const howToShare = (aim) =>
  h(
    "div",
    { class: "prose" },
    h("p", {}, `Only this computer can reach Outflank now. ${aim}, stop it and start it again with:`),
    h("p", { class: "notice mono" }, "outflank serve --share"),
    h(
      "p",
      { class: "muted small" },
      "It then opens only with a secret link, on this computer and on your local network. " +
        "That is plain HTTP, so use a network that you trust. Your games stay as they are.",
    ),
  );

/**
 * Show the read-only link to a study or a finished game.
 * @param {number} id @param {() => unknown} [onRevoke] @param {string} [made] The link, if it has one already.
 */
export async function openReadOnlyLink(id, onRevoke, made) {
  const { addresses } = await loadVisitor();
  if (!addresses.length && !made)
    return void openDialog("Read-only link", howToShare("To show this to others"));
  const link = made ?? (await post(`games/${id}/link`, {}));
  const dialog = openDialog(
    "Read-only link",
    h("p", {}, "Whoever has this link can step through this one game or study, and change nothing."),
    linkCard(link, addresses),
    button("trash", "Revoke the link", async () => {
      await request("DELETE", `games/${id}/link`);
      dialog.close();
      toast("The link is revoked.");
      onRevoke?.();
    }),
  );
}

/** @param {() => number} id Of the game or the study. */
export const shareButton = (id) =>
  toolButton("link", "Share", () => openReadOnlyLink(id()), "Share a read-only link");

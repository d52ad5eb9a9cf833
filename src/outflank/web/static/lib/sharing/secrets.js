// @ts-check
/**
 * The secret that this tab sends. Links carry one after the `#`, which a browser never sends.
 *
 * `#/?key=…` is the owner's, and holds for the whole browser. `#/friend/join/…` and `#/shared/…`
 * make one tab a guest's, so that an owner can try them out.
 */
import { saveSetting, setting } from "../settings.js";

const GUEST = "outflank.guest";
const OWNERS_LINK = /^#\/\?key=([\w-]+)/;
const GUESTS_LINK = /^(#\/(friend\/join|shared)\/([\w-]+))(\.[\w-]+)?/;

/** @returns {{ secret: string, home: string } | null} */
const guest = () => JSON.parse(sessionStorage.getItem(GUEST) ?? "null");

/** Whether this tab was opened by an invitation or a read-only link. */
export const isGuest = () => guest() !== null;

/** @returns {string} */
export const ownersKey = () => setting("key", "");

export const secret = () => guest()?.secret ?? ownersKey();

/** The seat secrets that this browser has made, by their invitations', the latest last. @returns {Record<string, string>} */
export const seats = () => setting("seats", {});

/** Keep the secret of an owner's link. @param {string} link */
export function keepKey(link) {
  saveSetting("key", link.match(OWNERS_LINK)?.[1]);
}

/** Take up the secret in the address, before the router sees it. */
function adopt() {
  const [, home, kind, link, given] = location.hash.match(GUESTS_LINK) ?? [];
  if (home) {
    const seat = kind === "shared" ? "" : (given ?? seats()[link] ?? `.${randomHex()}`);
    if (seat) saveSetting("seats", { ...seats(), [link]: seat });
    sessionStorage.setItem(GUEST, JSON.stringify({ secret: link + seat, home }));
    history.replaceState(null, "", home);
  } else if (OWNERS_LINK.test(location.hash)) {
    keepKey(location.hash);
    history.replaceState(null, "", "#/");
  }
  if (/^#?\/?$/.test(location.hash)) {
    if (ownersKey()) sessionStorage.removeItem(GUEST);
    else if (isGuest()) history.replaceState(null, "", guest()?.home);
  }
  document.documentElement.toggleAttribute("data-guest", isGuest());
}

const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

adopt();
addEventListener("hashchange", adopt);

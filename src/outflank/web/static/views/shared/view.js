// @ts-check
/** `#/shared/SECRET` is a read-only link, which opens its game or study on the study board. */
import { Refusal } from "../../lib/api.js";
import { link, redirect } from "../../lib/router.js";
import { loadVisitor } from "../../lib/sharing/links.js";

/** @param {HTMLElement} _ @param {import("../../lib/router.js").Route} route */
export default async function (_, { signal }) {
  const { game } = await loadVisitor(signal);
  if (game === null) throw new Refusal("this link has been revoked, or is incomplete");
  redirect(link("analysis", { game }));
}

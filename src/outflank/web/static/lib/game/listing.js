// @ts-check
/** A saved game as a line in a `<ul class="card listing">`. */
import { h } from "../dom.js";
import { capital, count } from "../format.js";
import { link } from "../router.js";
import { pieceIcon } from "../stratego-pieces.js";
import { verdict } from "./parts.js";

/** @typedef {Pick<import("./session.js").State<unknown>, "id" | "game" | "seats" | "ply" | "result"> & { updated: number }} Listing */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Listing} saved @param {Node} [action] Shown at the end of the line. */
export function gameRow(saved, action) {
  const { id, game, seats, ply, result, updated } = saved;
  const emblem = game === "stratego" ? pieceIcon({ side: "red", rank: "F" }) : h("img", { src: "logo.svg", alt: "" });
  const won = result?.winner != null && seats[result.winner].name === "You";
  return h("li", {},
    h("a", { href: link(`${game}/${id}`) },
      emblem,
      h("span", { class: "what" },
        h("strong", {}, seats[0].name, h("span", { class: "muted" }, " v "), seats[1].name),
        h("small", {}, `${capital(game)} · ${count(ply)} move${ply === 1 ? "" : "s"} · ${when.format(1000 * updated)}`)),
      h("span", { class: `badge ${result ? (won ? "good" : "") : "warn"}`, title: result?.reason }, result ? verdict(saved) : "Unfinished")),
    action);
}

// @ts-check
/** A field for a player's name, which offers those in the library. */
import { latest, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { onTyped } from "../../lib/game/filters.js";
import { field } from "../../lib/widgets.js";

/** @param {import("./view.js").Tab} tab @param {string} placeholder @param {(name: string) => unknown} onChange */
export function playerField({ game, query, signal }, placeholder, onChange) {
  const newest = latest(signal);
  const names = h("datalist", { id: "player-names" });
  const input = h("input", {
    type: "search",
    value: query.get("player"),
    list: names.id,
    maxlength: 200,
    placeholder,
  });
  input.addEventListener("change", () => onChange(input.value.trim()));
  onTyped(input, async () => {
    const search = input.value.trim();
    /** @type {string[]} */
    const found = search.length > 1 ? await post(`${game}/coach/names`, { search }, newest()) : [];
    fill(
      names,
      found.map((value) => h("option", { value })),
    );
    if (!search || found.includes(search)) onChange(search);
  });
  return field("Player", [input, names]);
}

// @ts-check
/** The files that have been imported, each of which can be taken out again. */
import { get, request } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { toast } from "../notify.js";
import { link } from "../router.js";
import { confirmFirst, iconButton, openDialog } from "../widgets.js";
import { libraryChanged } from "./library.js";

/** @typedef {{ id: string, name: string, games: number, added: number }} Batch */

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export async function openBatches() {
  const list = h("ul", { class: "listing" });

  async function show() {
    /** @type {Batch[]} */
    const batches = await get("batches");
    fill(
      list,
      batches.map(row),
      !batches.length && h("li", { class: "empty" }, "Nothing has been imported."),
    );
  }

  /** @param {Batch} batch */
  function row({ id, name, games, added }) {
    async function remove() {
      const { removed } = await request("DELETE", `batches/${id}`);
      toast(`Removed ${counted(removed, "game")}.`);
      libraryChanged();
      await show();
    }
    const caveat =
      "Its games leave the library, but for those that another import has too, or that you have changed.";
    return h(
      "li",
      {},
      h(
        "a",
        { href: link("games", { all: 1, batch: id }), onclick: () => dialog.close() },
        h(
          "span",
          { class: "what" },
          h("strong", {}, name),
          h("small", {}, `${counted(games, "game")} · ${day.format(1000 * added)}`),
        ),
      ),
      iconButton("trash", `Remove ${name}`, () => confirmFirst(`Remove ${name}?`, caveat, "Remove", remove), {
        class: "icon quiet",
      }),
    );
  }

  await show();
  const dialog = openDialog("Imports", list);
}

// @ts-check
/** The game on paper: its numbered diagram, to print or to keep as SVG. */
import { getFile } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { button, download, openDialog } from "../../lib/widgets.js";

/** @param {import("./table.js").State} state */
export async function openSheet({ id, revision }) {
  const { file } = await getFile(`othello/games/${id}/sheet.svg?revision=${revision}`);
  const src = URL.createObjectURL(file);
  const dialog = openDialog(
    "Game sheet",
    h("img", { class: "sheet", src, alt: "The game's moves, numbered on the board" }),
    h(
      "div",
      { class: "row" },
      button("print", "Print", () => print(), { class: "primary" }),
      button("download", "Download as SVG", () => download(`othello-${id}.svg`, file)),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(src));
}

// @ts-check
/** The names under which the user plays elsewhere, which make imported games theirs. */
import { get, post } from "../api.js";
import { h } from "../dom.js";
import { pin, toast } from "../notify.js";
import { field, openDialog } from "../widgets.js";
import { libraryChanged } from "./library.js";

const OFFERED = 4;

/** Ask which of an import's players the user is, unless they have said before. @param {string[]} players */
export async function askForNames(players) {
  if (!players.length || (await get("my-names")) !== null) return;
  /** @param {string[]} names */
  async function answer(names) {
    await post("my-names", { names });
    libraryChanged();
    question.remove();
    toast(
      names.length
        ? `The games of ${names[0]} now count as yours.`
        : "You can give your names later, under Games.",
    );
  }
  const question = pin(
    "names",
    h("p", {}, "Is one of these players you? Their games would count as yours."),
    h(
      "div",
      { class: "row" },
      [...new Set(players)]
        .slice(0, OFFERED)
        .map((name) => h("button", { onclick: () => answer([name]) }, name)),
      h(
        "button",
        {
          onclick: () => {
            question.remove();
            openMyNames();
          },
        },
        "Another name…",
      ),
      h("button", { onclick: () => answer([]) }, "No"),
    ),
  );
}

export async function openMyNames() {
  const names = h(
    "textarea",
    { rows: 4, spellcheck: "false", autofocus: true },
    ((await get("my-names")) ?? []).join("\n"),
  );

  async function save() {
    await post("my-names", { names: names.value.split("\n") });
    dialog.close();
    libraryChanged();
  }

  const dialog = openDialog(
    "My names",
    h(
      "p",
      { class: "muted" },
      "Imported games under these names count as yours, and puzzles come from your mistakes in them.",
    ),
    field("One name a line, as your files spell it", names),
    h("button", { class: "primary", onclick: save }, "Save"),
  );
}

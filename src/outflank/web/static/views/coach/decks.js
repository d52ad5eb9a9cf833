// @ts-check
/** The decks of drills, how they stand, and the studies that make up the repertoire. */
import { get, post, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { capital, count, fromNow } from "../../lib/format.js";
import { explain, offerUndo } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import {
  button,
  field,
  figures,
  iconButton,
  once,
  openDialog,
  segmented,
  select,
} from "../../lib/widgets.js";
import { card, note, twoColumns } from "./findings.js";
import { followReviews } from "./reviewing.js";

/** @import { Tab } from "./view.js" */
/** @typedef {{ new: number, due: number, later: number, next_due: string | null }} Counts */
/** @typedef {{ study: number, name: string, side: string }} Repertoire */
/** @typedef {{ decks: Record<string, Counts>, repertoires: Repertoire[], pending: number[], failure: string | null }} Standing */

/** @param {Counts} counts */
export const countFigures = (counts) =>
  figures({ Due: count(counts.due), New: count(counts.new), Later: count(counts.later) });

/** @param {HTMLElement} page @param {Tab} tab */
export async function showDecks(page, tab) {
  const path = `${tab.game}/drills`;
  const body = h("div");
  const reviews = followReviews(path, tab.signal, draw);
  const refresh = () => reviews.ask({});

  /** @param {Standing} standing */
  function draw({ decks, repertoires }) {
    /** @param {string} deck @param {string} label */
    const state = (deck, label) => {
      const { due, new: fresh, next_due } = decks[deck];
      return [
        countFigures(decks[deck]),
        due + fresh > 0
          ? h("a", { class: "button primary", href: tab.address("drills", { deck }) }, label)
          : next_due && note(`Nothing is due. The next comes back ${fromNow(Date.parse(next_due) / 1000)}.`),
      ].map((node) => node || null);
    };
    const mistakes = card(
      "My mistakes",
      h(
        "p",
        { class: "muted" },
        "The costliest moves of your latest 100 games. Any move about as good as the best counts.",
      ),
      state("mistakes", "Drill my mistakes"),
    );
    const repertoire = card(
      "My repertoire",
      h("p", { class: "muted" }, "Your side's moves in a study, or in a PGN file with variations."),
      state("repertoire", "Drill my repertoire"),
      repertoires.map(row),
      button("plus", "Add a repertoire", () => openAdding(tab, refresh)),
    );
    fill(body, twoColumns([mistakes], [repertoire]));
  }

  /** @param {Repertoire} repertoire */
  function row({ study, name, side }) {
    async function remove() {
      await request("DELETE", `${path}/repertoires/${study}/${side}`);
      await refresh();
      offerUndo("It is no longer drilled. The study stays.", () =>
        post(`${path}/repertoires`, { study, side }).then(refresh),
      );
    }
    return h(
      "div",
      { class: "spread repertoire" },
      h("a", { href: link("analysis", { game: study }) }, name || "Untitled"),
      h("span", { class: "badge" }, capital(side)),
      iconButton("close", `Stop drilling ${name} as ${capital(side)}`, remove, { class: "icon quiet" }),
    );
  }

  page.append(reviews.node, body);
  await refresh();
}

/** @param {Tab} tab @param {() => unknown} onAdded */
async function openAdding({ game, sides, signal }, onAdded) {
  /** @type {{ games: { id: number, event: string }[] }} */
  const { games } = await get(`games?studies=only&game=${game}&limit=200`, signal);
  /** @type {{ study: number | null, side: string }} */
  const chosen = { study: games[0]?.id ?? null, side: sides[0] };
  const text = h("textarea", { rows: 5, spellcheck: "false" });
  const file = h("input", { type: "file", "aria-label": "A file" });
  const pasted = h("div", { class: "stack", hidden: games.length > 0 }, field("PGN", text), file);
  const problem = h("p", { class: "notice bad", role: "alert" });
  file.addEventListener("change", async () => {
    const [picked] = file.files ?? [];
    if (picked) text.value = await picked.text();
  });
  const add = once(async () => {
    await post(`${game}/drills/repertoires`, { ...chosen, text: text.value });
    dialog.close();
    await onAdded();
  });
  const onclick = () =>
    add().catch((error) => {
      problem.textContent = explain(error);
    });

  /** @type {[number | null, string][]} */
  const studies = games.map(({ id, event }) => [id, event || "Untitled"]);
  const source = select([...studies, [null, "A PGN file, or pasted text"]], chosen.study, (study) => {
    [chosen.study, pasted.hidden] = [study, study !== null];
  });
  const side = segmented(
    "Your side",
    sides.map((name) => [name, `I play ${capital(name)}`]),
    chosen.side,
    (name) => {
      chosen.side = name;
    },
  );
  const dialog = openDialog(
    "Add a repertoire",
    games.length > 0 && field("From", source),
    pasted,
    side,
    problem,
    h("button", { class: "primary", onclick }, "Add"),
  );
}

// @ts-check
/** The files that the explorer counts: add them by choosing or dropping, and remove them. */
import { post, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count, sentence } from "../../lib/format.js";
import { onDrop } from "../../lib/game/files.js";
import { explain } from "../../lib/notify.js";
import { button, iconButton } from "../../lib/widgets.js";

/** @typedef {{ id: string, name: string, games: number }} Collection */

/** @param {AbortSignal} signal @param {() => Promise<void>} onChange */
export function shelf(signal, onChange) {
  const chooser = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Files of games" });
  const [summary, list, messages] = [h("summary"), h("ul"), h("div", { class: "stack", role: "status" })];
  const details = h("details", {}, summary, list);
  const node = h("section", { class: "card", "aria-label": "Files" },
    h("div", { class: "spread" }, h("h2", {}, "Files"), button("upload", "Add games", () => chooser.click()), chooser),
    h("p", { class: "muted small" }, "Choose or drop WTHOR, PGN, GGF, SGF or transcripts. With WTHOR, add its .JOU and .TRN at the same time, for the names."),
    messages,
    details);
  chooser.addEventListener("change", () => add([...(chooser.files ?? [])]));
  onDrop(signal, add);

  /** @param {File[]} files */
  async function add(files) {
    const [players, tournaments] = [/\.jou$/i, /\.trn$/i].map((kind) => files.find(({ name }) => kind.test(name)) ?? new Blob());
    const wanted = files.filter((file) => file !== players && file !== tournaments);
    const notices = wanted.length ? [] : [notice("warn", "choose the .wtb files together with the name files")];
    let total = 0;
    for (const file of wanted) {
      fill(messages, h("p", { class: "row small" }, h("span", { class: "spinner" }), `Reading ${file.name}`));
      const query = new URLSearchParams({ name: file.name, players: `${players.size}`, tournaments: `${tournaments.size}` });
      try {
        /** @type {{ games: number, notes: string[] }} */
        const { games, notes } = await post(`othello/explorer/collections?${query}`, new Blob([players, tournaments, file]));
        total += games;
        notices.push(...notes.map((text) => notice("warn", text)));
      } catch (error) {
        notices.push(notice("bad", explain(error)));
      }
    }
    chooser.value = "";
    await onChange();
    fill(messages, total > 0 && notice("", `read ${count(total)} game${total === 1 ? "" : "s"}`), notices);
    messages.scrollIntoView({ block: "nearest" });
  }

  /** @param {Collection[]} collections */
  function draw(collections) {
    const games = collections.reduce((sum, each) => sum + each.games, 0);
    details.hidden = !collections.length;
    summary.textContent = `${count(games)} game${games === 1 ? "" : "s"} in ${collections.length} file${collections.length === 1 ? "" : "s"}`;
    fill(list, collections.map(({ id, name, games }) =>
      h("li", { class: "spread" },
        h("span", { class: "what" }, h("span", {}, name)),
        h("span", { class: "muted small" }, count(games)),
        iconButton("trash", `Remove ${name}`, () => request("DELETE", `othello/explorer/collections/${id}`).then(onChange), { class: "icon quiet" }))));
  }

  return { node, draw };
}

/** @param {string} kind @param {string} text */
const notice = (kind, text) => h("p", { class: `notice ${kind}` }, sentence(text));

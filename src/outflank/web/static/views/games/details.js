// @ts-check
/** Editing a game's names and tags. */
import { get, post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { explain } from "../../lib/notify.js";
import { button, field, iconButton, openDialog } from "../../lib/widgets.js";

/** @param {number} id @param {() => unknown} onChange */
export async function openDetails(id, onChange) {
  /** @type {{ revision: number, sides: string[], players: string[], event: string, date: string, tags: Record<string, string> }} */
  const saved = await get(`games/${id}/details`);
  const players = saved.players.map((name) => typed(name));
  const [event, date] = [typed(saved.event), typed(saved.date, { placeholder: "2024.03.31" })];
  const [list, problem] = [h("div", { class: "stack" }), h("p", { class: "notice bad", role: "alert" })];
  /** @type {Set<ReturnType<typeof typed>[]>} */
  const tags = new Set();

  function addTag(name = "", value = "") {
    const pair = [
      typed(name, { "aria-label": "Tag", placeholder: "Site" }),
      typed(value, { "aria-label": `Value of ${name || "the tag"}` }),
    ];
    const remove = iconButton(
      "close",
      `Remove ${name || "the tag"}`,
      () => {
        tags.delete(pair);
        row.remove();
      },
      { class: "icon quiet" },
    );
    const row = h(
      "div",
      { class: "spread" },
      pair.map(({ node }) => node),
      remove,
    );
    tags.add(pair);
    list.append(row);
    return pair[0].node;
  }

  /** @param {SubmitEvent} submit */
  async function save(submit) {
    submit.preventDefault();
    const pairs = [...tags]
      .map((pair) => pair.map((it) => it.text()))
      .filter(([name, value]) => name || value);
    const twice = pairs.find(([name], at) => pairs.findIndex(([other]) => other.trim() === name.trim()) < at);
    try {
      if (twice) throw new Error(`two tags are called ${twice[0]}`);
      const fields = {
        players: players.map((it) => it.text()),
        event: event.text(),
        date: date.text(),
        tags: Object.fromEntries(pairs),
      };
      await post(`games/${id}/details`, { revision: saved.revision, ...fields });
    } catch (error) {
      problem.textContent = explain(error);
      return;
    }
    dialog.close();
    await onChange();
  }

  for (const [name, value] of Object.entries(saved.tags)) addTag(name, value);
  const dialog = openDialog(
    "Names and tags",
    h(
      "form",
      { class: "stack", onsubmit: save },
      h(
        "div",
        { class: "columns" },
        saved.sides.map((side, at) => field(side, players[at].node)),
      ),
      h("div", { class: "columns" }, field("Event", event.node), field("Date", date.node)),
      list,
      problem,
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary" }, "Save"),
        button("plus", "Add a tag", () => addTag().focus()),
      ),
    ),
  );
}

/**
 * A field that gives its text back as it came unless it is changed, since an input drops line ends.
 * @param {string} value @param {import("../../lib/dom.js").Attributes} [more]
 */
function typed(value, more = {}) {
  const node = h("input", { value, ...more });
  const shown = node.value;
  return { node, text: () => (node.value === shown ? value : node.value) };
}

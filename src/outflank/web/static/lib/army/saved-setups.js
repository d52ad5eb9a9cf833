// @ts-check
/** The user's own setups: saving, loading and deleting them. */
import { get, post, request } from "../api.js";
import { fill, h } from "../dom.js";
import { explain, offerUndo, toast } from "../notify.js";
import { button, field, iconButton, openDialog } from "../widgets.js";

/** @typedef {{ id: number, name: string, army: string, line: string }} Saved */

/**
 * @param {() => { army: string, line: string }} current
 * @param {(line: string) => void} onLoad
 * @param {AbortSignal} signal
 */
export async function savedSetups(current, onLoad, signal) {
  /** @type {Saved[]} */
  let setups = await get("stratego/setups", signal);
  const node = h("ul", { class: "card setups", "aria-label": "Saved setups" });

  async function refresh() {
    setups = await get("stratego/setups", signal);
    draw();
  }

  /** @param {Saved} setup */
  async function remove({ id, name, line }) {
    await request("DELETE", `stratego/setups/${id}`);
    offerUndo(`Deleted ${name}.`, () => post("stratego/setups", { name, line }).then(refresh));
    await refresh();
  }

  function draw() {
    const { army, line } = current();
    const suited = setups.filter((setup) => setup.army === army);
    node.hidden = suited.length === 0;
    fill(
      node,
      suited.map((setup) =>
        h(
          "li",
          { class: "spread" },
          h(
            "button",
            {
              class: "quiet",
              "aria-pressed": String(setup.line === line),
              onclick: () => onLoad(setup.line),
            },
            setup.name,
          ),
          iconButton("trash", `Delete ${setup.name}`, () => remove(setup), { class: "icon quiet" }),
        ),
      ),
    );
  }

  function askName() {
    const name = h("input", { required: true, maxlength: 60, autofocus: true });
    const problem = h("p", { class: "notice bad", role: "alert" });
    /** @param {SubmitEvent} event */
    async function onsubmit(event) {
      event.preventDefault();
      try {
        await post("stratego/setups", { name: name.value, line: current().line });
      } catch (error) {
        problem.textContent = explain(error);
        return;
      }
      dialog.close();
      toast("Setup saved.");
      await refresh();
    }
    const dialog = openDialog(
      "Save this setup",
      h(
        "form",
        { class: "stack", onsubmit },
        field("Name", name),
        problem,
        h("button", { class: "primary" }, "Save"),
      ),
    );
  }

  return { node, draw, button: button("download", "Save", askName, { "aria-label": "Save setup" }) };
}

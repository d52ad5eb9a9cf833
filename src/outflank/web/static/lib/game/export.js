// @ts-check
/** Games out: show, copy or download one game, or download many. */
import { get, getFile, latest } from "../api.js";
import { copyText } from "../clipboard.js";
import { fill, h } from "../dom.js";
import { capital, counted, sentence } from "../format.js";
import { cancelled, explain, toast } from "../notify.js";
import { button, download, field, openDialog, select, waiting } from "../widgets.js";

/** @typedef {{ name: string, suffix: string, binary: boolean }} Format */

/** @param {Format[]} formats @param {(format: Format) => unknown} onChange */
const formatField = (formats, onChange) =>
  field(
    "Format",
    select(
      formats.map((entry) => [entry, `${entry.name} (${entry.suffix})`]),
      formats[0],
      onChange,
    ),
  );

/** Offer a saved game in each format that can hold it. @param {{ id: number, game: string }} saved */
export async function openExport({ id, game }) {
  /** @type {{ formats: Format[], views: string[], note: string }} */
  const { formats, views, note } = await get(`games/${id}/formats`);
  const preview = h("textarea", { rows: 7, readonly: true, "aria-label": "The exported game" });
  const problem = h("p", { class: "notice warn", role: "alert" });
  const newRequest = latest(new AbortController().signal);
  let [format, view, content] = [formats[0], "", new Blob()];
  const save = button("download", "Download", () => download(`${game}-${id}${format.suffix}`, content), {
    class: "primary",
  });
  const copy = button("copy", "Copy", () => copyText(preview.value).then(() => toast("Copied.")));

  async function show() {
    const signal = newRequest();
    [save.disabled, copy.disabled, problem.textContent] = [true, true, ""];
    try {
      const { file, warnings } = await getFile(
        `games/${id}/export/${format.name}${view && `?view=${view}`}`,
        signal,
      );
      const text = format.binary ? "" : await file.text();
      signal.throwIfAborted();
      [content, preview.value, preview.hidden] = [file, text, format.binary];
      [save.disabled, copy.disabled] = [false, format.binary];
      problem.textContent = warnings.map(sentence).join(" ");
    } catch (error) {
      if (!cancelled(error)) [preview.hidden, problem.textContent] = [true, explain(error)];
    }
  }

  /** @type {[string, string][]} */
  const seen = views.map((side) => [side, `Only those that ${capital(side)} saw`]);
  openDialog(
    "Export this game",
    h("p", { class: "notice" }, note),
    formatField(formats, (chosen) => {
      format = chosen;
      show();
    }),
    seen.length > 0 &&
      field(
        "Ranks",
        select([["", "All"], ...seen], view, (chosen) => {
          view = chosen;
          show();
        }),
      ),
    preview,
    problem,
    h("div", { class: "row" }, save, copy),
  );
  await show();
}

/** Offer the games that a filter admits, as a file for each kind of game. @param {Record<string, string>} filter */
export async function openBulkExport(filter) {
  const closed = new AbortController();
  const kinds = filter.game ? [filter.game] : ["othello", "stratego"];
  const parts = await Promise.all(kinds.map((game) => bulkPart({ ...filter, game }, closed.signal)));
  openDialog("Export these games", parts).addEventListener("close", () => closed.abort());
}

/** @param {Record<string, string>} filter @param {AbortSignal} signal */
async function bulkPart(filter, signal) {
  const query = new URLSearchParams(filter);
  const { total } = await get(`games?${query}&limit=1`, signal).catch(() => ({ total: 0 })); // a side of the other game
  if (!total) return null;
  /** @type {Format[]} */
  const formats = await get(`formats/${filter.game}`, signal);
  let [format] = formats;
  const message = h("div", { class: "stack", role: "status" });
  const save = button("download", `Download ${counted(total, "game")} of ${capital(filter.game)}`, write, {
    class: "primary",
  });

  async function write() {
    save.disabled = true;
    fill(message, waiting("Writing…"));
    try {
      const { file, name, warnings } = await getFile(`export/${format.name}?${query}`, signal);
      download(name.replace("games", filter.game), file);
      fill(message, h("p", { class: "notice warn" }, warnings.map(sentence).join(" ") || null));
    } catch (error) {
      fill(message, h("p", { class: "notice bad" }, explain(error)));
    } finally {
      save.disabled = false;
    }
  }

  return h(
    "section",
    { class: "stack" },
    formatField(formats, (chosen) => {
      format = chosen;
      fill(message);
    }),
    save,
    message,
  );
}

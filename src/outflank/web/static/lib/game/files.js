// @ts-check
/** Games in and out: paste, choose or drop a file; show, copy or download the current game. */
import { get, getFile, post } from "../api.js";
import { fill, h } from "../dom.js";
import { count, sentence } from "../format.js";
import { explain, toast } from "../notify.js";
import { link } from "../router.js";
import { button, download, field, openDialog, select } from "../widgets.js";

/** @typedef {{ name: string, suffix: string, binary: boolean }} Format */

const ENCODINGS = { cp1252: "Windows Western", "utf-16": "UTF-16" };

/** @typedef {(games: number, first: string) => string} Destination The address to show after an import. */

/** @type {Destination} */
const gameOrList = (games, first) => link(games > 1 ? "games" : first);

/** Ask for games to import. @param {File} [dropped] Imported at once. */
export function openImport(dropped, destination = gameOrList) {
  const text = h("textarea", { rows: 6, spellcheck: "false", autofocus: true, placeholder: "f5 d6 c3 d3 c4 …" });
  const chooser = h("input", { type: "file", hidden: true, "aria-label": "A file of games" });
  const message = h("div", { class: "stack", role: "status" });
  const submit = button("check", "Import", () => send(new Blob([text.value])), { class: "primary" });
  const dialog = openDialog("Import games",
    h("p", { class: "muted" },
      "Paste a game or a position, choose a file, or drop one anywhere on the page. ",
      "Othello: transcripts, board strings, OBF, WTHOR, PGN, GGF and SGF. ",
      "Stratego: setup lines, one-line games, Gravon XML and UCC logs."),
    field("Game or position", text),
    message,
    h("div", { class: "row" }, submit, button("upload", "Choose a file", () => chooser.click()), chooser));
  chooser.addEventListener("change", () => chooser.files?.[0] && send(chooser.files[0]));
  if (dropped) void send(dropped);

  /** @param {Blob} content @param {string} [encoding] */
  async function send(content, encoding) {
    const query = new URLSearchParams({ ...(content instanceof File && { name: content.name }), ...(encoding && { encoding }) });
    submit.disabled = true;
    fill(message, h("p", { class: "row" }, h("span", { class: "spinner" }), "Reading…"));
    try {
      /** @type {{ games: number, setups: number, first: string, notes: string[] }} */
      const { games, setups, first, notes } = await post(`import?${query}`, content);
      const [number, noun] = games ? [games, "game"] : [setups, "setup"];
      toast([`Imported ${count(number)} ${noun}${number === 1 ? "" : "s"}.`, ...notes].join(" "));
      dialog.close();
      const address = destination(games, first);
      if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
      else location.hash = address;
    } catch (error) {
      const [problem, advice] = explain(error).split(/, or name its encoding/);
      fill(message,
        h("p", { class: "notice bad" }, advice ? `${problem}, or say how it was saved.` : problem),
        advice && h("div", { class: "row" }, Object.entries(ENCODINGS).map(([name, label]) =>
          h("button", { onclick: () => send(content, name) }, `Read as ${label}`))));
    } finally {
      [submit.disabled, chooser.value] = [false, ""];
    }
  }
}

/** Import any file dropped on the page while a view is open. @param {AbortSignal} signal */
export const acceptDrops = (signal, destination = gameOrList) => onDrop(signal, ([file]) => openImport(file, destination));

/** Hear of files dropped anywhere on the page. @param {AbortSignal} signal @param {(files: File[]) => unknown} onFiles */
export function onDrop(signal, onFiles) {
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    document.querySelector("dialog")?.close();
    onFiles([...event.dataTransfer.files]);
  }
  addEventListener("dragover", onDrag, { signal });
  addEventListener("drop", onDrag, { signal });
}

/** Offer a saved game in each format that can hold it. @param {{ id: number, game: string }} saved */
export async function openExport({ id, game }) {
  /** @type {{ formats: Format[], note: string }} */
  const { formats, note } = await get(`games/${id}/formats`);
  const preview = h("textarea", { rows: 7, readonly: true, "aria-label": "The exported game" });
  const problem = h("p", { class: "notice warn", role: "alert" });
  let [format, content] = [formats[0], new Blob()];
  const save = button("download", "Download", () => download(`${game}-${id}${format.suffix}`, content), { class: "primary" });
  const copy = button("copy", "Copy", () => navigator.clipboard.writeText(preview.value).then(() => toast("Copied.")));

  /** @param {Format} chosen */
  async function show(chosen) {
    [format, save.disabled, copy.disabled, problem.textContent] = [chosen, true, true, ""];
    try {
      const { file, warnings } = await getFile(`games/${id}/export/${chosen.name}`);
      const text = chosen.binary ? "" : await file.text();
      if (format !== chosen) return;
      [content, preview.value, preview.hidden] = [file, text, chosen.binary];
      [save.disabled, copy.disabled] = [false, chosen.binary];
      problem.textContent = warnings.map(sentence).join(" ");
    } catch (error) {
      [preview.hidden, problem.textContent] = [true, explain(error)];
    }
  }

  openDialog("Export this game",
    h("p", { class: "notice" }, note),
    field("Format", select(formats.map((entry) => [entry, `${entry.name} (${entry.suffix})`]), format, show)),
    preview,
    problem,
    h("div", { class: "row" }, save, copy));
  await show(format);
}

// @ts-check
/** Games in: paste, choose or drop any number of files. */
import { search } from "../api.js";
import { fill, h } from "../dom.js";
import { count, counted, sentence } from "../format.js";
import { explain, pin, toast } from "../notify.js";
import { link } from "../router.js";
import { button, field, openDialog, select } from "../widgets.js";
import { libraryChanged } from "./library.js";
import { askForNames } from "./my-names.js";

/**
 * What became of one file. `first` is the address of its first game or setup.
 * @typedef {{ games: number, added: number, known: number, setups: number, batch: string | null, first: string | null,
 *   regulars: string[], notes: string[] }} Imported
 */
/** @typedef {(files: Imported[]) => string} Destination The address to show after an import. */

/** @type {[string, string][]} */
const ENCODINGS = [
  ["", "Unicode or Western"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese"],
  ["cp949", "Korean"],
];
const NAME_FILES = { players: /\.jou$/i, tournaments: /\.trn$/i };

/** @type {Destination} */
export function gameOrList(files) {
  const withGames = files.filter(({ games }) => games);
  if (withGames.length > 1) return link("games", { all: 1 });
  const { games, batch, first } = withGames[0] ?? files.find(({ first }) => first) ?? { games: 0 };
  return games > 1 ? link("games", { all: 1, batch }) : first ? link(first) : location.hash;
}

/** Ask for games to import. @param {File[]} [dropped] Imported at once. */
export function openImport(dropped, destination = gameOrList) {
  const text = h("textarea", {
    rows: 6,
    spellcheck: "false",
    autofocus: true,
    placeholder: "f5 d6 c3 d3 c4 …",
  });
  const chooser = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Files of games" });
  const message = h("div", { class: "stack", role: "status" });
  const submit = button("check", "Import", () => send([new Blob([text.value])]), { class: "primary" });
  const choose = button("upload", "Choose files", () => chooser.click());
  const closed = new AbortController();
  let encoding = "";
  const dialog = openDialog(
    "Import games",
    h(
      "p",
      { class: "muted" },
      "Paste a game or a position, choose files, or drop them anywhere on the page. ",
      "Othello: transcripts, boards, PGN, SGF, GGF, OBF, Othello Quest, and WTHOR with its .JOU and .TRN. ",
      "Stratego: setups, one-line games, PGN, Gravon and UCC logs.",
    ),
    field("Game or position", text),
    h(
      "details",
      {},
      h("summary", {}, "Names come out garbled?"),
      field(
        "The files' text is",
        select(ENCODINGS, encoding, (chosen) => {
          encoding = chosen;
        }),
      ),
    ),
    message,
    h("div", { class: "row" }, submit, choose, chooser),
  );
  dialog.addEventListener("close", () => closed.abort());
  chooser.addEventListener("change", () => send([...(chooser.files ?? [])]));
  if (dropped) void send(dropped);

  /** @param {Blob[]} files */
  async function send(files) {
    /** @type {[Imported[], string[]]} */
    const [done, failures] = [[], []];
    const [bar, label] = [h("progress", { max: files.length, value: 0 }), h("p", { class: "muted small" })];
    submit.disabled = choose.disabled = true;
    fill(message, label, bar);
    for (const [number, { query, body }] of uploads(
      files,
      files[0] instanceof File ? encoding : "",
    ).entries()) {
      label.textContent = `Reading ${query.get("name") ?? "the text"}…`;
      try {
        const onReport = (/** @type {number} */ share) => {
          bar.value = number + share;
        };
        done.push(await search(`import?${query}`, body, { signal: closed.signal, onReport }));
      } catch (error) {
        if (closed.signal.aborted) {
          libraryChanged();
          return toast("The import was stopped. Any games read so far are in the library.");
        }
        failures.push(explain(error));
      }
    }
    [submit.disabled, choose.disabled, chooser.value] = [false, false, ""];
    fill(
      message,
      failures.map((failure) => h("p", { class: "notice bad" }, failure)),
    );
    if (!done.length) return;
    dialog.close();
    report(done, failures);
    const address = destination(done);
    if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = address;
    await askForNames(done.flatMap(({ regulars }) => regulars));
  }
}

/**
 * The request for each file. Name files go first, to be remembered, and again with their games.
 * @param {Blob[]} files @param {string} encoding
 */
function uploads(files, encoding) {
  const nameOf = (/** @type {Blob} */ file) => (file instanceof File ? file.name : "");
  const stem = (/** @type {Blob} */ file) =>
    nameOf(file)
      .replace(/\.\w+$/, "")
      .toLowerCase();
  const archives = files.filter((file) => /\.wtb$/i.test(nameOf(file)));
  const isOwn = (/** @type {Blob} */ file) => archives.some((games) => stem(games) === stem(file));
  const nameFiles = files.filter((file) => Object.values(NAME_FILES).some((kind) => kind.test(nameOf(file))));
  const games = files.filter((file) => !nameFiles.includes(file));

  return [...nameFiles.filter((file) => !isOwn(file)), ...games].map((file) => {
    const query = new URLSearchParams({
      progress: "true",
      ...(nameOf(file) && { name: nameOf(file) }),
      ...(encoding && { encoding }),
    });
    const beside = Object.entries(archives.includes(file) ? NAME_FILES : {}).map(([length, kind]) => {
      const offered = nameFiles.filter((names) => kind.test(nameOf(names)));
      const names =
        offered.find((it) => stem(it) === stem(file)) ?? offered.find((it) => !isOwn(it)) ?? new Blob();
      query.set(length, String(names.size));
      return names;
    });
    return { query, body: new Blob([...beside, file]) };
  });
}

/** Say what was imported. Anything that went wrong stays on show. @param {Imported[]} done @param {string[]} failures */
function report(done, failures) {
  const total = (/** @type {"added" | "known" | "setups"} */ what) =>
    done.reduce((sum, file) => sum + file[what], 0);
  const [added, known, setups] = [total("added"), total("known"), total("setups")];
  const summary =
    [
      added > 0 && `Imported ${counted(added, "game")}.`,
      known > 0 && `${count(known)} ${known === 1 ? "was" : "were"} in the library already.`,
      setups > 0 && `Imported ${counted(setups, "setup")}.`,
    ]
      .filter(Boolean)
      .join(" ") || "The names are remembered.";
  const problems = [...failures, ...done.flatMap(({ notes }) => notes.map(sentence))];
  if (problems.length)
    pin(
      "import",
      h("p", {}, summary),
      problems.map((text) => h("p", { class: "small" }, text)),
    );
  else toast(summary);
}

/** Import any files dropped on the page while a view is open. @param {AbortSignal} signal */
export function acceptDrops(signal, destination = gameOrList) {
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    document.querySelector("dialog")?.close();
    openImport([...event.dataTransfer.files], destination);
  }
  addEventListener("dragover", onDrag, { signal });
  addEventListener("drop", onDrag, { signal });
}

// @ts-check
/** The part of the new-game form that says where the game starts. */
import { get, post, Refusal } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/format.js";
import { explain } from "../../lib/notify.js";
import { link } from "../../lib/router.js";
import { saveSetting, setting } from "../../lib/settings.js";
import { attempt, field, segmented, select, toggle, waiting } from "../../lib/widgets.js";

/** @typedef {{ named: Record<string, string>, xot: number }} Openings */

const LARGEST_LIST = 900_000; // bytes, with room for the escapes of JSON in a request

/** `fields()` gives its part of the request. @param {() => boolean} hasBot */
export function startPicker(hasBot) {
  const choices = { kind: "standard", name: setting("othello.opening", "Tiger"), xot: false, held: false };
  /** @type {Openings | undefined} */
  let known;
  const position = h("textarea", { rows: 3, spellcheck: "false", placeholder: "f5 d6 c3" });
  const details = h("div", { class: "stack" });
  const note = (/** @type {string} */ text) => h("p", { class: "muted small" }, text);
  const hold = toggle("Play the moves out, with the bot held to them", false, (on) => {
    choices.held = on;
  });

  /** @param {Openings} openings */
  function named({ named }) {
    const names = Object.keys(named).sort((a, b) => a.localeCompare(b, "en"));
    const moves = h("p", { class: "muted small mono" });
    const choose = (/** @type {string} */ name) => {
      choices.name = name;
      moves.textContent = named[name].replace(/\d(?=.)/g, "$& ");
    };
    choose(names.includes(choices.name) ? choices.name : names[0]);
    const list = select(
      names.map((name) => [name, name]),
      choices.name,
      choose,
    );
    return [field("Opening", list), moves, hasBot() && hold];
  }

  /** @param {Openings} openings */
  function random(openings) {
    const file = h("input", { type: "file" });
    const problem = h("p", { class: "notice bad", role: "alert" });
    const refuse = (/** @type {unknown} */ error) => {
      problem.textContent = explain(error);
    };
    file.addEventListener("change", () => keepList(file).catch(refuse));
    /** @type {[boolean, string][]} */
    const lists = [
      [false, "Our balanced openings"],
      [true, openings.xot ? `My XOT list, of ${counted(openings.xot, "opening")}` : "My XOT list"],
    ];
    const list = select(lists, choices.xot, (xot) => {
      choices.xot = xot;
      draw();
      details.querySelector("select")?.focus();
    });
    return [
      field("Drawn from", list),
      choices.xot
        ? [field(openings.xot ? "Replace the list" : "Your copy of the list", file), problem]
        : note("Eight random moves are played for you, chosen so that neither side is ahead."),
    ];
  }

  /** @param {HTMLInputElement} input */
  async function keepList({ files }) {
    if (!files?.length) return;
    const [file] = files;
    if (file.size > LARGEST_LIST) throw new Refusal(`${file.name} is too large for a list of openings`);
    known = await post("othello/openings", { name: file.name, xot: await file.text() });
    draw();
  }

  async function load() {
    known = await get("othello/openings");
    choices.xot = setting("othello.xot", false) && Boolean(known?.xot);
    draw();
  }

  function draw() {
    const { kind } = choices;
    details.hidden = kind === "standard";
    if (kind === "position")
      fill(
        details,
        field("Moves, or 64 cells of X, O and - with the side to move", position),
        hasBot() && hold,
        h("a", { class: "small", href: link("analysis") }, "Or place the discs on the study board"),
      );
    else if (known)
      fill(details, kind === "named" && named(known), kind === "random" && random(known).flat());
    else if (kind !== "standard") {
      fill(details, waiting("Fetching the openings…"));
      void attempt(details, load);
    }
  }

  function fields() {
    const { kind, name, xot, held } = choices;
    if (kind === "standard") return {};
    if (kind === "random") {
      saveSetting("othello.xot", xot);
      return xot ? { xot } : { random_opening: true };
    }
    saveSetting("othello.opening", name);
    if (held && hasBot()) return { line: kind === "named" ? name : position.value };
    return kind === "named" ? { opening: name } : { position: position.value };
  }

  const kinds = segmented(
    "Start from",
    [
      ["standard", "Standard"],
      ["named", "Named opening"],
      ["random", "Random opening"],
      ["position", "Position"],
    ],
    choices.kind,
    (kind) => {
      choices.kind = kind;
      draw();
    },
  );
  const node = h(
    "div",
    { class: "stack" },
    h("div", { class: "field starts" }, h("span", {}, "Start from"), kinds),
    details,
  );
  return { node, draw, fields };
}

// @ts-check
/**
 * The controls that name, save, comment on and rearrange the tree.
 *
 * Tried moves live in the address. An edit that the address cannot hold makes the board a study.
 */
import { copyText } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { openExport } from "../lib/game/export.js";
import { offerUndo, toast } from "../lib/notify.js";
import { openReadOnlyLink } from "../lib/sharing/links.js";
import { iconButton, toolButton } from "../lib/widgets.js";
import { GLYPHS } from "./move-list.js";
import { editsFor } from "./saving.js";
import { branchOf, movesTo, rehang } from "./tree.js";

/** @import { Study } from "./board.js" */

const LONGEST_COMMENT = 20_000;

/** The game's players or the study's name, and the ways to keep it. @param {Study} study */
export function heading(study) {
  const title = h("strong", { class: "title" });
  const name = h("input", { class: "title", maxlength: 200, "aria-label": "The study's name" });
  name.addEventListener("input", () => {
    study.saving.name = name.value;
    study.saving.send({ do: "rename", text: name.value });
    draw();
  });
  const state = h("span", { class: "muted small" });
  const trouble = h("p", { class: "notice warn", role: "alert" });
  const save = h("button", { "aria-label": "Save as a study", onclick: saveAndName }, "Save");
  const share = iconButton("eye", "Share a read-only link", shareTree, { class: "icon quiet" });
  const actions = [
    state,
    save,
    iconButton("download", "Export", exportTree, { class: "icon quiet" }),
    iconButton("link", "Copy a link", copyLink, { class: "icon quiet" }),
    share,
  ];

  function saveAndName() {
    becomeStudy(study);
    study.redraw();
    name.focus();
    name.select();
  }

  /** Return the library's copy of what is on show, once there is one. */
  async function stored() {
    if (!study.saved || study.tree.tried().length) becomeStudy(study);
    if (study.saving.active) await study.saving.begin();
    study.signal.throwIfAborted();
    return study.saved;
  }

  async function exportTree() {
    const saved = await stored();
    if (saved) await openExport(saved);
  }

  async function shareTree() {
    const saved = await stored();
    if (saved) await openReadOnlyLink(saved.id);
  }

  async function copyLink() {
    await copyText(new URL(study.address(), location.href).href);
    toast("The link to this position is copied.");
  }

  function draw() {
    const { saving, saved, sides, query, readOnly } = study;
    const players = saved?.players ?? sides.map((side) => query.get(side));
    const named = saving.active && !readOnly;
    [title.hidden, name.hidden, save.hidden] = [named, !named, named];
    share.hidden = !(saved?.study || saved?.result);
    if (document.activeElement !== name) name.value = saving.name;
    const versus = players.some(Boolean) && players.map((player) => player || "?").join(" v ");
    title.textContent = saving.active ? saving.name : versus || `${capital(study.game)} study board`;
    state.textContent = named && !saving.trouble ? (saving.busy ? "Saving…" : "Saved") : "";
    const why =
      saving.trouble && `Not saved yet: ${saving.trouble} Your edits are kept while this tab is open.`;
    if (trouble.textContent !== why) trouble.textContent = why;
  }

  return { nodes: [h("div", { class: "heading" }, title, name, !study.readOnly && actions), trouble], draw };
}

/** The comment on the move at the cursor, and its mark. @param {Study} study */
export function commentBox(study) {
  const text = h("textarea", { rows: 1, maxlength: LONGEST_COMMENT, "aria-label": "Comment" });
  text.addEventListener("input", () => {
    const ply = study.cursor;
    becomeStudy(study);
    study.saving.send({ do: "comment", moves: movesTo(ply), text: text.value, was: ply.comment });
    ply.comment = text.value;
    study.changed();
  });
  const marks = ["—", ...GLYPHS].map((glyph) => h("option", {}, glyph));
  const mark = h("select", { "aria-label": "Mark this move", title: "Mark this move" }, marks);
  mark.addEventListener("change", () => {
    const ply = study.cursor;
    becomeStudy(study);
    ply.glyphs = [mark.selectedIndex, ...ply.glyphs.filter((glyph) => glyph > GLYPHS.length)].filter(Boolean);
    study.saving.send({ do: "mark", moves: movesTo(ply), glyphs: ply.glyphs });
    study.changed();
  });

  function draw() {
    const { comment, move, glyphs } = study.cursor;
    if (text.value !== comment) text.value = comment;
    text.placeholder = `Comment on ${move || "the start"}`;
    mark.selectedIndex = glyphs.find((glyph) => glyph <= GLYPHS.length) ?? 0;
    mark.disabled = !move;
  }

  return { nodes: [h("div", { class: "remark" }, text, mark)], draw };
}

/** Promote and Delete. @param {Study} study */
export function treeTools(study) {
  function promote() {
    const branch = branchOf(study.cursor);
    if (!branch) return;
    if (branch.parent?.children[0].stored) becomeStudy(study);
    rehang(branch, 0);
    study.saving.send({ do: "promote", moves: movesTo(branch) });
    study.changed();
  }

  async function remove() {
    const [doomed, before] = [study.cursor, study.address()];
    if (!doomed.parent) return;
    await study.goTo(doomed.parent); // first, so that nothing is deleted unless the board can follow
    if (doomed.stored) becomeStudy(study);
    const [{ saving }, moves, siblings] = [study, movesTo(doomed), doomed.parent.children];
    const said = `Deleted ${doomed.move}${doomed.children.length ? " and what follows" : ""}.`;
    rehang(doomed);
    saving.send({ do: "delete", moves });
    if (!saving.active) study.checkpoint(said, before);
    else
      offerUndo(said, () => {
        rehang(doomed, siblings.indexOf(doomed));
        const order = siblings.toReversed().map((ply) => ({ do: "promote", moves: movesTo(ply) }));
        saving.send(...editsFor(doomed), ...order);
        study.changed();
        return study.goTo(doomed);
      });
    study.changed();
  }

  const buttons = [
    toolButton("upload", "Promote", promote, "Promote this variation"),
    toolButton("trash", "Delete", remove, "Delete this move and what follows"),
  ];
  const draw = () => {
    buttons[0].ariaDisabled = String(!branchOf(study.cursor));
    buttons[1].ariaDisabled = String(!study.cursor.parent);
  };
  return { nodes: buttons, draw };
}

/** @param {Study} study */
function becomeStudy(study) {
  if (study.saving.active) return;
  void study.saving.begin();
  toast(`This is now a study, listed under Games.${study.saved ? " The game itself stays as it was." : ""}`);
}

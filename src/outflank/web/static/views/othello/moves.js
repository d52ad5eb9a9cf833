// @ts-check
/** The move list. Picking a move goes back, or forward, to it. */
import { fill, h } from "../../lib/dom.js";
import { whenChanged } from "../../lib/game/parts.js";
import { link } from "../../lib/router.js";

/** @param {import("../../lib/game/session.js").Session<import("./table.js").Board>} session */
export function moveList(session) {
  const list = h("ol", { class: "moves" });
  const analyse = h("a", {}, "Analyse");
  const review = h("a", {}, "Review");
  const opening = h("p", { class: "muted small opening" });
  const node = h(
    "section",
    { class: "card", "aria-label": "Moves" },
    h("div", { class: "spread" }, h("h2", {}, "Moves"), h("div", { class: "row small" }, analyse, review)),
    list,
    opening,
  );

  function drawList() {
    const { id, ply, board } = session.state;
    const focused = list.contains(document.activeElement);
    let number = 0;
    fill(
      list,
      board.moves.length === 0 && h("li", { class: "muted small none" }, "None yet."),
      board.moves.map(({ move, side }, index) =>
        h(
          "li",
          {},
          h(
            "button",
            {
              class: `quiet ${index >= ply ? "undone" : ""}`,
              "aria-current": index === ply - 1 && "step",
              "aria-label": move === "pass" ? `${side} passes` : `Move ${++number}, ${side} ${move}`,
              onclick: () => session.seek(() => index + 1),
            },
            h("small", {}, move !== "pass" && number),
            h("span", { class: `chip ${side}` }),
            move,
          ),
        ),
      ),
    );
    const current = list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
      if (focused) current.focus();
    }
    opening.textContent = [board.opening, heldLine(board, ply)].filter(Boolean).join(". ");
    analyse.href = link("analysis", { game: id, at: ply });
    review.href = link("review", { game: id });
    [analyse.hidden, review.hidden] = [!session.aided, session.invited || board.moves.length === 0];
  }

  return {
    node,
    draw: whenChanged(() => [session.state.id, session.state.revision, session.state.ply], drawList),
  };
}

/** How the game stands to the line that the bot is held to. @param {import("./table.js").Board} board @param {number} ply */
function heldLine({ line }, ply) {
  if (!line) return "";
  if (!line.move) return `The line ended after move ${line.kept}.`;
  if (line.kept === ply) return "The bot is keeping to the line.";
  return `The line was left at move ${line.kept + 1}, where it goes on with ${line.move}.`;
}

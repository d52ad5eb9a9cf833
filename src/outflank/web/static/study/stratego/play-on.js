// @ts-check
/** Starting a game against a bot from a position on the study board. */
import { post } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { keptSeat, loadRoster, PERSON, playerPicker } from "../../lib/players.js";
import { link } from "../../lib/router.js";
import { otherSide } from "../../lib/stratego-pieces.js";
import { once, openDialog, segmented, toggle } from "../../lib/widgets.js";

/** @param {import("../board.js").Study} study @param {import("../tree.js").Ply} [ply] By default, what is on the board. */
export async function openPlayOn(study, ply) {
  const draft = ply ? null : study.panel?.draft?.();
  const position = draft?.position ?? study.text(ply);
  const roster = await loadRoster("stratego", study.signal);
  let [side, redeal] = [study.view ?? draft?.turn ?? otherSide(study.mover(ply ?? study.cursor)), true];
  const seat = keptSeat(roster, "stratego.opponent", roster.opponent);
  const opponent = playerPicker({ roster, label: "Opponent", seat });

  async function start() {
    const seats = study.sides.map((each) => (each === side ? PERSON : opponent.seat()));
    const { id } = await post("stratego/study/games", { position, seats, redeal }, study.signal);
    location.hash = link(`stratego/${id}`);
  }

  openDialog(
    "Play from here",
    segmented(
      "Your side",
      study.sides.map((each) => [each, `Play ${capital(each)}`]),
      side,
      (chosen) => {
        side = chosen;
      },
    ),
    opponent.node,
    toggle("Deal its hidden pieces afresh", redeal, (checked) => {
      redeal = checked;
    }),
    h("p", { class: "muted small" }, "Then you know no more of its army than your side has been shown."),
    h("button", { class: "primary", onclick: once(start), autofocus: true }, "Start the game"),
  );
}

// @ts-check
/** The masthead's links: first the game, then what to do in it. */
import { byId, fill, h } from "./dom.js";
import { capital } from "./format.js";
import { saveSetting, setting } from "./settings.js";

/** @import { Entry } from "./router.js" */

export const GAMES = ["othello", "stratego"];

/** The game that this tab was last in. A new tab starts from the one that any was. */
let current = setting("game", GAMES[0]);

/** A view that is named after a game plays it. One that belongs to none is listed under both. @param {Entry} view */
export const gamesOf = ({ name, games }) => games ?? (GAMES.includes(name) ? [name] : []);

/** @param {Entry} view @param {string} game */
const address = (view, game) => `#/${view.name}${gamesOf(view).indexOf(game) > 0 ? `/${game}` : ""}`;

/** @param {Entry[]} views @param {Entry | undefined} open */
export function drawNavigation(views, open, game = current) {
  if (game !== current) saveSetting("game", game);
  current = game;
  const lit = views.find(({ name }) => name === open?.under) ?? open;
  const listed = views.filter((view) => {
    const games = gamesOf(view);
    return view.order !== undefined && (games.includes(game) || !games.length);
  });
  /** The same thing in the other game, if it has that. @param {string} other */
  const across = (other) =>
    other !== game && lit && gamesOf(lit).includes(other) ? address(lit, other) : `#/${other}`;
  fill(
    byId("games"),
    GAMES.map((each) =>
      h("a", { href: across(each), "aria-current": each === game && "true" }, capital(each)),
    ),
  );
  fill(
    byId("nav"),
    listed.map((view) =>
      h(
        "a",
        { href: address(view, game), "aria-current": view === lit && "page" },
        view.name === game ? "Play" : view.title,
      ),
    ),
  )
    .querySelector("[aria-current]")
    ?.scrollIntoView({ block: "nearest", inline: "center" });
}

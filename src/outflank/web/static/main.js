// @ts-check
/** Starts the page. */
import { byId } from "./lib/dom.js";
import { complain } from "./lib/notify.js";
import { startRouter } from "./lib/router.js";
import { bindTheme } from "./lib/theme.js";
import { watchWarmup } from "./lib/warmup.js";

// Whatever a view leaves uncaught is shown; a cancelled request is no failure.
addEventListener("unhandledrejection", (event) => complain(event.reason) && event.preventDefault());

// The second half of a double click must not land on whatever has taken the first one's place.
let clicked = /** @type {Node} */ (document);
addEventListener(
  "click",
  (event) => {
    if (event.detail === 2 && !clicked.isConnected) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.target instanceof Element)
      clicked = event.target.closest("button, a, [data-square]") ?? document;
  },
  { capture: true },
);

bindTheme(byId("theme"));
await startRouter(byId("view"));
await watchWarmup(byId("warmup"));

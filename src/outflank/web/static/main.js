// @ts-check
/** Starts the page. */
import { byId } from "./lib/dom.js";
import { complain } from "./lib/notify.js";
import { startRouter } from "./lib/router.js";
import { bindTheme } from "./lib/theme.js";
import { watchWarmup } from "./lib/warmup.js";

// Whatever a view leaves uncaught is shown; a cancelled request is no failure.
addEventListener("unhandledrejection", (event) => complain(event.reason) && event.preventDefault());

bindTheme(byId("theme"));
await startRouter(byId("view"), byId("nav"));
await watchWarmup(byId("warmup"));

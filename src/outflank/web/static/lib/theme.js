// @ts-check
/** Light or dark: the system's choice, until the user makes another. */
import { fill } from "./dom.js";
import { icon } from "./icons.js";
import { saveSetting, setting } from "./settings.js";

/** @param {HTMLElement} button */
export function bindTheme(button) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (prefersDark.matches ? "dark" : "light");
  const other = () => ((setting("theme", "") || system()) === "dark" ? "light" : "dark");

  function apply() {
    document.documentElement.dataset.theme = setting("theme", "");
    button.title = button.ariaLabel = `Switch to the ${other()} theme`;
    fill(button, icon(other() === "dark" ? "moon" : "sun"));
  }

  button.addEventListener("click", () => {
    saveSetting("theme", other() === system() ? "" : other());
    apply();
  });
  prefersDark.addEventListener("change", apply);
  apply();
}

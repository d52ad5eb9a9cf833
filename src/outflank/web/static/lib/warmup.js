// @ts-check
/** Shows the progress of compiling the engines, which happens on the first run only. */
import { fill, h } from "./dom.js";

const POLL_MS = 400;

/** @param {HTMLElement} box */
export async function watchWarmup(box) {
  const [what, bar] = [h("span"), h("progress", { "aria-label": "Engines compiled" })];
  fill(box, h("span", {}, h("strong", {}, "First run: "), what), bar);
  for (;;) {
    /** @type {{ compiling: string[], done: number, total: number } | null} */
    const progress = await fetch("warmup.json").then(
      (answer) => answer.json(),
      () => null,
    );
    box.hidden = !progress?.compiling.length;
    if (!progress) return;
    const text = `compiling ${progress.compiling.join(" and ")}…`;
    if (what.textContent !== text) what.textContent = text;
    [bar.max, bar.value] = [progress.total, progress.done];
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

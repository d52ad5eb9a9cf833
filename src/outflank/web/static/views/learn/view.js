// @ts-check
/** A page for each algorithm: `#/learn/NAME?position=TEXT`, or `#/learn/belief?game=ID&ply=N`. */
import { fill, h } from "../../lib/dom.js";
import { link, remember } from "../../lib/router.js";
import { LESSONS } from "./lessons.js";
import { othelloDemo, usualPosition } from "./othello-demo.js";
import { strategoDemo } from "./stratego-demo.js";

/** @param {HTMLElement} root @param {import("../../lib/router.js").Route} route */
export default async function (root, { path: [name = "minimax"], query, signal }) {
  if (!Object.hasOwn(LESSONS, name)) throw new Error("there is no such page");
  const { title, summary, steps, cost, costExplained, elsewhere } = LESSONS[name];
  const nav = h("nav", { class: "lessons", "aria-label": "Algorithms" });
  document.title = `${title} · Outflank`;

  /** The other pages open on the same position. @param {string | null} position */
  function drawLinks(position) {
    fill(
      nav,
      Object.entries(LESSONS).map(([key, lesson]) =>
        h(
          "a",
          { href: link(`learn/${key}`, { position }), "aria-current": key === name && "page" },
          lesson.title,
        ),
      ),
    );
    nav.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  async function demonstration() {
    if (name === "belief") return { node: await strategoDemo(query, signal), chart: null };
    const onPosition = (/** @type {string} */ position) => {
      drawLinks(position);
      remember(link(`learn/${name}`, { position }));
    };
    return othelloDemo(name, query.get("position") ?? (await usualPosition(signal)), onPosition, signal);
  }

  const { node, chart } = await demonstration();
  fill(
    root,
    h(
      "div",
      { class: "page" },
      nav,
      h("header", { class: "stack" }, h("h1", {}, title), h("p", { class: "muted" }, summary)),
      node,
      h(
        "div",
        { class: "theory" },
        h(
          "section",
          { class: "card prose" },
          h("h2", {}, "The steps"),
          h(
            "ol",
            {},
            steps.map((step) => h("li", {}, step)),
          ),
        ),
        h(
          "section",
          { class: "card prose cost" },
          h("h2", {}, "The cost"),
          h("p", { class: "formula" }, raised(cost)),
          h("p", {}, raised(costExplained)),
          chart,
        ),
        h("section", { class: "card prose" }, h("h2", {}, "Where else it is used"), h("p", {}, elsewhere)),
      ),
    ),
  );
  drawLinks(query.get("position"));
}

/** Set each `^d` or `^(d/2)` as a superscript. @param {string} text */
const raised = (text) =>
  text
    .split(/\^(\(.*?\)|\w+)/)
    .map((part, index) => (index % 2 ? h("sup", {}, part.replace(/[()]/g, "")) : part));

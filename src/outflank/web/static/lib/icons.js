// @ts-check
/** Line icons, drawn on a grid of 24. */
import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2zv14",
  bulb: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 12.5l5 5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  compare: "M6 20v-7M12 20V4M18 20V9",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 16v4h16v-4",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm7 0a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  forward: "M9 5l7 7-7 7",
  last: "M6 5l7 7-7 7M18 5v14",
  link: "M9 15l6-6M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7.5 7.5 0 0 0 20 14.5z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5l12 7.5-12 7.5z",
  plus: "M12 5v14M5 12h14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  redo: "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  rotate: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5L20 20",
  shuffle: "M3 7h4l8 10h6M3 17h4l8-10h6M18 4l3 3-3 3M18 14l3 3-3 3",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  sun: "M8 12a4 4 0 1 0 8 0 4 4 0 0 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 16v4h16v-4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );

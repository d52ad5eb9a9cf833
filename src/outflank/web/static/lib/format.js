// @ts-check
/** Numbers and words as the page writes them. */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A message with its capital and full stop. A leading square or file name keeps its case.
 * @param {string} text
 */
export const sentence = (text) =>
  (/^\S*(\d|\.\w)/.test(text) ? text : capital(text)) + (/[.?!]$/.test(text) ? "" : ".");

/** 1234567 is "1,234,567". @param {number} value */
export const count = (value) => value.toLocaleString("en");

/** "1 move" or "1,200 moves". @param {number} value @param {string} noun */
export const counted = (value, noun, plural = `${noun}s`) => `${count(value)} ${value === 1 ? noun : plural}`;

/** 1234567 is "1.2M". @param {number} value */
export const compact = (value) => value.toLocaleString("en", { notation: "compact" });

/** A score with its sign: "+4", "−2.5" or "0". @param {number} value */
export const signed = (value) =>
  value.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 }).replace("-", "−");

/** A share between 0 and 1; only certainty reads as 0% or 100%. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1 - 1e-6) return ">99%";
  return `${Math.round(100 * share)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

/** "tomorrow", or "in 12 days". @param {number} time In seconds since 1970. */
export const fromNow = (time) =>
  new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(
    Math.max(0, Math.round((time - Date.now() / 1000) / 86_400)),
    "day",
  );

/** "plays f5", or "passes". @param {string} move */
export const plays = (move) => (move === "pass" ? "passes" : `plays ${move}`);

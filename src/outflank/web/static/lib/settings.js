// @ts-check
/** The user's preferences, kept in the browser. */

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function setting(key, fallback) {
  const saved = localStorage.getItem(`outflank.${key}`);
  return saved === null ? fallback : JSON.parse(saved);
}

/** @param {string} key @param {unknown} value */
export function saveSetting(key, value) {
  localStorage.setItem(`outflank.${key}`, JSON.stringify(value));
}

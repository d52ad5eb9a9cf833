// @ts-check
/** Talks to the server. Paths are relative to /api/. */

/** An error that is no fault in the page, with a message fit to show. */
export class Refusal extends Error {}

/** The server's refusal or failure. `status` is 0 when it is away. */
export class ApiError extends Refusal {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Send a request and return its JSON answer.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, or as it is if a Blob.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : response.json();
}

/** @param {string} path @param {AbortSignal} [signal] */
export const get = (path, signal) => request("GET", path, undefined, signal);

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
export const post = (path, body, signal) => request("POST", path, body, signal);

/** A file, its name if it has one, and what could not be put in it. @param {string} path @param {AbortSignal} [signal] */
export async function getFile(path, signal) {
  const response = await send("GET", path, undefined, signal);
  /** @type {string[]} */
  const warnings = JSON.parse(response.headers.get("Outflank-Warnings") ?? "[]");
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "";
  return { file: await response.blob(), name, warnings };
}

/**
 * Run a search on the server and return its result. Aborting `signal` stops the search.
 * @param {string} path
 * @param {unknown} body
 * @param {{ signal: AbortSignal, onReport?: (report: any) => void }} options
 * @returns {Promise<any>}
 */
export async function search(path, body, { signal, onReport }) {
  const response = await send("POST", path, body, signal);
  const bytes = /** @type {ReadableStream} */ (response.body);
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => unreachable(signal));
    if (done) unreachable(signal);
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if ("error" in event) throw new ApiError(event.error, event.status);
      if ("result" in event) return event.result;
      onReport?.(event.report);
    }
  }
}

/**
 * For work of which only the newest matters: each call aborts the signal that the last returned.
 * @param {AbortSignal} parent Aborts them all; a view passes its own.
 * @returns {() => AbortSignal}
 */
export function latest(parent) {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([parent, current.signal]);
  };
}

/** `fetch`, with an error fit to show if the server is away. @param {string} url @param {RequestInit} options */
export const reach = (url, options) => fetch(url, options).catch(() => unreachable(options.signal));

/** @param {string} method @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
async function send(method, path, body, signal) {
  const content =
    body === undefined || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await reach(`api/${path}`, { method, signal, ...content });
  if (!response.ok) throw new ApiError((await response.json()).error, response.status);
  return response;
}

/** @param {AbortSignal | null} [signal] @returns {never} */
function unreachable(signal) {
  signal?.throwIfAborted();
  throw new ApiError("the server cannot be reached; is outflank still running?", 0);
}

// @ts-check
/** Talks to the server. Paths are relative to /api/. */
import { isGuest, secret } from "./sharing/secrets.js";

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

/** @typedef {{ signal: AbortSignal, onReport?: (report: any) => void }} Listener */

/**
 * Run a search on the server and return its result. Aborting `signal` stops the search.
 * @param {string} path
 * @param {unknown} body
 * @param {Listener} listener
 */
export const search = async (path, body, listener) =>
  readLines(await send("POST", path, body, listener.signal), listener);

/** Hear what the server pushes, until the connection ends. @param {string} path @param {Listener} listener */
export const listen = async (path, listener) =>
  readLines(await send("GET", path, undefined, listener.signal), listener);

/** @param {Response} response @param {Listener} listener @returns {Promise<any>} */
async function readLines(response, { signal, onReport }) {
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
  const raw = body === undefined || body instanceof Blob;
  const headers = new Headers(raw ? {} : { "Content-Type": "application/json" });
  if (secret()) headers.set("Authorization", `Bearer ${secret()}`);
  const response = await reach(`api/${path}`, {
    method,
    signal,
    headers,
    body: raw ? body : JSON.stringify(body),
  });
  if (response.ok) return response;
  // A proxy answers in HTML while the server is away.
  const { error } = await response.json().catch(() => unreachable(signal));
  if (response.status === 401 && !isGuest()) location.replace("#/sharing");
  throw new ApiError(error, response.status);
}

/** @param {AbortSignal | null} [signal] @returns {never} */
function unreachable(signal) {
  signal?.throwIfAborted();
  throw new ApiError("the server cannot be reached; is outflank still running?", 0);
}

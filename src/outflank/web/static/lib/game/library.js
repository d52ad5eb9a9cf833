// @ts-check
/** Tells the open view that the library has changed under it. */
const changes = new EventTarget();

export const libraryChanged = () => changes.dispatchEvent(new Event("change"));

/** @param {() => unknown} refresh @param {AbortSignal} signal */
export const onLibraryChange = (refresh, signal) => changes.addEventListener("change", refresh, { signal });

// @ts-check
/** The armies being arranged, one of each kind. They outlive a reload, until their game starts. */

const KEY = "outflank.draft";

export class Drafts {
  /** The kind of army that was last on show. @type {string | undefined} */
  army;
  /** Each kind's setup lines, the latest last. @type {Map<string, string[]>} */
  #histories;

  constructor() {
    const { army, line, others } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    this.army = army;
    this.#histories = new Map(
      Object.entries({ ...others, ...(line && { [army]: line }) }).map(([kind, last]) => [kind, [last]]),
    );
  }

  /** @param {string} army */
  line(army) {
    return this.#histories.get(army)?.at(-1);
  }

  /** @param {string} army @param {string} line */
  keep(army, line) {
    if (line !== this.line(army)) this.#histories.set(army, [...(this.#histories.get(army) ?? []), line]);
    this.#save(army);
  }

  /** @param {string} army */
  canUndo(army) {
    return (this.#histories.get(army)?.length ?? 0) > 1;
  }

  /** Drop the latest change, and return the line before it. @param {string} army */
  undo(army) {
    if (this.canUndo(army)) this.#histories.get(army)?.pop();
    return /** @type {string} */ (this.line(army));
  }

  /** @param {string} army */
  forget(army) {
    this.#histories.delete(army);
    this.#save(army);
  }

  /** @param {string} army */
  #save(army) {
    const { [army]: line, ...others } = Object.fromEntries(
      [...this.#histories.keys()].map((kind) => [kind, this.line(kind)]),
    );
    this.army = army;
    sessionStorage.setItem(KEY, JSON.stringify({ army, line, others }));
  }
}

/** @import { Api } from "./api.js" */
import { Refusal } from "./api.js";
import { recall, remember } from "./memory.js";

/** @typedef {{text: string, mark?: Mark}} Doubt */

/**
 * Holds the server to what it has shown this browser. A log alone can only be shown to agree with
 * itself; a hash seen earlier, and a command id chosen here, are what tie it to what happened.
 */
export class Witness {
  /** @type {Doubt[]} Kept until someone dismisses them. */
  doubts;
  /** @type {Mark | undefined} */
  lastSeen;

  #api;
  #table;
  /** @type {Map<number, string>} The ids that our latest commands went under, by seq. */
  #sent = new Map();

  /**
   * @param {Api} api
   * @param {string} table
   */
  constructor(api, table) {
    this.#api = api;
    this.#table = table;
    this.lastSeen = recall(`seen.${table}`, undefined);
    this.doubts = recall(`doubts.${table}`, []);
  }

  /**
   * A snapshot does not follow from what came before it, so the log must be asked.
   * @param {Snapshot} snapshot
   */
  async sawSnapshot(snapshot) {
    /** @type {Mark | undefined} One that the server could not be asked about last time. */
    const owed = recall(`unchecked.${this.#table}`, undefined);
    const earlier = [owed, this.lastSeen].filter((mark) => mark && mark.hash !== snapshot.hash);
    this.#saw(snapshot);
    for (const mark of /** @type {Mark[]} */ (earlier)) {
      remember(`unchecked.${this.#table}`, mark);
      const hash = await this.#hashAt(mark.seq);
      if (hash === undefined) return;
      remember(`unchecked.${this.#table}`, undefined);
      if (hash === mark.hash) continue;
      const text = `The server’s history no longer holds entry ${mark.seq} as this browser saw it. The log was shortened or rewritten, perhaps by restoring a backup.`;
      this.#doubt({ text, mark });
    }
  }

  /** @param {Update} update */
  sawUpdate(update) {
    this.#saw(update);
    this.#checkIds(update.feed ?? []);
  }

  /**
   * @param {Ack} ack
   * @param {Item[]} feed What is already held: an update may come before its ack, or after.
   */
  sawAck(ack, feed) {
    this.#sent.set(ack.seq, ack.id);
    this.#checkIds([...ack.feed, ...feed]);
  }

  /** @param {Doubt} doubt */
  dismiss(doubt) {
    this.#keep(this.doubts.filter((other) => other !== doubt));
  }

  /** @param {Mark} mark */
  #saw({ seq, hash }) {
    this.lastSeen = { seq, hash };
    remember(`seen.${this.#table}`, this.lastSeen);
  }

  /**
   * @param {number} seq
   * @returns {Promise<string | undefined>} Blank if there is no such entry; undefined if unknown.
   */
  async #hashAt(seq) {
    try {
      return (await this.#api.get("board", { at: seq })).hash;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return ["not_found", "invalid"].includes(error.code) ? "" : undefined;
    }
  }

  /** @param {Item[]} items */
  #checkIds(items) {
    for (const { seq, command_id: logged } of items) {
      const sent = this.#sent.get(seq);
      if (!sent || !logged || logged === sent) continue;
      const text = `Your action at entry ${seq} was made under another command id than this page sent. The id decides the dice, so the server may have chosen them.`;
      this.#doubt({ text });
    }
    // A rewritten log reuses seqs, so an id is held only until its entry has been seen.
    for (const seq of this.#sent.keys())
      if (seq <= (this.lastSeen?.seq ?? 0)) this.#sent.delete(seq);
  }

  /** @param {Doubt} doubt */
  #doubt(doubt) {
    if (!this.doubts.some(({ text }) => text === doubt.text)) this.#keep([...this.doubts, doubt]);
  }

  /** @param {Doubt[]} doubts */
  #keep(doubts) {
    this.doubts = doubts;
    remember(`doubts.${this.#table}`, doubts.length ? doubts : undefined);
  }
}

/** @import { Api } from "./api.js" */
import { Refusal, randomId } from "./api.js";
import { recall, remember } from "./memory.js";

const FINAL_CLOSE_CODES = [4400, 4401, 4403, 4404, 4500];
const QUIET_MS = 15_000;
const PATIENCE_MS = 8000;
const MESSAGE_BYTES = 64 * 1024;

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} heard
 * @property {() => void} changed The connection came, went or ended.
 * @typedef {{command: Command, resolve?: (ack: Ack) => void, reject?: (why: Refusal) => void}} Sent
 */

/**
 * A table's socket. It reconnects and resumes by itself, and resends each command under its first
 * id until the server answers it, so nothing is lost and nothing is done twice.
 */
export class Live {
  online = false;
  /** @type {Refusal | undefined} Why the server sent us away for good. */
  ended;
  /** @type {Mark | undefined} */
  mark;
  /** @type {Map<string, Sent>} */
  unanswered = new Map();
  /** Redis is away, or commands come too fast: what is unanswered waits to be sent again. */
  delayed = false;

  #api;
  #listener;
  #outbox;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ErrorBody | undefined} */
  #lastError;
  #failures = 0;
  #timer = 0;
  #stop = new AbortController();

  /**
   * @param {Api} api
   * @param {string} outbox Names this seat's unanswered commands, which outlive a reload.
   * @param {Listener} listener
   */
  constructor(api, outbox, listener) {
    this.#api = api;
    this.#listener = listener;
    this.#outbox = `outbox.${outbox}`;
    /** @type {[string, Command][]} */
    const kept = recall(this.#outbox, [], "sessionStorage");
    for (const [id, command] of kept) this.unanswered.set(id, { command });

    const { signal } = this.#stop;
    addEventListener("online", () => this.check(), { signal });
    // No network does not mean no server: it may be on this very computer.
    addEventListener("offline", () => this.check(1000), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.check(), {
      signal,
    });
    this.#connect();
  }

  /**
   * @param {Command} command
   * @returns {Promise<Ack>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      // The server would close the socket on it, and we would resend it for ever.
      if (new Blob([JSON.stringify(command)]).size > MESSAGE_BYTES - 100) {
        throw new Refusal({ code: "too_large", message: "That is too long to send." });
      }
      const id = randomId();
      this.unanswered.set(id, { command, resolve, reject });
      this.#keepOutbox();
      this.#transmit(id);
      if (this.online) this.#expectReply();
    });
  }

  /**
   * Finds out now whether the connection works: a phone that slept holds a dead socket.
   * @param {number} [patience]
   */
  check(patience) {
    if (!this.#socket) this.#connect();
    else if (this.online) {
      this.#socket.send(JSON.stringify({ type: "ping" }));
      this.#expectReply(patience);
    }
  }

  close() {
    this.#stop.abort();
    this.#hangUp();
  }

  #connect() {
    const socket = new WebSocket(this.#api.url("live").replace(/^http/, "ws"), "fraylog.v1.json");
    this.#socket = socket;
    this.#expectReply();
    socket.onopen = () => {
      const resume = { after: this.mark?.seq, hash: this.mark?.hash };
      const subscribe = ["feed", "board", "tally"];
      socket.send(JSON.stringify({ type: "hello", token: this.#api.token, subscribe, ...resume }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#dropped(code);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#after(QUIET_MS, () => this.check());
    if (message.type === "welcome") {
      this.online = true;
      this.#failures = 0;
      for (const id of this.unanswered.keys()) this.#transmit(id);
    } else if (message.type === "snapshot" || message.type === "update") {
      this.mark = { seq: message.seq, hash: message.hash };
    } else if (message.type === "ack") {
      this.#settle(message.id)?.resolve?.(message);
    } else if (message.type === "error") {
      this.#refused(message);
    }
    this.#listener.heard(message);
  }

  /** @param {ErrorBody & {id?: string}} error */
  #refused(error) {
    const { id } = error;
    const refusal = new Refusal(error);
    if (!id) this.#lastError = error;
    else if (!refusal.passing) this.#settle(id)?.reject?.(refusal);
    else {
      this.delayed = true;
      setTimeout(() => this.#transmit(id), 1000);
    }
  }

  /** @param {string} id */
  #settle(id) {
    const sent = this.unanswered.get(id);
    this.unanswered.delete(id);
    this.delayed &&= this.unanswered.size > 0;
    this.#keepOutbox();
    return sent;
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.unanswered.get(id)?.command;
    if (this.online && command)
      this.#socket?.send(JSON.stringify({ type: "command", id, command }));
  }

  #keepOutbox() {
    const commands = [...this.unanswered].map(([id, { command }]) => [id, command]);
    remember(this.#outbox, commands.length ? commands : undefined, "sessionStorage");
  }

  /** @param {number} [code] */
  #dropped(code = 0) {
    this.#hangUp();
    if (FINAL_CLOSE_CODES.includes(code)) {
      this.#stop.abort();
      this.ended = new Refusal(this.#lastError ?? { code: "unauthorized", message: "" });
    } else {
      // Jitter keeps a whole table from knocking at once on a server that has just come back.
      const pause = Math.min(5000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
      this.#after(pause, () => this.#connect());
    }
    this.#listener.changed();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.online = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #expectReply(patience = PATIENCE_MS) {
    this.#after(patience, () => this.#dropped());
  }

  /**
   * Sets the one timer, in place of whatever it was waiting for.
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}

/** @import { Child, Props } from "./dom.js" */
import { Refusal } from "../net/api.js";
import { button } from "./controls.js";
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { capital } from "./words.js";

/** One thing asked of the server at a time, and its refusal, to show beside what caused it. */
export class Action {
  busy = false;
  /** @type {Refusal | undefined} */
  error;

  /** @param {() => Promise<unknown>} work */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    redraw();
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.error = error;
    } finally {
      this.busy = false;
      redraw();
    }
  }

  /**
   * @param {Child} label
   * @param {() => Promise<unknown>} work
   * @param {Props} [props]
   */
  button(label, work, props) {
    // An ack can arrive between the two clicks of a double click, which still means "once".
    // The button is never disabled while busy, since that would take focus from it.
    return button(label, (event) => event.detail < 2 && this.run(work), {
      "aria-disabled": this.busy || undefined,
      ...props,
    });
  }

  /**
   * @param {() => Promise<unknown>} work
   * @param {Child[]} children
   */
  form(work, ...children) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.run(work);
    };
    return h("form.stack", { onsubmit, novalidate: true }, ...children);
  }

  /**
   * @param {Child} label
   * @param {Props} [props]
   */
  submit(label, props) {
    const busy = this.busy || undefined;
    return h("button.button.primary", { type: "submit", "aria-disabled": busy, ...props }, label);
  }

  refusal() {
    return refusal(this.error);
  }
}

/**
 * The answer to a question that changes as someone types or scrubs. Only one request is out at a
 * time, and the last answer stays up until the next one comes.
 * @template T
 */
export class Lookup {
  /** @type {T | undefined} */
  value;
  /** @type {Refusal | undefined} */
  error;
  busy = false;
  /** @type {unknown} */
  #asked = this;

  /**
   * Call it from a view: it fetches only when `question` is new.
   * @param {unknown} question
   * @param {() => Promise<T>} fetch
   */
  ask(question, fetch) {
    if (!this.busy && question !== this.#asked) this.#fetch(question, fetch);
    return this.value;
  }

  again() {
    this.#asked = this;
    redraw();
  }

  /**
   * @param {unknown} question
   * @param {() => Promise<T>} fetch
   */
  async #fetch(question, fetch) {
    this.#asked = question;
    this.busy = true;
    try {
      this.value = await fetch();
      this.error = undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.value = undefined;
      this.error = error;
    } finally {
      this.busy = false;
      redraw();
    }
  }

  /** What to show while there is no value. */
  waiting() {
    if (!this.error) return h("p.quiet", { role: "status" }, "Loading…");
    return [refusal(this.error), button("Try again", () => this.again())];
  }
}

/** @param {Refusal | undefined} error */
export function refusal(error) {
  if (!error) return null;
  const { faults } = error;
  return h(
    "div.notice.bad",
    { role: "alert", mounted: (element) => element.scrollIntoView({ block: "nearest" }) },
    icon("warning"),
    faults.length > 1 || faults[0]?.row
      ? h(
          "ul",
          faults.map((fault) => h("li", h("b", place(fault)), fault.message)),
        )
      : h("p", capital(error.message)),
  );
}

/** @param {Fault} fault */
function place({ row, column, field }) {
  const parts = [row && `row ${row}`, column ? `column ${column}` : field].filter(Boolean);
  return parts.length ? `${capital(parts.join(", "))}: ` : "";
}

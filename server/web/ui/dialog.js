/** @import { Child } from "./dom.js" */
import { iconButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @typedef {object} Dialog
 * @property {string | (() => string)} title
 * @property {(close: () => void) => Child} view
 * @property {boolean} [wide]
 * @property {boolean} [keep] It holds typing, so a stray tap outside must not close it.
 * @typedef {Dialog & {id: number, element?: HTMLDialogElement}} Open
 */

/** @type {Open[]} */
let stack = [];
let opened = 0;
/** @type {() => Child} */
let urgent = () => null;

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  stack.push({ ...dialog, id: ++opened });
  redraw();
}

export function closeDialogs() {
  for (const dialog of [...stack].reverse()) close(dialog);
}

/**
 * Sets what shows at the top of any dialog, since a dialog covers the page.
 * @param {() => Child} view
 */
export function showInDialogs(view) {
  urgent = view;
}

/** @param {Open} dialog */
function close(dialog) {
  // Closing it, not just removing it, hands focus back to whatever opened it.
  dialog.element?.close();
  stack = stack.filter((other) => other !== dialog);
  redraw();
}

/** @param {HTMLDialogElement} element */
function raise(element) {
  element.showModal();
  // On a phone, a keyboard that nobody asked for would cover the dialog.
  if (element.querySelector("[autofocus]") || !matchMedia("(pointer: fine)").matches) return;
  /** @type {HTMLElement | null} */
  const firstBox = element.querySelector(".dialog-body input[type=text]");
  firstBox?.focus({ preventScroll: true });
}

export function dialogs() {
  return stack.map((dialog) =>
    h(
      "dialog",
      {
        key: dialog.id,
        class: dialog.wide && "wide",
        "aria-labelledby": `dialog-${dialog.id}`,
        mounted: (element) => {
          dialog.element = /** @type {HTMLDialogElement} */ (element);
          if (stack.includes(dialog)) raise(dialog.element);
        },
        onclose: () => close(dialog),
        /** @param {MouseEvent} event */
        onclick: (event) => {
          // The second click of a double click lands on the backdrop that the first one raised.
          if (event.target === dialog.element && event.detail < 2 && !dialog.keep) close(dialog);
        },
      },
      h(
        "div.dialog-head",
        h(
          "h2",
          { id: `dialog-${dialog.id}` },
          typeof dialog.title === "string" ? dialog.title : dialog.title(),
        ),
        iconButton("close", "Close", () => close(dialog)),
      ),
      // The page's own live region is inert behind a dialog.
      h("div.urgent", { role: "status" }, dialog === stack.at(-1) && urgent()),
      h(
        "div.dialog-body",
        { tabindex: 0 },
        dialog.view(() => close(dialog)),
      ),
    ),
  );
}

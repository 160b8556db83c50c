// Bars made of plain elements. Each carries its numbers as text, so none rests on colour.
import { h } from "../ui/dom.js";

/** @typedef {{name: string, value: number, style: string}} Part */

/**
 * One bar, split into named parts.
 * @param {Part[]} parts
 * @param {number} most The sum that would fill the whole width.
 */
export function splitBar(parts, most) {
  const present = parts.filter(({ value }) => value > 0);
  return h(
    "div.split",
    h(
      "div.split-bar",
      present.map(({ name, value, style }) =>
        h("i", { key: name, class: style, vars: { share: value / most } }),
      ),
    ),
    h("p.help", present.map(({ name, value }) => `${value}\u00a0${name}`).join(", ")),
  );
}

/**
 * Upright bars, a group of them over each label.
 * @param {string} title
 * @param {{label: string, parts: Part[]}[]} groups
 * @param {number} [expected] Draws a line across at this value.
 */
export function columns(title, groups, expected) {
  const values = groups.flatMap(({ parts }) => parts.map(({ value }) => value));
  const most = Math.max(1, expected ?? 0, ...values);
  const told = groups.map(
    ({ label, parts }) =>
      `${label}: ${parts.map(({ name, value }) => `${value} ${name}`).join(", ")}`,
  );
  return h(
    "div.column-chart",
    { role: "img", tabindex: 0, "aria-label": `${title}. ${told.join("; ")}` },
    groups.map(({ label, parts }, at) =>
      h(
        "div.column",
        { title: told[at] },
        h(
          "div.column-bars",
          {
            class: expected !== undefined && "expects",
            vars: { expected: (expected ?? 0) / most },
          },
          parts.map(({ value, style }) =>
            h("i", { class: style, vars: { share: value / most } }, h("b", value || "")),
          ),
        ),
        h("span", label),
      ),
    ),
  );
}

/** @param {[style: string, name: string][]} keys */
export function legend(keys) {
  return h(
    "p.legend",
    keys.map(([style, name]) => h("span", h("i", { class: style }), name)),
  );
}

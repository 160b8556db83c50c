/**
 * Forms drawn from a ruleset's description of its fields. A draft holds values as they are typed:
 * the server reads "+2" and "1d6/2d6", so the page parses nothing.
 *
 * @import { Child } from "./dom.js"
 * @import { Option } from "./controls.js"
 * @typedef {{path?: string, quick?: boolean, faults?: Fault[]}} Context
 */
import { button, checkbox, chip, iconButton, input, labelled, select } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { capital, spoken } from "./words.js";

/**
 * @param {Field[]} fields
 * @param {Values} [values] As the server holds them.
 * @returns {Values}
 */
export function toDraft(fields, values = {}) {
  return Object.fromEntries(
    fields.map((field) => [field.name, drafted(field, values[field.name])]),
  );
}

/**
 * @param {Field} field
 * @param {Values[string]} value
 */
function drafted(field, value) {
  switch (field.kind) {
    case "flag":
      return Boolean(value ?? field.default);
    case "choices":
      return [...(value ?? [])];
    case "list":
      return (value ?? []).map((/** @type {Values} */ row) => toDraft(field.fields ?? [], row));
    case "map": {
      const keys = field.keys ?? Object.keys(value ?? {});
      return keys.map((key) => ({ key, value: String(value?.[key] ?? "") }));
    }
    case "choice":
      return String(value ?? field.default ?? "");
    default:
      return [value ?? ""].flat().join("/");
  }
}

/**
 * The values to send. What was left blank is left out, so that its default holds.
 * @param {Field[]} fields
 * @param {Values} draft
 * @returns {Values}
 */
export function fromDraft(fields, draft) {
  const values = fields.map((field) => [field.name, filled(field, draft[field.name])]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/**
 * @param {Field} field
 * @param {Values[string]} value
 */
function filled(field, value) {
  if (field.kind === "flag") return value === Boolean(field.default) ? undefined : value;
  if (field.kind === "choices") return value.length ? value : undefined;
  if (field.kind === "list") {
    const inner = field.fields ?? [];
    const blank = JSON.stringify(toDraft(inner));
    const rows = /** @type {Values[]} */ (value).filter((row) => JSON.stringify(row) !== blank);
    return rows.length ? rows.map((row) => fromDraft(inner, row)) : undefined;
  }
  if (field.kind === "map") {
    const rows = /** @type {Values[]} */ (value).filter((row) =>
      field.keys ? row.value.trim() : row.key.trim(),
    );
    const pairs = rows.map((row) => [row.key.trim(), row.value]);
    return rows.length ? Object.fromEntries(pairs) : undefined;
  }
  return value.trim() || undefined;
}

/**
 * @param {Field[]} fields
 * @param {Values} draft
 * @param {Context} [context]
 * @returns {Child}
 */
export function fieldGrid(fields, draft, context = {}) {
  return h(
    "div.fields",
    fields
      .filter((field) => !context.quick || field.quick)
      .map((field) => fieldView(field, draft, context)),
  );
}

/**
 * @param {Field} field
 * @param {Values} draft
 * @param {Context} context
 * @returns {Child}
 */
function fieldView(field, draft, context) {
  const path = `${context.path ?? ""}${field.name}`;
  const fault = context.faults?.find((fault) => dotted(fault.field) === path);
  const notes = [
    field.help && h("p.help", field.help),
    fault && h("p.fault", icon("warning"), capital(fault.message)),
  ];
  const props = { key: field.name, class: `kind-${field.kind}`, title: field.help };
  if (field.kind === "flag") {
    return h("div.cell", props, checkbox(draft, field.name, field.label), notes);
  }
  const group = { choices: choicesView, list: listView, map: mapView }[String(field.kind)];
  if (!group) {
    const described = {
      "aria-invalid": fault && true,
      "aria-description": fault?.message ?? field.help,
    };
    return h(
      "div.cell",
      props,
      labelled(field.label, scalar(field, draft, field.name, described)),
      notes,
    );
  }
  const inner = group(field, draft[field.name], { ...context, path: `${path}.` });
  return h("fieldset.cell", props, h("legend.label", field.label), inner, notes);
}

/** @param {string | undefined} path */
function dotted(path) {
  return path?.replace(/\[(\d+)\]/g, ".$1").replace(/^(sheet|options)\./, "");
}

/**
 * @param {Field} field
 * @param {Values} draft
 * @param {string} name
 * @param {Values} props
 */
function scalar(field, draft, name, props) {
  if (field.choices) {
    /** @type {Option[]} */
    const options = field.choices.map((choice) => [String(choice), spoken(choice)]);
    if (field.default === undefined) options.unshift(["", field.required ? "Choose…" : "Default"]);
    return select(draft, name, options, props);
  }
  // A phone's number pad has no minus sign.
  const digits = field.kind === "number" && field.min !== undefined && field.min >= 0;
  return input(draft, name, {
    placeholder: field.default === undefined ? undefined : String(field.default),
    inputmode: digits ? "numeric" : undefined,
    "aria-required": field.required,
    ...props,
  });
}

/**
 * @param {Field} field
 * @param {Values[string]} chosen
 */
function choicesView(field, chosen) {
  return h(
    "div.row",
    field.choices?.map((choice) => {
      const at = chosen.indexOf(choice);
      return chip(spoken(choice), at >= 0, () =>
        at < 0 ? chosen.push(choice) : chosen.splice(at, 1),
      );
    }),
  );
}

/**
 * @param {Field} field
 * @param {Values[]} rows
 * @param {Context} context
 */
function listView(field, rows, context) {
  const inner = field.fields ?? [];
  return [
    rows.map((row, index) =>
      h(
        "div.list-row",
        fieldGrid(inner, row, { ...context, path: `${context.path}${index}.` }),
        iconButton("trash", `Remove ${row.name || "this row"}`, () => rows.splice(index, 1)),
      ),
    ),
    addRow(field, () => rows.push(toDraft(inner))),
  ];
}

/**
 * @param {Field} field
 * @param {Values[]} rows
 */
function mapView(field, rows) {
  const value = /** @type {Field} */ (field.value);
  if (field.keys) {
    const cells = rows.map((row) => labelled(spoken(row.key), scalar(value, row, "value", {})));
    return h("div.fields.narrow", cells);
  }
  return [
    rows.map((row, index) =>
      h(
        "div.row.unbroken",
        input(row, "key", { "aria-label": `${field.label}: name`, placeholder: "Name" }),
        scalar(value, row, "value", { "aria-label": `${field.label}: ${value.label}` }),
        iconButton("trash", `Remove ${row.key || "this row"}`, () => rows.splice(index, 1)),
      ),
    ),
    addRow(field, () => rows.push({ key: "", value: String(value.default ?? "") })),
  ];
}

/**
 * @param {Field} field
 * @param {() => unknown} add
 */
function addRow(field, add) {
  return button([icon("plus"), `Add to ${field.label.toLowerCase()}`], add, { class: "bare add" });
}

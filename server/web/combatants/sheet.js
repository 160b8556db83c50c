/** @import { Session } from "../table/session.js" */
import { addFromBestiary, Finder } from "../bestiary/finder.js";
import { Refusal } from "../net/api.js";
import { difference } from "../net/patch.js";
import { Action } from "../ui/action.js";
import { checkbox, chip, input, labelled, notice, section, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkDraft, fromDraft, quickFields, toDraft } from "../ui/drafts.js";
import { fieldGrid } from "../ui/fields.js";
import { SharedDraft, same } from "../ui/rebase.js";
import { listed } from "../ui/words.js";
import { isGms } from "./effects.js";

const GM_ONLY = ["side", "visibility"];
const LAST_GROUPS = ["Actions", "More"];
const ABOUT_ACTIONS =
  "A counter keeps track of uses, such as arrows. An action is a button of your own: several attacks, a heal, an effect. Its cost spends a counter.";

/** @param {Session} session */
function fieldsFor({ rules, isGm }) {
  return rules.sheet.filter(({ name }) => isGm || !GM_ONLY.includes(name)).map(withConditions);
}

/**
 * A condition may have any name, but the rules act on a few, and those must be spelt right.
 * @param {Field} field
 * @returns {Field}
 */
function withConditions(field) {
  const fields = field.fields?.map((inner) =>
    field.name === "condition" && inner.name === "name"
      ? { ...inner, suggest: /** @type {const} */ ("conditions") }
      : withConditions(inner),
  );
  return { ...field, fields };
}

/**
 * @param {Ruleset} rules
 * @param {Values} draft
 * @returns {import("../ui/fields.js").Suggestions}
 */
function suggestionsFor(rules, draft) {
  /** @type {(...lists: (Values[] | undefined)[]) => string[]} */
  const names = (...lists) =>
    lists.flatMap((rows = []) => rows.map((row) => (row.name ?? row.key).trim())).filter(Boolean);
  const checks = [...rules.checks, ...names(draft.checks)];
  return {
    checks,
    conditions: rules.conditions?.filter((name) => !isGms(rules, { name })),
    modified: [...rules.modified, ...checks],
    counters: names(draft.counters),
    arms: names(draft.weapons, draft.spells),
  };
}

/**
 * A whole sheet, under the headings that the ruleset gives.
 * @param {Field[]} fields
 * @param {Values} draft
 * @param {Fault[] | undefined} faults
 * @param {Ruleset} rules
 */
function fullSheet(fields, draft, faults, rules) {
  const groups = [...new Set(fields.map(({ group }) => group ?? ""))];
  groups.sort((a, b) => LAST_GROUPS.indexOf(a) - LAST_GROUPS.indexOf(b));
  const context = { faults, suggestions: suggestionsFor(rules, draft) };
  /** @param {(field: Field) => boolean} belongs */
  const grid = (belongs) => fieldGrid(fields.filter(belongs), draft, context);
  return groups.map((group) =>
    group
      ? section(
          group,
          group === "Actions" && h("p.help", ABOUT_ACTIONS),
          grid((field) => field.group === group),
        )
      : grid((field) => !field.group),
  );
}

/**
 * "Goblin ×5" is five goblins.
 * @param {string} name
 */
export function withCount(name) {
  const [, bare, count] = name.match(/^(.*\S)(?:\s*×|\s+[x*])\s*(\d+)\s*$/i) ?? [];
  return { name: bare ?? name, count };
}

/** A sheet that is not at the table yet, and how many of it there will be. */
class NewSheet {
  #begun;

  /**
   * @param {Session} session
   * @param {{sheet: Values, count: Amount}} [given]
   */
  constructor(session, given) {
    this.session = session;
    this.fields = fieldsFor(session);
    this.draft = toDraft(this.fields, given?.sheet);
    for (const { kind, name, quick, fields: inner } of given ? [] : this.fields) {
      if (kind === "list" && quick) this.draft[name].push(toDraft(inner ?? []));
    }
    this.quick = session.isGm && !given;
    this.extra = { count: String(given?.count ?? ""), hidden: false, together: false };
    this.#begun = JSON.stringify(this.draft);
  }

  get changed() {
    return JSON.stringify(this.draft) !== this.#begun;
  }

  /** What is out of sight in a quick foe is no part of it. */
  get #shown() {
    return this.quick ? quickFields(this.fields) : this.fields;
  }

  get count() {
    return withCount(this.draft.name).count ?? (this.extra.count.trim() || undefined);
  }

  get sheet() {
    checkDraft(this.#shown, this.draft);
    const sheet = fromDraft(this.#shown, this.draft);
    if (!this.session.isGm) return { ...sheet, side: "party" };
    sheet.name = withCount(sheet.name ?? "").name;
    if (this.quick && this.extra.hidden) sheet.visibility = "hidden";
    if (this.#mayBeGrouped && this.extra.together) sheet.group = sheet.name;
    return sheet;
  }

  get #mayBeGrouped() {
    return Number(this.count) > 1 && (this.quick || !this.draft.group);
  }

  /**
   * @param {Fault[] | undefined} faults
   * @param {import("../ui/dom.js").Child} [more] Beside the count.
   */
  view(faults, more) {
    const { session, fields, draft, extra, quick } = this;
    /** @type {(label: string, wanted: boolean) => ReturnType<typeof h>} */
    const mode = (label, wanted) =>
      chip(label, quick === wanted, () => Object.assign(this, { quick: wanted }));
    return [
      session.isGm && h("div.segments", mode("Quick foe", true), mode("Full sheet", false)),
      quick &&
        h("p.help", "A name, health, a defense and one attack are enough. “Goblin ×5” adds five."),
      quick
        ? [fieldGrid(this.#shown, draft, { faults }), this.#leftOut()]
        : fullSheet(fields, draft, faults, session.rules),
      session.isGm &&
        h(
          "div.row.to-end",
          labelled(
            "How many",
            input(extra, "count", { inputmode: "numeric", placeholder: this.count ?? "1" }),
            { class: "short" },
          ),
          quick && checkbox(extra, "hidden", "Hidden from players"),
          this.#mayBeGrouped && checkbox(extra, "together", "They share a turn"),
          more,
        ),
    ];
  }

  #leftOut() {
    const { fields, draft } = this;
    const [whole, blank] = [draft, toDraft(fields)].map((each) => fromDraft(fields, each));
    const shown = { ...blank, ...fromDraft(this.#shown, draft) };
    const labels = fields.flatMap(({ name, label, quick }) =>
      same(whole[name], shown[name]) ? [] : quick ? `some of ${label}` : label,
    );
    const words = `A quick foe leaves out what you set under Full sheet: ${listed(labels)}.`;
    return labels.length > 0 && notice("info", h("p", words));
  }
}

/**
 * The GM adds a quick foe or a full sheet; a player makes their own character.
 * @param {Session} session
 */
export function openAdd(session) {
  const { isGm } = session;
  const form = new NewSheet(session);
  const finder = isGm ? new Finder(session) : undefined;
  const extra = { seat: "", join: true };
  const action = new Action();

  const add = async () => {
    const { sheet, count } = form;
    if (!isGm) return session.send({ do: "add", sheet });
    const seat = (!form.quick && extra.seat) || undefined;
    return session.send({
      do: "add",
      sheet: { ...sheet, ...(seat && { side: "party" }) },
      count,
      seat,
      join: extra.join,
    });
  };

  /** @param {() => void} close */
  const byHand = (close) => {
    return action.form(
      () => add().then(close),
      form.view(action.error?.faults, [
        !form.quick &&
          labelled("Played by", select(extra, "seat", [["", "The GM"], ...session.players])),
        session.board.round !== undefined && checkbox(extra, "join", "Joins the fight"),
      ]),
      action.refusal(),
      h("div.actions", action.submit(isGm && Number(form.count) > 1 ? `Add ${form.count}` : "Add")),
    );
  };
  openDialog({
    title: isGm ? "Add combatants" : "Make your character",
    view: (close) => [
      finder && addFromBestiary(finder, close),
      !finder?.isChoosing && byHand(close),
    ],
    wide: true,
    keep: true,
    changed: () => form.changed,
  });
}

/**
 * A roster's faults have rows and columns, which mean nothing in a form.
 * @param {Refusal} refusal
 */
function byField({ code, message, faults }) {
  const placed = faults.map(({ field, column, message }) => ({ field: field ?? column, message }));
  throw new Refusal({ code, message: placed[0]?.message ?? message, faults: placed });
}

/**
 * A sheet for a prepared encounter. The server reads it at once, so that faults show in its form.
 * @param {Session} session
 * @param {(read: {sheet: Values, count: number}) => void} take
 * @param {{sheet: Values, count: Amount}} [given]
 */
export function openSheet(session, take, given) {
  const form = new NewSheet(session, given);
  const action = new Action();
  const read = async () => {
    const roster = { combatants: [{ ...form.sheet, count: form.count }] };
    /** @type {RosterPreview} */
    const { combatants } = await session.api.post("roster/preview", roster).catch(byField);
    take(combatants[0]);
  };
  /** @param {() => void} close */
  const view = (close) =>
    action.form(
      () => read().then(close),
      form.view(action.error?.faults),
      action.refusal(),
      h("div.actions", action.submit("Done")),
    );
  const title = given ? `Edit ${given.sheet.name}` : "A foe for later";
  openDialog({ title, view, wide: true, keep: true, changed: () => form.changed });
}

/**
 * @param {Session} session
 * @param {string} id
 */
export function openEdit(session, id) {
  const { name } = session.board.combatants[id];
  const sheet = () => session.board.combatants[id]?.sheet;
  const command = (/** @type {Values} */ patch) => ({ do: "edit", combatant: id, sheet: patch });
  openPatch(session, `Edit ${name}`, fieldsFor(session), sheet, command, fullSheet);
}

/** @param {Session} session */
export function openOptions(session) {
  const command = (/** @type {Values} */ options) => ({ do: "set_options", options });
  openPatch(
    session,
    "Table options",
    session.rules.options,
    () => session.board.options,
    command,
    (fields, draft, faults) => [
      h("div.explained", fieldGrid(fields, draft, { faults })),
      h("p.help", session.rules.credit),
    ],
  );
}

/**
 * Edits some values, and sends only what changed. What others change meanwhile comes into the form.
 * @param {Session} session
 * @param {string} title
 * @param {Field[]} fields
 * @param {() => Values | undefined} current
 * @param {(patch: Values) => Command} command
 * @param {(fields: Field[], draft: Values, faults: Fault[] | undefined, rules: Ruleset) => import("../ui/dom.js").Child} form
 */
function openPatch(session, title, fields, current, command, form) {
  const shared = new SharedDraft(() => current() && toDraft(fields, current()));
  const { draft } = shared;
  const action = new Action();
  const save = async () => {
    checkDraft(fields, draft);
    const patch = difference(fromDraft(fields, shared.stored), fromDraft(fields, draft));
    if (Object.keys(patch).length) await session.send(command(patch));
  };
  /** @param {() => void} close */
  const view = (close) => {
    shared.catchUp(action);
    return action.form(
      () => save().then(close),
      form(fields, draft, action.error?.faults, session.rules),
      action.refusal(),
      h("div.actions", shared.notice(), action.submit("Save")),
    );
  };
  openDialog({ title, view, wide: true, keep: true, changed: () => shared.changed });
}

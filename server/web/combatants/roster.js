/** @import { Session } from "../table/session.js" */
import { rollHealthBox, sheetPreview, withChosenHealth } from "../bestiary/preview.js";
import { Api, invalid, randomId, withQuery } from "../net/api.js";
import { openPreparing } from "../prep/editor.js";
import { Action, Lookup, refusal } from "../ui/action.js";
import { bind, button, checkbox, labelled, notice, section, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { Downloads, filename } from "../ui/download.js";
import { filePicker } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";

const TYPING_PAUSE_MS = 400;

/**
 * One roster to preview and add. It keeps its command id, so trying again cannot add it twice.
 * @typedef {{body: Blob, name?: string, id: string}} Source
 */

/** @param {Session} session */
export function templateLink({ rules }) {
  const href = new Api().url(`rules/${rules.name}/template.csv`);
  return h(
    "a.button",
    { href, download: `${rules.name}-template.csv` },
    icon("download"),
    "CSV template",
  );
}

/**
 * Shows a roster as it is understood, before anything is added.
 * @param {Session} session
 * @param {boolean} [starter] Opens with the system's starter roster.
 * @param {(combatants: Prepared["combatants"]) => void} [take] Gets them in place of the table.
 */
export function openRoster(session, starter, take) {
  const draft = { cells: "", rolled: false, join: true };
  const action = new Action();
  /** @type {Lookup<RosterPreview>} */
  const preview = new Lookup();
  /** @type {Source | undefined} */
  let source;
  let typing = 0;

  /** @type {(body: Blob, name?: string) => void} */
  const load = (body, name) => {
    source = body.size || name ? { body, name, id: randomId() } : undefined;
    if (name) draft.cells = "";
    clearTimeout(typing);
    typing = 0;
    action.error = undefined;
    redraw();
  };
  /** @param {File} file A copy is kept, so what is added is what was previewed. */
  const takeFile = (file) =>
    action.run(async () => {
      const bytes = await file.arrayBuffer().catch(() => {
        throw invalid(`${file.name} could not be read.`);
      });
      load(new Blob([bytes]), file.name);
    });
  const takeStarter = async () =>
    load(await new Api().file(`rules/${session.rules.name}/starter.yaml`), "starter.yaml");
  const takeCellsSoon = () => {
    clearTimeout(typing);
    typing = setTimeout(() => load(new Blob([draft.cells])), TYPING_PAUSE_MS);
  };
  if (starter) action.run(takeStarter);

  /** @param {() => void} close */
  const view = (close) => {
    const given = source;
    const read =
      given &&
      preview.ask(given, () =>
        session.api.post(withQuery("roster/preview", { name: given.name }), given.body),
      );
    const count = read?.combatants.reduce((sum, { count }) => sum + count, 0) ?? 0;
    const combatants = (read?.combatants ?? []).map(({ sheet, count }) => ({
      sheet: withChosenHealth(draft, sheet),
      count,
    }));
    const disabled = !count || preview.busy || typing > 0;
    const add = async () => {
      const health = draft.rolled ? "rolled" : undefined;
      const path = withQuery("roster", {
        id: given?.id,
        name: given?.name,
        health,
        join: draft.join,
      });
      await (take ? take(combatants) : session.api.post(path, given?.body));
      close();
    };
    const prepare = () => {
      close();
      openPreparing(session, { name: given?.name?.replace(/\.\w+$/, ""), combatants });
    };
    const own = session.rules.own_format;
    const cells = h("textarea", {
      ...bind(draft, "cells"),
      rows: 3,
      wrap: "off",
      spellcheck: "false",
    });
    return [
      h(
        "div.roster-sources",
        filePicker("Choose a CSV, Excel, YAML or JSON file", takeFile),
        labelled(
          own
            ? `Or paste ${own}, or cells with their headers`
            : "Or paste cells, with their headers",
          cells,
          {
            oninput: takeCellsSoon,
          },
        ),
      ),
      !read &&
        h("div.row", action.button("Use the starter roster", takeStarter), templateLink(session)),
      given &&
        preview.error && [
          h("p", h("b", "Nothing was added."), " Mend this, and try again:"),
          refusal(preview.error),
        ],
      read && previewView(read, given.name),
      action.refusal(),
      h(
        "div.actions",
        rollHealthBox(draft, combatants),
        read &&
          !take &&
          session.board.round !== undefined &&
          checkbox(draft, "join", "They join the fight"),
        read && !take && button("Prepare for later", prepare, { disabled }),
        action.button(count ? `Add ${counted(count, "combatant")}` : "Add", add, {
          class: "primary",
          disabled,
        }),
      ),
    ];
  };
  const changed = () => Boolean(draft.cells.trim());
  openDialog({ title: "Bring in a roster", view, wide: true, keep: true, changed });
}

/**
 * @param {RosterPreview} preview
 * @param {string} [name]
 */
function previewView({ combatants, notes }, name) {
  const sheets = combatants.map((each) =>
    h("li.preview", sheetPreview(/** @type {SheetPreview} */ (each))),
  );
  return section(
    `${name ?? "The text"}, as understood`,
    notes.length > 0 &&
      notice(
        "info",
        notes.map((note) => h("p", note)),
      ),
    h("ul.previews", sheets),
  );
}

/** @param {Session} session */
export function saveRoster(session) {
  const { name, combatants } = session.board;
  const sides = Object.entries({ party: "party", foe: "foes" });
  const held = sides.filter(([side]) => Object.values(combatants).some((one) => one.side === side));
  const empty = sides.find((side) => !held.includes(side));
  openSave(
    session,
    held.map(([side, who]) => [`Save the ${who}`, { side }, `${name} ${who}`]),
    empty && `The table has no ${empty[1]} to save.`,
  );
}

/**
 * @param {Session} session
 * @param {string} prepared
 * @param {string} name
 */
export function savePrepared(session, prepared, name) {
  openSave(session, [["Save the roster", { prepared }, name]]);
}

/**
 * @param {Session} session
 * @param {[label: string, query: Values, name: string][]} files
 * @param {string} [lacking]
 */
function openSave(session, files, lacking) {
  const draft = { format: "csv" };
  const downloads = new Downloads();
  const formats = ["csv", "yaml", "json"];
  openDialog({
    title: "Save a roster",
    view: () => [
      h(
        "p",
        "Keep these sheets for another night. The file reads back the same, here or at any other table.",
      ),
      labelled(
        "Format",
        select(
          draft,
          "format",
          formats.map((format) => [format, format.toUpperCase()]),
        ),
      ),
      lacking && h("p.help", lacking),
      downloads.status(),
      h(
        "div.actions",
        files.map(([label, query, name]) =>
          downloads.offer(
            label,
            session.api,
            withQuery("roster", { ...query, ...draft }),
            filename(name, `.${draft.format}`),
          ),
        ),
      ),
    ],
  });
}

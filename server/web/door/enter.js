import { damagedTable } from "../history/audit.js";
import { Api, Refusal, rulesets } from "../net/api.js";
import { forgetSeat, heldSeats, holdSeat } from "../net/seats.js";
import { TableScreen } from "../table/screen.js";
import { Session } from "../table/session.js";
import { Action } from "../ui/action.js";
import { input, labelled } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { show } from "../ui/page.js";
import { door, shutOut, unreachable } from "./notices.js";

/**
 * Takes a tab to whatever its link's token is for.
 * @param {string} table
 * @param {string} token
 */
export async function enterTable(table, token) {
  if (!token) {
    const advice = "A table’s link ends in # and a long code. Ask your GM for the whole link.";
    show(shutOut(table, "This link is missing its key", advice));
    return;
  }
  try {
    const [info, all] = await Promise.all([identify(table, token), rulesets()]);
    const rules = /** @type {Ruleset} */ (all.find(({ name }) => name === info?.rules));
    if (info && info.role !== "invite") sitDown(info, rules, token);
    else if (await returnToSeat(table, token, Boolean(info), all)) return;
    else if (info) askName(info, rules, token);
    else turnAway(table, token);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "damaged") return show(damagedTable(new Api(token, table), error));
    show(unreachable(error));
    setTimeout(() => enterTable(table, token), 3000);
  }
}

/**
 * @param {string} table
 * @param {string} token
 * @returns {Promise<TableInfo | undefined>} Nothing for a token that does not work.
 */
async function identify(table, token) {
  try {
    return await new Api(token, table).get("");
  } catch (error) {
    if (error instanceof Refusal && !error.passing && error.code !== "damaged") return undefined;
    throw error;
  }
}

/**
 * An invite leads back to the seat that it gave before, even after the GM has replaced it.
 * @param {string} table
 * @param {string} invite
 * @param {boolean} works
 * @param {Ruleset[]} all
 */
async function returnToSeat(table, invite, works, all) {
  for (const held of heldSeats(table)) {
    if (held.seat === "gm" || !(works || held.invite === invite)) continue;
    const info = await identify(table, held.token);
    if (!info) {
      forgetSeat(table, held.token);
      continue;
    }
    const rules = /** @type {Ruleset} */ (all.find(({ name }) => name === info.rules));
    sitDown(info, rules, held.token, works ? () => askName(info, rules, invite) : undefined);
    return true;
  }
  return false;
}

/**
 * @param {TableInfo} info
 * @param {Ruleset} rules
 * @param {string} invite
 */
function askName(info, rules, invite) {
  const draft = { name: "" };
  const action = new Action();
  const join = async () => {
    const { seat, token } = await new Api(invite, info.table).post("seats", draft);
    holdSeat(info.table, { seat, token, invite, name: draft.name });
    sitDown({ ...info, role: "player", seat }, rules, token);
  };
  history.replaceState(null, "", `#${invite}`);
  document.title = `Join ${info.name} · Fraylog`;
  show(() =>
    door(
      info.name,
      h("p", `You are invited to this ${rules.title} table.`),
      action.form(
        join,
        labelled("Your name", input(draft, "name", { mounted: (box) => box.focus() })),
        action.refusal(),
        action.submit("Take a seat"),
      ),
      h("p.help", "Joined before on another device? Ask the GM for your own link."),
    ),
  );
}

/**
 * @param {TableInfo} info
 * @param {Ruleset} rules
 * @param {string} token
 * @param {() => void} [joinAnew] Offered to someone who was handed a seat that may not be theirs.
 */
function sitDown(info, rules, token, joinAnew) {
  // From here on a reload, a bookmark or the browser's history leads to this very seat.
  history.replaceState(null, "", `#${token}`);
  const session = new Session(info, rules, token);
  const screen = new TableScreen(session, joinAnew);
  session.onEnd = (why) => {
    if (why.code === "damaged") show(damagedTable(session.api, why));
    else turnAway(info.table, token, why.code === "not_found");
  };
  show(() => screen.view());
}

/**
 * @param {string} table
 * @param {string} token
 * @param {boolean} [deleted]
 */
function turnAway(table, token, deleted) {
  forgetSeat(table, token);
  const advice =
    "It was replaced or cut short, or its seat or table was removed. A player can ask the GM for a new link, and a GM can ask the host.";
  if (deleted) show(shutOut(table, "This table was deleted", "The host has removed it."));
  else show(shutOut(table, "This link no longer works", advice));
}

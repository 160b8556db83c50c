/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { signed, spoken } from "../ui/words.js";
import { dieView, pips, terms } from "./dice.js";

/** @type {Record<string, [IconName, string]>} */
const OUTCOMES = {
  hit: ["sword", "Hit"],
  miss: ["close", "Miss"],
  dodged: ["dodge", "Dodged"],
  blocked: ["shield", "Blocked"],
  pending: ["history", "Defending…"],
};

/**
 * An attack, or its defense: who, the dice and their sum, and what came of it.
 * @param {Item} item
 * @param {Child} marks
 * @param {Board} [board]
 */
export function attackCard(item, marks, board) {
  const [symbol, word] = OUTCOMES[item.outcome ?? ""] ?? ["info", spoken(item.outcome)];
  const rolls = item.rolls ?? [];
  const landed = item.outcome === "hit";
  const critical = landed && !item.double_hit ? "Critical hit" : "Critical";
  const feats = [item.critical && critical, item.double_hit && "Double Hit"].filter(Boolean);
  /** @type {(id: string | undefined, name: string | undefined) => ReturnType<typeof h>} */
  const named = (id, name) => h("bdi.name", { class: board?.combatants[id ?? ""]?.side }, name);
  return [
    h(
      "div.card-head",
      h(
        "p.grow",
        named(item.attacker, item.attacker_name),
        icon("arrow"),
        h("span.unseen", " attacks "),
        named(item.target, item.target_name),
        rolls.length < 2 && h("bdi.quiet.with", ` ${item.weapon ?? ""}`),
      ),
      h(
        "div.stamps",
        marks,
        feats.map((feat) => h("span.stamp.gold", icon("spark"), feat)),
        !(landed && feats.length) && h("span.stamp.outcome", icon(symbol), word),
      ),
    ),
    rolls.map((roll) => rollRow(item, roll, rolls.length > 1)),
    item.note && h("p.note", item.note),
    result(item),
  ];
}

/**
 * @param {Item} item
 * @param {AttackRoll} roll
 * @param {boolean} oneOfTwo
 */
function rollRow(item, roll, oneOfTwo) {
  const caption = roll.by === "defender" ? `${item.target_name} defends` : oneOfTwo && roll.weapon;
  return h(
    "div.sum",
    h("span.dice", roll.dice?.map(dieView)),
    h(
      "span.terms",
      caption && h("bdi.caption", caption),
      terms(roll.modifiers),
      roll.total === undefined && h("i", "Its sum is behind the screen"),
    ),
    h(
      "span.versus",
      roll.total !== undefined && h("span.total", String(roll.total).replace("-", "−")),
      h("span.quiet", `vs ${roll.against_name} ${roll.against ?? ""}`),
      ((oneOfTwo && !item.double_hit) || item.outcome === "pending") &&
        Boolean(roll.hit_strength) &&
        pips(roll.hit_strength ?? 0),
    ),
  );
}

/**
 * Whether the defender's reaction met this blow. Only a Double Hit has two to tell apart.
 * @param {Item} item
 * @param {Blow} blow
 */
export function meets({ reaction, rolls = [], hits = [], stopped = [], double_hit: double }, blow) {
  if (!reaction || !double) return Boolean(reaction);
  if (stopped.length) return stopped.includes(blow);
  return hits.length === rolls.length && hits[reaction.hit] === blow;
}

/** @param {Item} item */
function result(item) {
  const { reaction, hits = [], stopped = [] } = item;
  const blows = [...hits, ...stopped];
  if (!blows.length && !reaction) return null;
  const dodged = reaction?.choice === "dodge";
  /** @param {Blow} blow */
  const strength = (blow) => {
    const now = blow.hit_strength;
    return now !== undefined && pips(now, dodged && meets(item, blow) ? now + 1 : now);
  };
  const thrown = blows.filter(({ dice }) => dice?.length);
  const blocked = reaction?.modifiers?.reduce((sum, { value }) => sum + value, 0);
  return h(
    "div.result",
    dodged && !blows.length && pips(0, 1),
    blows.map(strength),
    reaction &&
      h(
        "span.reaction",
        icon(dodged ? "dodge" : "shield"),
        spoken(reaction.choice),
        blocked ? ` ${blocked}` : "",
        reaction.dice?.map((die) => [" + ", dieView(die)]),
      ),
    h(
      "span.damage",
      item.downed && h("span.stamp.down", icon("skull"), "Down"),
      thrown.map(({ dice, modifiers }) => [
        dice?.map(dieView),
        modifiers?.map(({ name, value }) => h("span", { title: name }, signed(value))),
      ]),
      thrown.length > 0 && icon("arrow"),
      hits.length ? [h("b", item.damage), " damage"] : h("span", "No damage"),
    ),
  );
}

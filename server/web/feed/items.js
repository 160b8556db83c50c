/**
 * @import { Child, View } from "../ui/dom.js"
 * @import { IconName } from "../ui/icons.js"
 * @typedef {{waiting?: boolean, board?: Board, open?: (item: Item) => void}} Context
 */
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attackCard } from "./attack.js";
import { diceIn, dieView } from "./dice.js";

/** @type {Record<string, IconName>} */
const ICONS = {
  adjustment: "heart",
  attack: "sword",
  combatant: "people",
  condition: "spark",
  correction: "undo",
  initiative: "flag",
  prompt: "shield",
  rest: "moon",
  seat: "people",
  turn: "arrow",
};

/**
 * @param {Item} item
 * @param {Context} [context]
 * @returns {View}
 */
export function itemView(item, { waiting = false, board, open } = {}) {
  const [shape, body] = shaped(item, waiting, board);
  const rolled = diceIn(item).length > 0;
  const opens = open && (rolled || shape === "card" || item.kind === "correction");
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const selecting = getSelection()?.isCollapsed === false;
    if (!selecting && !(/** @type {Element} */ (event.target).closest("button"))) open?.(item);
  };
  return h(
    `li.item.${shape}`,
    {
      key: item.id,
      class: [
        item.outcome,
        item.critical && "critical",
        item.secret && "secret",
        opens && "opens",
        item.struck && "struck",
      ],
      "data-kind": item.kind,
      onclick: opens ? onclick : undefined,
    },
    h("div.item-body", body),
    shape !== "card" && h("div.marks", marks(item)),
    opens && iconButton("info", `Details: ${item.text}`, () => open(item), { title: "Details" }),
  );
}

/**
 * @param {Item} item
 * @param {boolean} waiting
 * @param {Board} [board]
 * @returns {[shape: string, body: Child]}
 */
function shaped(item, waiting, board) {
  if (item.outcome === "pending" && !waiting) {
    // Once answered, an attack's dice are told by its defense. It shrinks to what only it says,
    // and where that is nothing and its defense comes next, the style sheet leaves it out.
    const more = item.note || item.agile || item.off_turn || item.amends !== undefined;
    const told = h("p", `${item.attacker_name} attacks ${item.target_name}. `, h("i", item.note));
    return [more ? "line" : "line.repeated", [icon("sword"), told, diceIn(item).map(dieView)]];
  }
  if (item.outcome) return ["card", attackCard(item, marks(item), board)];
  if (item.kind === "initiative" && item.dice && item.name) {
    const total = item.total !== undefined && [": ", h("b", item.total)];
    return [
      "pill",
      [
        item.dice.map(dieView),
        h("p", h("span.unseen", "Initiative of "), h("bdi", item.name), total),
      ],
    ];
  }
  if (item.kind === "roll") return ["card", freeRoll(item)];
  if (item.kind === "declaration") return ["speech", declaration(item, board)];
  if (item.kind === "round" || item.kind === "encounter")
    return ["divider", h("p", item.text.replace(/\.$/, ""))];
  return ["line", [icon(ICONS[item.kind] ?? "info"), h("p", item.text), item.dice?.map(dieView)]];
}

/** @param {Item} item */
function freeRoll(item) {
  return [
    h(
      "div.card-head",
      h(
        "p.grow",
        h("bdi.name", item.by_name),
        h("span.quiet", " rolls ", h("code", item.notation), " ", item.comment),
      ),
      h("div.stamps", marks(item)),
    ),
    h(
      "div.sum",
      h("span.dice", item.dice?.map(dieView)),
      h("span.total", h("span.quiet", "= "), String(item.total).replace("-", "−")),
    ),
  ];
}

/**
 * @param {Item} item
 * @param {Board} [board]
 */
function declaration(item, board) {
  const speaker = board?.combatants[item.combatants[0]]?.name;
  return [
    h("p", h("bdi.name", speaker ?? item.by_name), speaker && h("bdi.quiet", ` ${item.by_name}`)),
    h("p.words", item.words),
  ];
}

/** @param {Item} item */
function marks(item) {
  const typed = diceIn(item).some((die) => die.typed);
  return [
    item.struck && h("span.tag.bad", icon("undo"), "Struck"),
    item.secret && h("span.tag.secret", icon("hidden"), "Secret"),
    item.amends !== undefined && h("span.tag", icon("edit"), "Amended"),
    typed && h("span.tag", icon("edit"), "Typed"),
    item.off_turn && h("span.tag", "Off turn"),
    item.agile && h("span.tag", "Agile"),
  ];
}

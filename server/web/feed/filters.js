/** @import { Filter } from "./feed.js" */
/** @import { Option } from "../ui/controls.js" */
import { lineUp } from "../table/session.js";
import { labelled, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {Option[]} */
const KINDS = [
  ["attack", "Attacks"],
  ["defense", "Defenses"],
  ["roll", "Free rolls"],
  ["declaration", "Declarations"],
  ["adjustment", "Damage and healing"],
  ["condition", "Conditions"],
  ["initiative", "Initiative"],
  ["turn", "Turns"],
  ["correction", "Corrections"],
  ["combatant", "Combatants"],
  ["seat", "Seats"],
];

/**
 * @param {Filter} filter
 * @param {Board} board
 * @param {Tally} tally It still names those who fought and have since been removed.
 * @param {Round[]} rounds
 * @param {() => void} onchange
 */
export function filterBar(filter, board, tally, rounds, onchange) {
  const gone = Object.entries(tally.combatants).filter(([id]) => !(id in board.combatants));
  /** @type {Option[]} */
  const combatants = [...lineUp(board), ...gone].map(([id, { name }]) => [id, name]);
  const several = rounds.some(({ encounter }) => encounter > 1);
  /** @type {Option[]} */
  const roundOptions = rounds.map(({ encounter, round }) => [
    `${encounter}.${round}`,
    several ? `Encounter ${encounter}, round ${round}` : `Round ${round}`,
  ]);
  return h(
    "div.filters",
    { onchange },
    labelled("Combatant", select(filter, "combatant", [["", "Anyone"], ...combatants])),
    labelled("Round", select(filter, "round", [["", "Any"], ...roundOptions])),
    labelled("Kind", select(filter, "kind", [["", "Any"], ...KINDS])),
  );
}

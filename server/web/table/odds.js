import { h } from "../ui/dom.js";
import { percent } from "../ui/words.js";

/**
 * The exact chances of an attack, where the viewer may know the target's numbers.
 * @param {Record<string, TargetOdds>} targets
 * @param {Board} board
 */
export function oddsView(targets, board) {
  const several = Object.keys(targets).length > 1;
  return Object.entries(targets).map(([id, { hit, strengths, double_hit: double, roller }]) => {
    const name = board.combatants[id]?.name;
    if (!hit) return null;
    const tallest = Math.max(...Object.values(strengths ?? {}).map(({ chance }) => chance), 0.01);
    return h(
      "div.odds",
      { key: id },
      h(
        "p",
        h("b", { title: hit.fraction }, percent(hit.chance)),
        several ? ` to hit ${name}` : " to hit",
        Boolean(double?.chance) && h("span.help", ` ${percent(double?.chance ?? 0)} Double Hit`),
        roller === "defender" && h("span.help", ` ${name} rolls to defend`),
      ),
      strengths &&
        h(
          "ol.strength-odds",
          { "aria-label": "Chance of each Hit Strength" },
          Object.entries(strengths).map(([strength, { chance, fraction }]) =>
            h(
              "li",
              { title: `Hit Strength ${strength}: ${fraction}` },
              h("b", strength),
              h("i", { vars: { share: chance / tallest } }),
              h("span", percent(chance)),
            ),
          ),
        ),
    );
  });
}

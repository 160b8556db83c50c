// Boxes for the faces of physical dice.

import { Refusal } from "../net/api.js";
import { input } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {object} Asked One die to type.
 * @property {string} key Where the draft holds its face.
 * @property {string} label The protocol's label for it.
 * @property {string} caption
 * @property {boolean} [optional]
 */

/**
 * What an attack asks for, in the order that the rules use it. It grows as faces are typed.
 * @param {Ruleset} rules
 * @param {Arm[]} arms
 * @param {{name: string, rolls: boolean}[]} targets `rolls` is false where the defender rolls.
 * @param {Values} draft
 * @returns {Asked[]}
 */
export function attackDice(rules, arms, targets, draft) {
  /** @type {Asked[]} */
  const asked = [];
  targets.forEach((target, at) => {
    arms.forEach((arm, hand) => {
      const whose = targets.length > 1 ? target.name : arms.length > 1 && arm.name;
      let face = 0;
      for (const { label, sides, after } of target.rolls ? rules.dice : []) {
        if (after !== undefined && after !== face) continue;
        const key = `${label}.${at}.${hand}`;
        const caption = [`d${sides}`, after !== undefined && label, whose]
          .filter(Boolean)
          .join(" ");
        asked.push({ key, label, caption });
        face = Number(draft[key]);
      }
    });
  });
  const damage = targets.flatMap(() => arms.flatMap((arm) => arm.damage_dice));
  damage.forEach((sides, at) => {
    asked.push({
      key: `damage.${at}`,
      label: "damage",
      caption: `d${sides} damage`,
      optional: true,
    });
  });
  return asked;
}

/**
 * @param {Asked[]} asked
 * @param {Values} draft
 */
export function faceBoxes(asked, draft) {
  return h(
    "div.faces",
    asked.map(({ key, caption, optional }) =>
      h(
        "label.face",
        { key },
        h("span.label", caption),
        input(draft, key, { inputmode: "numeric", maxlength: 4, placeholder: optional && "auto" }),
      ),
    ),
  );
}

/**
 * The `faces` of a command. Someone who chose their own dice must not get the server's by a slip.
 * @param {Asked[]} asked
 * @param {Values} draft
 */
export function typedFaces(asked, draft) {
  /** @type {Record<string, string[]>} */
  const faces = {};
  for (const { key, label, caption, optional } of asked) {
    const face = draft[key]?.trim();
    if (face) faces[label] = [...(faces[label] ?? []), face];
    else if (!optional)
      throw new Refusal({ code: "invalid", message: `Type what your ${caption} shows.` });
  }
  return Object.keys(faces).length ? faces : undefined;
}

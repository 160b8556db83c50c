/** @import { Session } from "./session.js" */
import { pips } from "../feed/dice.js";
import { Action } from "../ui/action.js";
import { chip } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { counted, spoken } from "../ui/words.js";
import { faceBoxes, typedFaces } from "./faces.js";
import { blockPoints } from "./figures.js";
import { situationFields } from "./strike.js";

class Answer {
  action = new Action();
  open = false;
  bonus = "";
  note = "";
  /** @type {number | undefined} */
  hit;
  /** @type {Values} */
  faces = {};
}

/** The attacks that wait for this seat's answer. */
export class Prompts {
  #session;
  /** @type {Map<string, Answer>} */
  #answers = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {boolean} [ownOnly] Leaves out those that the GM could answer for a player. */
  view(ownOnly) {
    const session = this.#session;
    const { prompts } = session.board;
    for (const id of this.#answers.keys()) if (!(id in prompts)) this.#answers.delete(id);
    const waiting = Object.entries(prompts)
      .filter(([, { target }]) => (ownOnly ? session.plays(target) : session.controls(target)))
      .sort(([, a], [, b]) => a.seq - b.seq);
    if (!waiting.length) return null;
    return h(
      "section.prompts",
      {
        "aria-label": "Defense prompts",
        mounted: (all) => all.scrollIntoView({ block: "nearest" }),
      },
      waiting.map(([id, prompt]) => this.#prompt(id, prompt)),
    );
  }

  /**
   * @param {string} id
   * @param {Prompt} prompt
   */
  #prompt(id, prompt) {
    const session = this.#session;
    const { board, rules } = session;
    const target = board.combatants[prompt.target];
    const answer = this.#answers.get(id) ?? new Answer();
    this.#answers.set(id, answer);
    const own = session.plays(prompt.target);

    /** @param {string} choice */
    const dice = (choice) => {
      const die = session.mayTypeDice ? target.numbers?.defense_dice[choice] : undefined;
      if (!die) return [];
      return [
        { key: choice, label: die.label, caption: `My d${die.sides} ${die.label}`, optional: true },
      ];
    };
    /** @param {string} choice */
    const defend = (choice) =>
      session.send({
        do: "defend",
        prompt: id,
        choice,
        hit: answer.hit,
        bonus: answer.bonus.trim() || undefined,
        note: answer.note.trim() || undefined,
        faces: typedFaces(dice(choice), answer.faces),
      });
    const asked = prompt.choices.flatMap(dice);
    const flip = () =>
      Object.assign(answer, { open: !answer.open, bonus: "", note: "", faces: {} });

    return h(
      "div.prompt",
      { key: id, class: own && "own" },
      h(
        "div.row.unbroken",
        h(
          "h2.eyebrow.grow",
          icon("shield"),
          own ? "Defend!" : `Waiting for ${board.seats[target.seat ?? ""]?.name}`,
        ),
        blockPoints(target),
        chip(asked.length ? "Bonus or my dice" : "Bonus", answer.open, flip, { class: "bare" }),
      ),
      h(
        "p.threat",
        h("bdi.name", prompt.attacker_name),
        " attacks ",
        h("bdi.name", target.name),
        prompt.defense && `’s ${spoken(prompt.defense)}`,
      ),
      blows(prompt, answer),
      answer.open && [situationFields(answer), asked.length > 0 && faceBoxes(asked, answer.faces)],
      answer.action.refusal(),
      h(
        "div.choices",
        prompt.choices.map((choice) =>
          answer.action.button(
            [
              h("b", rules.choices[choice]?.label ?? spoken(choice)),
              h("span", rules.choices[choice]?.help),
            ],
            () => defend(choice),
            { key: choice, class: "choice" },
          ),
        ),
      ),
    );
  }
}

/**
 * @param {Prompt} prompt
 * @param {Answer} answer
 */
function blows({ blows }, answer) {
  /** @param {Prompt["blows"][number]} blow */
  const label = ({ weapon, hit_strength: strength }) => [
    weapon && h("bdi", weapon),
    strength !== undefined && pips(strength),
  ];
  if (blows.length < 2) {
    const strength = blows[0]?.hit_strength;
    const inWords = strength && h("span.help", { "aria-hidden": true }, `Hit Strength ${strength}`);
    return h("p.row", blows.map(label), inWords || null);
  }
  /** @param {number} hit */
  const meet = (hit) => {
    answer.hit = answer.hit === hit ? undefined : hit;
  };
  return h(
    "fieldset",
    h(
      "legend.help",
      `Double Hit: ${counted(blows.length, "blow")}. A reaction meets the stronger, or the one you pick.`,
    ),
    h(
      "div.row",
      blows.map((blow) => chip(label(blow), answer.hit === blow.hit, () => meet(blow.hit))),
    ),
  );
}

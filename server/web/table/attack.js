/** @import { Session } from "./session.js" */
/** @import { Option } from "../ui/controls.js" */
import { Action, Lookup, refusal } from "../ui/action.js";
import { chip, iconButton, input, labelled, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fieldGrid, fromDraft, toDraft } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { signed } from "../ui/words.js";
import { attackDice, faceBoxes, typedFaces } from "./faces.js";
import { healthView } from "./figures.js";
import { oddsView } from "./odds.js";
import { lineUp } from "./session.js";

/** An attack in three taps: weapon or spell, target, roll. */
export class AttackPanel {
  #session;
  #action = new Action();
  /** @type {Lookup<{targets: Record<string, TargetOdds>}>} */
  #odds = new Lookup();
  #chosen = { attacker: "" };
  /** @type {string | undefined} Who was acting when we last looked. */
  #acting;
  /** @type {{kind: string, name: string} | undefined} */
  #armed;
  /** @type {string[]} */
  #targeted = [];
  /** @type {Values} The ruleset's own attack fields. */
  #extras = {};
  #situation = { open: false, bonus: "", note: "" };
  /** @type {Values} */
  #faces = {};
  /** It stays on between attacks: someone with real dice uses them all evening. */
  #ownDice = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string} id */
  attackWith(id) {
    this.#chosen.attacker = id;
    this.#clear();
  }

  get attacker() {
    return this.#chosen.attacker || undefined;
  }

  view() {
    const { board } = this.#session;
    const mine = lineUp(board).filter(([id]) => this.#session.controls(id));
    this.#followTurn(mine.map(([id]) => id));
    const attacker = board.combatants[this.#chosen.attacker];
    if (!attacker) return null;
    const all = attacker.numbers?.attacks ?? [];
    const arm = all.find(
      ({ kind, name }) => kind === this.#armed?.kind && name === this.#armed.name,
    );
    /** @type {Option[]} */
    const names = mine.map(([id, { name }]) => [id, name]);
    const picker = { "aria-label": "Attacker", onchange: () => this.#clear() };
    return h(
      "section.attack",
      { "aria-label": "Attack", class: arm && "armed" },
      h(
        "div.attack-head",
        h("h2.eyebrow", "Attack"),
        mine.length > 1
          ? select(this.#chosen, "attacker", names, picker)
          : h("bdi.name", attacker.name),
      ),
      h(
        "div.arm-choices",
        { role: "group", "aria-label": "Weapon or spell" },
        all.map((each) => this.#armChip(each, each === arm)),
        !all.length && h("p.help", "No weapon yet: add one on the sheet."),
      ),
      arm
        ? this.#aim(arm, all)
        : [
            all.length > 0 && h("p.help.hint", "Pick a weapon, then a target, then roll."),
            this.#action.refusal(),
          ],
    );
  }

  /**
   * The panel turns to whoever of ours is acting, unless an attack is half made.
   * @param {string[]} mine
   */
  #followTurn(mine) {
    const { acting } = this.#session.board;
    if (acting !== this.#acting && !this.#armed) {
      this.#acting = acting;
      if (acting && this.#session.plays(acting)) this.#chosen.attacker = acting;
    }
    if (mine.includes(this.#chosen.attacker)) return;
    this.attackWith(mine.find((id) => this.#session.plays(id)) ?? mine[0] ?? "");
  }

  #clear() {
    this.#armed = undefined;
    this.#targeted = [];
    this.#situation = { open: false, bonus: "", note: "" };
    this.#faces = {};
    this.#action.error = undefined;
  }

  /**
   * @param {Arm} arm
   * @param {boolean} pressed
   */
  #armChip(arm, pressed) {
    const take = () => {
      if (pressed) return this.#clear();
      this.#armed = arm;
      this.#targeted = this.#targeted.slice(0, arm.max_targets);
      this.#extras = toDraft(this.#session.rules.attack);
      this.#action.error = undefined;
    };
    const label = [
      icon(arm.kind === "spell" ? "spark" : "sword"),
      h("bdi.name", arm.name),
      h("span.detail", ` ${signed(arm.bonus)} · ${arm.damage}`),
    ];
    return chip(label, pressed, take, { class: "arm" });
  }

  /**
   * @param {Arm} arm
   * @param {Arm[]} all
   */
  #aim(arm, all) {
    const session = this.#session;
    const { board, rules } = session;
    const targets = this.#targeted.filter((id) => id in board.combatants);
    const fields = rules.attack.filter(({ name }) => arm.fields.includes(name));
    const { attacker } = this.#chosen;
    const strike = {
      attacker,
      targets,
      [arm.kind]: arm.name,
      ...fromDraft(fields, this.#extras),
      // A lone sign is a bonus still being typed, which is no reason to complain.
      bonus: this.#situation.bonus.trim().replace(/^[+−-]$/, "") || undefined,
    };
    const odds = targets.length ? this.#askOdds(strike) : undefined;
    const seconds = fields
      .filter(({ kind }) => kind === "weapon")
      .map(({ name }) => this.#extras[name]);
    const arms = [
      arm,
      ...all.filter(({ kind, name }) => kind === "weapon" && seconds.includes(name)),
    ];
    const aimedAt = targets.map((id) => ({
      name: board.combatants[id].name,
      rolls: odds?.[id]?.roller !== "defender",
    }));
    const asked =
      this.#ownDice && session.mayTypeDice ? attackDice(rules, arms, aimedAt, this.#faces) : [];
    const offTurn = !session.isGm && board.round !== undefined && board.acting !== attacker;

    const roll = async () => {
      await session.send({
        do: "attack",
        ...strike,
        note: this.#situation.note.trim() || undefined,
        faces: typedFaces(asked, this.#faces),
        ...(offTurn ? { off_turn: true } : { turn: board.turn }),
      });
      this.#clear();
    };
    return this.#action.form(
      roll,
      this.#targetChoices(arm, targets),
      this.#options(arm, all, fields),
      asked.length > 0 && faceBoxes(asked, this.#faces),
      odds && oddsView(odds, board),
      this.#action.refusal() ?? (targets.length > 0 && refusal(this.#odds.error)),
      h(
        "div.row.unbroken.roll-row",
        iconButton("close", "Cancel the attack", () => this.#clear()),
        this.#action.submit(
          [icon("die"), targets.length ? (offTurn ? "Roll off turn" : "Roll") : "Pick a target"],
          {
            class: "large grow",
            disabled: !targets.length,
          },
        ),
      ),
    );
  }

  /** @param {Values & {attacker: string, targets: string[]}} strike */
  #askOdds(strike) {
    const { board, api } = this.#session;
    const sheets = [strike.attacker, ...strike.targets].map((id) => board.combatants[id].numbers);
    const question = JSON.stringify([strike, sheets, board.options]);
    return this.#odds.ask(question, () => api.post("odds", strike))?.targets;
  }

  /**
   * @param {Arm} arm
   * @param {string[]} targets
   */
  #targetChoices(arm, targets) {
    const { board } = this.#session;
    const { side } = board.combatants[this.#chosen.attacker];
    /** @param {[string, Combatant]} entry Enemies who stand and fight come first. */
    const rank = ([id, other]) =>
      Number(other.side === side) * 4 +
      Number(other.wounds === "down") * 2 +
      Number(!board.order.includes(id));
    /** @param {string} id */
    const toggle = (id) => {
      const others = targets.filter((other) => other !== id);
      this.#targeted = targets.includes(id) ? others : [...others, id].slice(-arm.max_targets);
      this.#action.error = undefined;
    };
    const choices = lineUp(board)
      .filter(([id]) => id !== this.#chosen.attacker)
      .sort((a, b) => rank(a) - rank(b))
      .map(([id, other]) =>
        chip(
          [h("bdi.name", other.name), healthView(other)],
          targets.includes(id),
          () => toggle(id),
          {
            key: id,
            class: `target ${other.side}`,
          },
        ),
      );
    return h(
      "fieldset",
      h("legend.eyebrow", arm.max_targets > 1 ? `Targets, up to ${arm.max_targets}` : "Target"),
      h("div.targets", choices),
      !choices.length && h("p.help", "Nobody else is in sight."),
    );
  }

  /**
   * What is one tap further: the ruleset's own fields, a bonus, and physical dice.
   * @param {Arm} arm
   * @param {Arm[]} all
   * @param {Field[]} fields
   */
  #options(arm, all, fields) {
    const extras = this.#extras;
    const situation = this.#situation;
    const weapons = all.filter(({ kind }) => kind === "weapon").map(({ name }) => name);
    const switches = fields.filter(({ kind }) => kind === "flag" || kind === "weapon");
    const on = switches.filter(({ name }) => extras[name]);
    const rest = fields.filter((field) => !switches.includes(field));
    /** @param {Field} field */
    const flip = ({ name, kind }) => {
      const other = weapons.find((weapon) => weapon !== arm.name) ?? arm.name;
      extras[name] = kind === "flag" ? !extras[name] : extras[name] ? "" : other;
    };
    const flipSituation = () => {
      this.#situation = { open: !situation.open, bonus: "", note: "" };
    };
    const flipDice = () => {
      this.#ownDice = !this.#ownDice;
    };
    return [
      h(
        "div.row.switches",
        switches.map((field) =>
          chip(field.label, on.includes(field), () => flip(field), { title: field.help }),
        ),
        chip("Bonus", situation.open, flipSituation),
        this.#session.mayTypeDice && chip("My dice", this.#ownDice, flipDice),
      ),
      on
        .filter(({ kind }) => kind === "weapon")
        .map(({ name, label }) =>
          labelled(
            label,
            select(
              extras,
              name,
              weapons.map((weapon) => [weapon, weapon]),
            ),
          ),
        ),
      // The remaining fields qualify a flag where there is one, as a distance does an Agile Attack.
      rest.length > 0 &&
        (on.some(({ kind }) => kind === "flag") || !switches.length) &&
        fieldGrid(rest, extras),
      situation.open && situationFields(situation),
    ];
  }
}

/** @param {{bonus: string, note: string}} draft */
export function situationFields(draft) {
  return h(
    "div.row.unbroken",
    labelled("Bonus", input(draft, "bonus", { placeholder: "+2" }), { class: "short" }),
    labelled("Why", input(draft, "note", { placeholder: "Flanking, cover…" }), { class: "grow" }),
  );
}

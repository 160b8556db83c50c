"""Attacks and their defenses, in any system: who may, with which dice, and what is recorded."""

import re
from collections.abc import Sequence

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain import limits
from fraylog.domain.decide.draft import Draft
from fraylog.domain.dice.cup import Cup, Given, Hand, read_faces
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.exchange import Answer, Defender, Strike, Threat, dice_in
from fraylog.domain.rules.registry import RULESETS
from fraylog.domain.screen import dice_shown
from fraylog.domain.state import Combatant, Fight, Prompt
from fraylog.domain.typed import match_key, read_choice, word_key

_PROMPT_ID = re.compile(r"p[0-9a-f]{12}")
_ANY_CHOICE = [choice for ruleset in RULESETS.values() for choice in ruleset.choices]


def strike_of(command: c.Attack) -> Strike:
    if (command.weapon is None) == (command.spell is None):
        raise Refusal("invalid", "weapon: name either a weapon or a spell")
    return Strike(
        command.weapon,
        command.spell,
        command.second_weapon,
        command.agile,
        command.distance,
        command.ability and word_key(command.ability),
        command.bonus,
    )


def attack(draft: Draft, command: c.Attack) -> None:
    attacker = draft.controlled(command.attacker, "attacker")
    strike = strike_of(command)
    targets = check_targets(draft, command.targets)
    if command.turn is not None:
        draft.check_turn(command.turn)
    encounter = draft.fight.encounter
    if encounter and encounter.acting != attacker.id and not (draft.is_gm or command.off_turn):
        raise Refusal(
            "not_your_turn", f"It is not {attacker.name}'s turn: wait, or attack off turn"
        )
    if attacker.wounds == "down":
        raise Refusal("illegal", f"{attacker.name} is down, and cannot attack")
    sheet = draft.sheet(attacker)
    strike = draft.ruleset.check_strike(sheet, strike, len(targets))
    given: list[Given] = []
    if faces := draft.typed_faces(command.faces):
        own = {die.label: {die.sides} for die in draft.ruleset.attack_dice}
        own["damage"] = draft.ruleset.damage_dice(sheet, strike)
        # Nobody types the dice of a defender that they do not control.
        theirs_too = all(map(draft.controls, targets))
        given = [face for face in read_faces(faces, own) if theirs_too or face.label in own]

    cup = Cup(draft.context.faces, given)
    for target in targets:
        declared = e.AttackDeclared(attacker.id, target.id, strike, command.note, command.off_turn)
        exchange(draft, declared, sheet, cup, shared_cup=target is not targets[-1])


def check_targets(draft: Draft, ids: Sequence[str]) -> list[Combatant]:
    if not ids or len(set(ids)) != len(ids):
        raise Refusal("invalid", "targets: name at least one, and each only once")
    if len(draft.fight.prompts) >= limits.OPEN_PROMPTS:
        raise Refusal("too_large", f"{limits.OPEN_PROMPTS} prompts are waiting: answer some first")
    return [draft.combatant(target, "targets") for target in ids]


def exchange(
    draft: Draft, declared: e.AttackDeclared, sheet: object, cup: Cup, shared_cup: bool = False
) -> None:
    """Play out one attack on one target. All checks are behind us: nothing here may refuse."""
    assert declared.strike is not None
    attacker = draft.fight.combatants[declared.attacker]
    if attacker.visibility == "hidden":
        draft.record(e.CombatantRevealed(attacker.id, "screened"))
    target = draft.fight.combatants[declared.target]
    ruleset, options, target_sheet = draft.ruleset, draft.options(), draft.sheet(target)
    attacker_open = attacker.visibility == "open"
    draft.record(declared)
    hand = Hand(cup, dice_shown(attacker_open, target))
    threat = ruleset.attack(sheet, declared.strike, target_sheet, options, hand)
    for roll in threat.rolls:
        draft.record(e.D20Rolled(roll))

    choices: tuple[str, ...] = ()
    if threat.blows and not target_sheet.auto_defend:
        choices = ruleset.choices_for(threat, _standing(draft.fight, target), options)
    if choices:
        prompt = Prompt(
            draft.new_id("p"),
            draft.context.seq,
            attacker.id,
            attacker.name,
            attacker_open,
            target.id,
            choices,
            threat,
            _faces_that_wait(cup, threat, shared_cup),
        )
        draft.record(e.PromptOpened(prompt))
        resolved = e.AttackResolved("pending", 0, threat.double_hit, prompt.id)
    elif threat.blows:
        answer = Answer(ruleset.unprompted_choice)
        resolved = _defend(draft, threat, answer, target, target_sheet, options, cup, hand)
    else:
        resolved = e.AttackResolved("miss")
    if cup.waiting and not shared_cup:
        draft.record(e.FacesSetAside(tuple(cup.waiting)))
    draft.record(resolved)


def _faces_that_wait(cup: Cup, threat: Threat, shared_cup: bool) -> tuple[Given, ...]:
    """Damage faces wait for the defense, as does whatever an amend carried over."""
    if shared_cup:
        return tuple(cup.take("damage", sum(len(dice_in(b.damage[0])) for b in threat.blows)))
    waits = [face for face in cup.waiting if face.label == "damage" or face.carried]
    cup.waiting = [face for face in cup.waiting if face not in waits]
    return tuple(waits)


def defend(draft: Draft, command: c.Defend) -> None:
    try:
        choice = read_choice(command.choice, _ANY_CHOICE)
    except ValueError as cause:
        raise Refusal("invalid", f"choice: {cause}") from None
    prompt = _open_prompt(draft, command.prompt)
    target = draft.controlled(prompt.target)
    answer, options = Answer(choice, command.hit, command.bonus), draft.options()
    draft.ruleset.check_answer(prompt.threat, answer, _standing(draft.fight, target), options)
    sheet = draft.sheet(target)
    own = {die.label: {die.sides} for die in draft.ruleset.defense_dice(sheet).values()}
    typed = [f for f in read_faces(draft.typed_faces(command.faces), own) if f.label in own]

    cup = Cup(draft.context.faces, (*prompt.faces, *typed))
    draft.record(e.DefenseDeclared(prompt.id, prompt.attacker, target.id, answer, command.note))
    damage = Hand(cup, dice_shown(prompt.attacker_open, target))
    resolved = _defend(draft, prompt.threat, answer, target, sheet, options, cup, damage)
    if cup.waiting:
        draft.record(e.FacesSetAside(tuple(cup.waiting)))
    draft.record(resolved)


def _open_prompt(draft: Draft, key: str) -> Prompt:
    prompt = draft.fight.prompts.get(key)
    if prompt is None and _PROMPT_ID.fullmatch(key):
        raise Refusal("stale", "That prompt is closed")
    hidden = prompt and draft.fight.combatants[prompt.target].visibility == "hidden"
    if prompt is None or (hidden and not draft.is_gm):
        raise Refusal("not_found", "prompt: there is no such prompt")
    return prompt


def _defend(
    draft: Draft,
    threat: Threat,
    answer: Answer,
    target: Combatant,
    sheet: object,
    options: object,
    cup: Cup,
    damage_hand: Hand,
) -> e.AttackResolved:
    hand = Hand(cup, dice_shown(target.visibility == "open", target))
    result = draft.ruleset.defend(threat, answer, sheet, options, hand, damage_hand)
    if result.roll:
        draft.record(e.D20Rolled(result.roll))
    if result.reaction:
        draft.record(e.Reacted(result.reaction))
        used = target.reactions_used + (draft.fight.place_of(target.id) is not None)
        draft.record(e.BlockPointsChanged(target.id, (target.block_points or 0) - 1, used))
    damage = 0
    for hit, stopped in result.damage:
        draft.record(e.DamageRolled(hit, stopped))
        damage += hit.damage
    if damage and target.health:
        draft.record(e.HealthChanged(target.id, max(0, target.health - damage)))
    return e.AttackResolved(result.outcome, damage, threat.double_hit)


def _standing(fight: Fight, target: Combatant) -> Defender:
    conditions = target.conditions
    return Defender(
        target.wounds == "down",
        frozenset([match_key(held.name) for held in conditions]) if conditions else frozenset(),
        target.block_points or 0,
        target.reactions_used if fight.place_of(target.id) else None,
    )


def review_prompts(draft: Draft, before: Fight) -> None:
    """Keep each waiting prompt's choices true, as points are spent and conditions come and go."""
    fight = draft.fight
    everyone = fight.options is not before.options or fight.order is not before.order
    for prompt in fight.prompts.values():
        target = fight.combatants[prompt.target]
        if everyone or target is not before.combatants.get(target.id):
            choices = draft.ruleset.choices_for(
                prompt.threat, _standing(fight, target), draft.options()
            ) or (draft.ruleset.unprompted_choice,)
            if choices != prompt.choices:
                draft.record(e.ChoicesChanged(prompt.id, choices))

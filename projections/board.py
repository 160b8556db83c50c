"""The board: who is in the fight, whose turn it is, and what waits for an answer."""

from typing import Any

from msgspec import to_builtins

from fraylog.domain.rules.exchange import total_of
from fraylog.domain.rules.reading import Values
from fraylog.domain.rules.registry import RULESETS
from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.domain.state import Combatant, Fight, Prompt, Table
from fraylog.projections.patch import Json, diff, diff_each
from fraylog.projections.view import View

_STANDING = ("name", "side", "visibility", "wounds", "conditions", "seat", "health", "block_points")
"""What the board shows of a combatant just as the state has it."""


def board(view: View) -> Json:
    fight = view.fight
    return {
        **_table(view.table),
        **_turn(fight),
        **_order(fight),
        "options": fight.options,
        "combatants": {key: _whole(view, c) for key, c in fight.combatants.items()},
        "prompts": {key: _prompt(prompt) for key, prompt in fight.prompts.items()},
    }


def board_patch(before: View, after: View) -> Json:
    old, new = before.fight, after.fight
    if old is new and before.table is after.table:
        return {}
    if old.options is not new.options:  # They feed every combatant's numbers.
        return diff(board(before) if before.seq else {}, board(after))
    patch: Json = {}
    if before.table is not after.table:
        patch |= diff(_table(before.table), _table(after.table))
    if old.encounter is not new.encounter:
        patch |= diff(_turn(old), _turn(new))
    if old.order is not new.order:
        patch |= diff(_order(old), _order(new))
    if old.prompts is not new.prompts and (prompts := diff_each(old.prompts, new.prompts, _prompt)):
        patch["prompts"] = prompts
    if old.combatants is not new.combatants and (combatants := _combatants_patch(before, after)):
        patch["combatants"] = combatants
    return patch


def _combatants_patch(before: View, after: View) -> Json:
    old, new = before.fight.combatants, after.fight.combatants
    patch: Json = {} if old.keys() == new.keys() else dict.fromkeys(old.keys() - new.keys())
    for key, now in new.items():
        was = old.get(key)
        if was is now:
            continue
        if was is None:
            changes = _whole(after, now)
        elif was.sheet is now.sheet:
            changes = {}
            for name in _STANDING:
                if (value := getattr(now, name)) != getattr(was, name):
                    changes[name] = value
        else:
            changes = diff(_whole(before, was), _whole(after, now))
        if changes:
            patch[key] = changes
    return patch


def _present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _table(table: Table) -> Json:
    seats = {seat: {"name": name} for seat, name in table.seats.items()}
    return _present(
        name=table.name, rules=table.rules, seats=seats, unsealed=table.unsealed or None
    )


def _turn(fight: Fight) -> Json:
    if (now := fight.encounter) is None:
        return {}
    return _present(encounter=now.number, round=now.round, acting=now.acting, turn=now.turn)


def _order(fight: Fight) -> Json:
    places = [place for place in fight.order if not place.vacant]
    return {
        "order": [place.combatant for place in places],
        "initiative": {p.combatant: p.total for p in places if p.total is not None},
    }


def _whole(view: View, combatant: Combatant) -> Json:
    whole = _present(**{name: getattr(combatant, name) for name in _STANDING})
    if sheet := combatant.sheet:
        worked_out = numbers(RULESETS[view.table.rules], sheet, view.fight.options)
        whole |= {"max_health": sheet["health"], "sheet": sheet, "numbers": worked_out}
    return whole


def numbers(ruleset: AnyRuleset, sheet: Values, options: Values) -> Json:
    """What the rules make of a sheet, so that no client has to know them."""
    typed = ruleset.sheet(sheet)
    return {
        "initiative": total_of(ruleset.initiative_modifiers(typed)),
        "defenses": ruleset.defenses(typed, ruleset.options(options)),
        "attacks": ruleset.arms(typed),
        "defense_dice": to_builtins(ruleset.defense_dice(typed)),
    }


def _prompt(prompt: Prompt) -> Json:
    blows = prompt.threat.blows
    return _present(
        kind="defense",
        seq=prompt.seq,
        attacker=prompt.attacker,
        attacker_name=prompt.attacker_name,
        target=prompt.target,
        choices=prompt.choices,
        defense=prompt.threat.defense,
        blows=[_present(hit=b.hit, weapon=b.weapon, hit_strength=b.hit_strength) for b in blows],
    )

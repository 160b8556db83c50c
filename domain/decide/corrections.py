"""Undo, rewind, amend and unseal. Each appends an entry; nothing is inverted or erased."""

from msgspec.structs import replace

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain.decide import attacks
from fraylog.domain.decide.draft import Draft, Past
from fraylog.domain.dice.cup import Cup, Given
from fraylog.domain.dice.die import FUDGE
from fraylog.domain.refusal import Refusal

_HOW: dict[type[c.Correction], e.How] = {c.Undo: "undo", c.Rewind: "rewind", c.Amend: "amend"}


def go_back(draft: Draft, command: c.Correction) -> None:
    past = draft.context.past
    assert past is not None
    draft.record(e.FightRewound(_HOW[type(command)], past.to, command.note))
    draft.fight = past.fight


def amend(draft: Draft, command: c.Amend) -> None:
    if command.bonus is None and command.targets is None:
        raise Refusal("invalid", "bonus: give a bonus or targets to replace the old")
    go_back(draft, command)
    assert draft.context.past is not None
    declared, faces = _as_played(draft.context.past)
    assert declared.strike is not None
    targets = attacks.check_targets(draft, [*faces] if command.targets is None else command.targets)
    sheet = draft.sheet(draft.combatant(declared.attacker))
    strike = declared.strike
    if command.bonus is not None:
        strike = replace(strike, bonus=command.bonus)
    strike = draft.ruleset.check_strike(sheet, strike, len(targets))

    # A target that stays keeps its own faces, and a new one takes those of one that it replaces.
    staying = {target.id for target in targets}
    spare = [own for target, own in faces.items() if target not in staying]
    for target in targets:
        own = faces[target.id] if target.id in faces else spare.pop(0) if spare else []
        again = replace(declared, target=target.id, strike=strike, amends=command.seq)
        attacks.exchange(draft, again, sheet, Cup(draft.context.faces, own))


def _as_played(past: Past) -> tuple[e.AttackDeclared, dict[str, list[Given]]]:
    """The attack's declaration, and every face that it and its defenses had, by target."""
    answered = {
        event.prompt
        for _, events in past.entries
        for event in events
        if isinstance(event, e.DefenseDeclared)
    }
    declarations = []
    faces: dict[str, list[Given]] = {}
    for seq, events in past.entries:
        own: list[Given] = []
        for event in events:
            if isinstance(event, e.AttackDeclared):
                declarations.append(event)
            if isinstance(event, e.AttackDeclared | e.DefenseDeclared):
                own = faces.setdefault(event.target, [])
            for die in e.dice_of(event):
                sides = None if die.typed else FUDGE if die.fudge else die.sides
                own.append(Given(die.label, die.face, die.typed, sides, die.carried or seq))
            unused: tuple[Given, ...] = ()
            if isinstance(event, e.FacesSetAside):
                unused = event.faces
            elif isinstance(event, e.PromptOpened) and event.prompt.id not in answered:
                unused = event.prompt.faces
            own.extend(replace(face, carried=face.carried or seq) for face in unused)
    return declarations[0], faces


def unseal(draft: Draft, command: c.Unseal) -> None:
    last = draft.context.seq - 1
    if command.through > last:
        raise Refusal("invalid", f"through: the log ends at entry {last}")
    draft.record(e.LogUnsealed(command.through))

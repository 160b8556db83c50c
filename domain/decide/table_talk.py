"""Free rolls and declarations. They change nothing in the fight, so no undo takes them back."""

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain.decide.draft import Draft
from fraylog.domain.dice.cup import Cup, Hand, read_faces
from fraylog.domain.dice.notation import parse
from fraylog.domain.refusal import Refusal


def roll(draft: Draft, command: c.RollDice) -> None:
    try:
        formula = parse(command.dice)
    except ValueError as cause:
        raise Refusal("invalid", f"dice: {cause}") from None
    given = read_faces(draft.typed_faces(command.faces), {"roll": formula.sides()})
    hand = Hand(Cup(draft.context.faces, given), () if command.secret else None)
    total, dice = formula.roll(hand, "roll")
    draft.record(e.DiceRolled(str(formula), dice, total, formula.comment, command.secret))


def declare(draft: Draft, command: c.Declare) -> None:
    if not command.text.strip():
        raise Refusal("invalid", "text: there is nothing to declare")
    if command.combatant is not None:
        draft.controlled(command.combatant)
    draft.record(e.WordsDeclared(command.text.strip(), command.combatant, command.secret))

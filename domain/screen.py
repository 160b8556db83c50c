"""The GM's screen: who and what the players can see at all.

`log.disclosure` uses this to write each public part, and `decide` to answer a player as though
nothing lay behind it.
"""

from collections.abc import Collection

from fraylog.domain.state import Combatant, Condition, Fight

_D20_LABELS = frozenset({"attack", "defense", "initiative"})


def is_hidden(fight: Fight, combatant: str) -> bool:
    """For one that has left the table, whether it was hidden then."""
    if present := fight.combatants.get(combatant):
        return present.visibility == "hidden"
    return any(place.hidden for place in fight.order if place.combatant == combatant)


def is_sealed(fight: Fight, condition: Condition) -> bool:
    return condition.until is not None and is_hidden(fight, condition.until.combatant)


def dice_shown(roller_open: bool, about: Combatant) -> Collection[str] | None:
    """The labels of the dice that players see in a roll about a combatant. None means all."""
    if about.visibility == "hidden":
        return ()
    return None if roller_open else _D20_LABELS

"""What an audience can see, and the register of who tells it each kind of event."""

from collections.abc import Callable
from typing import Any, TypeVar

from fraylog.domain.engine import events as e
from fraylog.domain.engine.state import Fight
from fraylog.domain.log.public import events as told


class Screen:
    """What one audience can see, event by event through an entry. For the GM it is lifted."""

    __slots__ = ("actions", "after", "before", "lifted", "moved", "told", "unseen_soak")

    def __init__(self, before: Fight, after: Fight, lifted: bool) -> None:
        self.before = before
        self.after = after
        self.lifted = lifted
        self.told: list[told.Told] = []
        self.moved: dict[str, str] = {}
        """The visibility of those who have come, or changed it, so far."""
        self.actions: dict[int, tuple[int, bool, bool]] = {}
        """Each that is seen: its told number, and whether attacker and target are open."""
        self.unseen_soak = 0
        """How much less the target of the action under way took than this audience was told."""

    def visibility(self, key: str) -> str | None:
        if key in self.moved:
            return self.moved[key]
        there = self.before.combatants.get(key)
        return there.visibility if there else None

    def sees(self, combatant: str) -> bool:
        return self.lifted or self.visibility(combatant) != "hidden"

    def is_open(self, combatant: str) -> bool:
        return self.lifted or self.visibility(combatant) == "open"

    def begin(
        self, opening: e.Declared | e.Answered, attacker_open: bool
    ) -> tuple[int, bool, bool]:
        seen = (len(self.actions) + 1, attacker_open, self.is_open(opening.target))
        self.actions[opening.action] = seen
        return seen


E = TypeVar("E", bound=e.Event)
Teller = Callable[[Screen, E], told.Told | None]

TELLERS: dict[type, Teller[Any]] = {}


def tells(kind: type[E], teller: Teller[E]) -> None:
    TELLERS[kind] = teller


def on(*kinds: type[e.Event]) -> Callable[[Teller[E]], Teller[E]]:
    def register(teller: Teller[E]) -> Teller[E]:
        TELLERS.update(dict.fromkeys(kinds, teller))
        return teller

    return register

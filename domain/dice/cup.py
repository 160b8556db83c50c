"""The cup that a command's dice come from: faces already given first, then the server's."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from fraylog.domain.dice.die import FUDGE, Die, fits
from fraylog.domain.dice.notation import MAX_SIDES
from fraylog.domain.dice.seeds import Faces
from fraylog.domain.refusal import Refusal
from fraylog.domain.typed import quoted

TypedFaces = Mapping[str, Sequence[int]]

# What each label's dice can show, for a command that will roll none of them.
_LARGEST_DIE = {
    "attack": 20,
    "critical": 6,
    "defense": 20,
    "damage": MAX_SIDES,
    "block": 8,
    "roll": MAX_SIDES,
}


class Given(Struct, frozen=True, omit_defaults=True, gc=False):
    """A face that waits for its die: typed by someone, or carried from an amended attack."""

    label: str
    face: int
    typed: bool = True
    sides: int | None = None
    carried: int | None = None

    def suits(self, sides: int) -> bool:
        # A face rolled on a d4 is no fair roll of a d8, though it would fit.
        return fits(self.face, sides) if self.sides is None else self.sides == sides


def read_faces(faces: TypedFaces, possible: Mapping[str, Collection[int]]) -> list[Given]:
    """Check typed faces against the dice that their label may call for, before any is rolled."""
    given = []
    for label, shown in faces.items():
        dice = possible.get(label)
        if not dice and label not in _LARGEST_DIE:
            known = ", ".join(_LARGEST_DIE)
            raise Refusal("invalid", f"faces: {quoted(label)} is not one of {known}")
        dice = dice or (_LARGEST_DIE[label],)
        for face in shown:
            if not any(fits(face, sides) for sides in dice):
                names = " or ".join("dF" if d == FUDGE else f"d{d}" for d in sorted(set(dice)))
                raise Refusal("invalid", f"faces.{label}: {face} is not a face of a {names}")
            given.append(Given(label, face))
    return given


class Cup:
    __slots__ = ("_faces", "waiting")

    def __init__(self, faces: Faces, given: Iterable[Given] = ()) -> None:
        self._faces = faces
        self.waiting = list(given)

    def roll(self, label: str, sides: int, sealed: bool) -> Die:
        fudge = sides == FUDGE
        real_sides = 3 if fudge else sides
        if self.waiting and (taken := self.take(label, 1)) and taken[0].suits(sides):
            given = taken[0]
            return Die(
                label, real_sides, given.face, given.typed, sealed, fudge, False, given.carried
            )
        face = self._faces.face(label, real_sides, sealed)
        return Die(label, real_sides, face - 2 if fudge else face, False, sealed, fudge)

    def take(self, label: str, count: int) -> list[Given]:
        """Lift out the next faces of a label."""
        places = [i for i, given in enumerate(self.waiting) if given.label == label][:count]
        return [self.waiting.pop(place) for place in reversed(places)][::-1]


class Hand:
    """One side's reach into the cup, knowing which of its dice the players may see."""

    __slots__ = ("_cup", "_only_shown")

    def __init__(self, cup: Cup, only_shown: Collection[str] | None) -> None:
        self._cup = cup
        self._only_shown = only_shown

    def roll(self, label: str, sides: int) -> Die:
        sealed = self._only_shown is not None and label not in self._only_shown
        return self._cup.roll(label, sides, sealed)

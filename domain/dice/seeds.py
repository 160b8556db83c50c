"""Checkable dice. These bytes are part of the stored format: see docs/format.md."""

from collections.abc import Iterable
from hashlib import blake2b, sha256
from hmac import digest as hmac
from typing import Protocol

from msgspec import Struct

from fraylog.domain.dice.die import Die
from fraylog.domain.stored import Stored

_DRAWS = 1 << 64

Draw = tuple[str, int, int]
"""A face that a seed gave: the die's label, its sides, and the face, from 1."""


class Commitment(Stored, frozen=True):
    """A promise of the seed that the next roll of a series will use."""

    digest: bytes
    nonce: bytes
    """Fresh randomness. With the table's secret key it gives the seed."""


class Seeds(Struct, frozen=True, gc=False):
    """The waiting seed of each series."""

    public: bytes
    sealed: bytes


class FaceSource(Protocol):
    """Where the faces that nobody typed come from."""

    def face(self, label: str, sides: int, sealed: bool) -> int: ...


def derive_seed(key: bytes, nonce: bytes) -> bytes:
    return blake2b(nonce, key=key, digest_size=32).digest()


def commit(seed: bytes, nonce: bytes) -> Commitment:
    return Commitment(sha256(seed).digest(), nonce)


def keeps(commitment: Commitment, seed: bytes) -> bool:
    return sha256(seed).digest() == commitment.digest


def seeded_face(seed: bytes, command_id: str, label: str, index: int, sides: int) -> int:
    """A face from 1 to `sides`, each as likely as any other."""
    fair_draws = _DRAWS - _DRAWS % sides
    attempt = 0
    while True:
        # The id comes last, since it alone may hold a colon.
        message = f"{label}:{index}:{attempt}:{command_id}".encode()
        draw = int.from_bytes(hmac(seed, message, "sha256")[:8])
        if draw < fair_draws:
            return draw % sides + 1
        attempt += 1


class SeededFaces:
    """The faces of one command. Each series counts its own dice, so no gap betrays a sealed one."""

    __slots__ = ("_command_id", "_counts", "_seeds", "drawn")

    def __init__(self, seeds: Seeds, command_id: str) -> None:
        self._seeds = seeds
        self._command_id = command_id
        self._counts: dict[tuple[str, bool], int] = {}
        self.drawn: tuple[list[Draw], list[Draw]] = ([], [])
        """From the public series, and from the sealed one."""

    def face(self, label: str, sides: int, sealed: bool) -> int:
        index = self._counts.get((label, sealed), 0)
        self._counts[label, sealed] = index + 1
        seed = self._seeds.sealed if sealed else self._seeds.public
        face = seeded_face(seed, self._command_id, label, index, sides)
        self.drawn[sealed].append((label, sides, face))
        return face


def draws_among(dice: Iterable[Die]) -> tuple[Draw, ...]:
    """What a seed must have given for these dice. Typed and carried ones took nothing from it."""
    rolled = [die for die in dice if not die.typed and not die.carried]
    return tuple((die.label, die.sides, die.face + 2 * die.fudge) for die in rolled)

"""Writing an entry: decide, split public from sealed, move the seeds on, and chain the hash.

This is a pure function, so an audit checks an entry by writing it again.
"""

from collections.abc import Callable

from msgspec import Raw, Struct
from msgspec.structs import replace

from fraylog.domain import commands as c
from fraylog.domain.decide import decide
from fraylog.domain.decide.draft import Context, Past
from fraylog.domain.dice.seeds import Commitment, SeededFaces, Seeds
from fraylog.domain.events import Event, FightRewound
from fraylog.domain.log import disclosure
from fraylog.domain.log.entry import (
    FORMAT_VERSION,
    Entry,
    Public,
    Record,
    Secret,
    SeedTurn,
    chain_hash,
    encode,
)
from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.domain.state import GM, Fight, Table

SALT_BYTES = 16
_START_THE_SEEDS = (c.CreateTable, c.Rekey)


class Request(Struct, frozen=True, gc=False):
    by: str
    id: str
    command: c.Command


class Head(Struct, frozen=True, gc=False):
    """Where the log stands."""

    seq: int
    hash: bytes
    table: Table
    fight: Fight
    shown: Fight
    """The fight as the players have it."""


class Recalled(Struct, frozen=True):
    """The past that a correction returns to, for the GM and for the players."""

    past: Past
    shown: Fight
    shown_to: int | None
    """The players' last standing action then, or None if it is the same now."""


class Chance(Struct, frozen=True, gc=False):
    """The time and the randomness that one entry takes."""

    at: int
    salt: bytes
    whisper_salt: bytes
    seeds: Seeds
    commit_next: Callable[[bool], Commitment]
    """Called with whether it is for the sealed series, once for each that moves on."""


def write(
    head: Head, request: Request, ruleset: AnyRuleset, chance: Chance, recalled: Recalled | None
) -> Record:
    """The next entry, or a Refusal. `bind` gives it its bytes and its hash."""
    seq, command = head.seq + 1, request.command
    faces = SeededFaces(chance.seeds, request.id)
    past = recalled.past if recalled else None
    context = Context(seq, request.by, ruleset, faces, chance.salt, past)
    events, after = decide(head.table, head.fight, command, context)

    before, shown = (recalled.past.fight, recalled.shown) if recalled else (head.fight, head.shown)
    told = disclosure.tell(events, before, after)
    if recalled and recalled.shown_to is not None:
        told.insert(0, _as_players_see(events[0], recalled.shown_to))
    scene = disclosure.scene(shown, before, after)

    fresh = type(command) in _START_THE_SEEDS
    public_seed = sealed_seed = None
    if fresh or faces.used_public:
        public_seed = SeedTurn(chance.commit_next(False), None if fresh else chance.seeds.public)
    if fresh or faces.used_sealed:
        sealed_seed = SeedTurn(chance.commit_next(True), None if fresh else chance.seeds.sealed)

    by, command_id = (request.by, request.id) if told or scene else (None, None)
    public = Public(
        FORMAT_VERSION,
        ruleset.version,
        disclosure.DISCLOSURE_VERSION,
        chance.at,
        by,
        command_id,
        tuple(told),
        scene,
        public_seed,
    )
    stored = Raw(encode(command))
    if request.by != GM and getattr(command, "secret", False):
        # The id stays in the whisper: with it, an unsealed seed would give away the faces.
        whisper = Secret(chance.whisper_salt, request.by, request.id, stored, events)
        return Record(seq, b"", public, Secret(chance.salt, seed=sealed_seed), whisper)
    sealed = Secret(chance.salt, request.by, request.id, stored, events, sealed_seed)
    return Record(seq, b"", public, sealed)


def _as_players_see(rewound: Event, to: int) -> FightRewound:
    assert isinstance(rewound, FightRewound)
    return FightRewound(rewound.how, to, rewound.note)


def bind(record: Record, previous: bytes) -> tuple[Entry, Record]:
    """A written record as the entry to store, and the record with its hash."""
    public, sealed = encode(record.public), encode(record.sealed)
    whisper = encode(record.whisper) if record.whisper else None
    digest = chain_hash(previous, record.seq, public, sealed, whisper)
    return Entry(record.seq, digest, public, sealed, whisper), replace(record, hash=digest)

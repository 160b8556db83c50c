"""One log entry: its stored bytes, its hash, and its parts decoded. See docs/format.md."""

from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from fraylog.domain.commands import Command
from fraylog.domain.dice.seeds import Commitment
from fraylog.domain.events import Event
from fraylog.domain.rules.reading import Values
from fraylog.domain.state import Combatant, Encounter, Place, Prompt

FORMAT_VERSION = 1
NO_HASH = bytes(32)


class DamagedLog(Exception):
    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"Entry {seq} {cause}")
        self.seq = seq


class Digest(Struct, frozen=True, gc=False):
    """Stands in for a part that this reader may not see."""

    sha256: bytes


class Entry(Struct, frozen=True, gc=False):
    seq: int
    hash: bytes
    public: bytes
    sealed: bytes | Digest
    whisper: bytes | Digest | None = None


def digest_of(part: bytes | Digest) -> bytes:
    return sha256(part).digest() if isinstance(part, bytes) else part.sha256


def chain_hash(
    previous: bytes, seq: int, public: bytes, sealed: bytes | Digest, whisper: bytes | Digest | None
) -> bytes:
    linked = previous + seq.to_bytes(8) + sha256(public).digest() + digest_of(sealed)
    return sha256(linked if whisper is None else linked + digest_of(whisper)).digest()


def check_link(entry: Entry, seq: int, previous: bytes) -> None:
    """Raise unless this is entry `seq`, and follows from the hash before it."""
    if entry.seq > seq:
        raise DamagedLog(seq, f"is missing: entry {entry.seq} stands in its place")
    if entry.seq < seq:
        raise DamagedLog(entry.seq, f"appears again after entry {seq - 1}")
    if entry.hash != chain_hash(previous, seq, entry.public, entry.sealed, entry.whisper):
        raise DamagedLog(seq, "does not match its hash")


class SeedTurn(Struct, frozen=True, omit_defaults=True, gc=False):
    """One series moves on: the seed just used, if one was, and the promise of the next."""

    next: Commitment
    used: bytes | None = None


class Scene(Struct, frozen=True, omit_defaults=True, gc=False):
    """What changed in the players' picture of the fight."""

    options: Values | None = None
    combatants: tuple[Combatant, ...] = ()
    """Each replaces the one with its id. An open one with no sheet keeps the sheet that it had."""
    gone: tuple[str, ...] = ()
    encounter: Encounter | UnsetType | None = UNSET
    order: tuple[Place, ...] | None = None
    prompts: tuple[Prompt, ...] = ()
    closed: tuple[str, ...] = ()


class Public(Struct, frozen=True, omit_defaults=True, gc=False):
    format: int
    rules: int
    disclosure: int
    at: Annotated[int, Meta(ge=0, lt=2**47)]
    """Unix time in milliseconds."""
    by: str | None = None
    id: str | None = None
    events: tuple[Event, ...] = ()
    scene: Scene | None = None
    seed: SeedTurn | None = None


class Secret(Struct, frozen=True, omit_defaults=True, gc=False):
    """A sealed part or a whisper. Beside a whisper, the sealed part holds only salt and seed."""

    salt: bytes
    by: str | None = None
    id: str | None = None
    command: Raw = Raw()
    """Left encoded, since only an audit or a retry reads it."""
    events: tuple[Event, ...] = ()
    seed: SeedTurn | None = None


class Record(Struct, frozen=True, gc=False):
    """An entry with the parts that this reader holds decoded."""

    seq: int
    hash: bytes
    public: Public
    sealed: Secret | None = None
    whisper: Secret | None = None


encode = msgspec.msgpack.Encoder().encode
decode_public = msgspec.msgpack.Decoder(Public).decode
decode_secret = msgspec.msgpack.Decoder(Secret).decode
decode_command = msgspec.msgpack.Decoder(Command).decode


def open_entry(entry: Entry, secrets: bool = True) -> Record:
    """With `secrets` false, the sealed part is not even decoded."""
    try:
        public = decode_public(entry.public)
        sealed = _open(entry.sealed) if secrets else None
        whisper = _open(entry.whisper)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = f"cannot be decoded ({error}). It is damaged, or from a newer Fraylog"
        raise DamagedLog(entry.seq, cause) from None
    if public.format != FORMAT_VERSION:
        raise DamagedLog(entry.seq, f"is in format {public.format}, from a newer Fraylog")
    return Record(entry.seq, entry.hash, public, sealed, whisper)


def _open(part: bytes | Digest | None) -> Secret | None:
    return decode_secret(part) if isinstance(part, bytes) else None

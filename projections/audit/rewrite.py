"""Checking an entry whose sealed part can be read, by writing it again and comparing."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from fraylog.domain.commands import CreateTable
from fraylog.domain.dice.seeds import Commitment, Seeds
from fraylog.domain.events import Event
from fraylog.domain.log.disclosure import DISCLOSURE_VERSION
from fraylog.domain.log.entry import DamagedLog, Public, Record, Secret, decode_command
from fraylog.domain.log.scribe import SALT_BYTES, Chance, Request, write
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.registry import VERSIONS
from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.projections.game import Game

_UNPROMISED = Commitment(b"", b"")


def ruleset_of(record: Record, rules: str) -> AnyRuleset:
    """The rules at the version that the entry names."""
    if record.public.disclosure != DISCLOSURE_VERSION:
        version = f"disclosure version {record.public.disclosure}"
    elif ruleset := VERSIONS.get((rules, record.public.rules)):
        return ruleset
    else:
        version = f"{rules[:40]} version {record.public.rules}"
    raise DamagedLog(record.seq, f"names {version}, which this Fraylog does not know")


async def check_by_rewriting(game: Game, record: Record, sealed: Secret) -> None:
    seq, own = record.seq, record.whisper or sealed
    if len(sealed.salt) < SALT_BYTES or len(own.salt) < SALT_BYTES:
        raise DamagedLog(seq, "has no salt in a secret part")
    try:
        request = Request(own.by or "", own.id or "", decode_command(own.command))
    except (ValueError, RecursionError) as cause:
        raise DamagedLog(seq, f"holds no readable command ({cause})") from None
    rules = request.command.rules if isinstance(request.command, CreateTable) else None
    ruleset = ruleset_of(record, rules or game.head.table.rules)
    turns = (record.public.seed, sealed.seed)

    def commit_next(sealed_series: bool) -> Commitment:
        turn = turns[sealed_series]
        return turn.next if turn else _UNPROMISED

    seeds = Seeds(*((turn and turn.used) or b"" for turn in turns))
    chance = Chance(record.public.at, sealed.salt, own.salt, seeds, commit_next)
    try:
        again = write(game.head, request, ruleset, chance, await game.recall_for(request))
    except Refusal as refusal:
        raise DamagedLog(seq, f"holds a command that the rules refuse: {refusal.message}") from None

    for held, due in ((record.whisper, again.whisper), (sealed, again.sealed)):
        if held != due:
            detail = _difference(held.events if held else (), due.events if due else ())
            raise DamagedLog(seq, f"does not record what the rules give for its command{detail}")
    if record.public != again.public:
        raise DamagedLog(seq, _wrong_disclosure(record.public, again.public))


def _wrong_disclosure(held: Public, due: Public) -> str:
    detail = _difference(held.events, due.events)
    if not detail and held.scene != due.scene:
        detail = _first_difference(
            "the board", msgspec.to_builtins(held.scene), msgspec.to_builtins(due.scene)
        )
    return f"has a public part that is not what its sealed part discloses{detail}"


def _difference(held: Sequence[Event], due: Sequence[Event]) -> str:
    for one, other in zip_longest(held, due):
        if one != other:
            names = [
                str(e.__struct_config__.tag).split("/")[0] if e else "nothing" for e in (one, other)
            ]
            if type(one) is not type(other):
                return f": it has {names[0]} where {names[1]} is due"
            return _first_difference(names[0], msgspec.to_builtins(one), msgspec.to_builtins(other))
    return ""


def _first_difference(path: str, held: object, due: object) -> str:
    if isinstance(held, dict) and isinstance(due, dict):
        pairs = [(f"{path}.{key}", held.get(key), due.get(key)) for key in {**held, **due}]
    elif isinstance(held, list | tuple) and isinstance(due, list | tuple) and len(held) == len(due):
        pairs = [(f"{path}[{i}]", *pair) for i, pair in enumerate(zip(held, due, strict=True))]
    else:
        pairs = []
    for inner, one, other in pairs:
        if one != other:
            return _first_difference(inner, one, other)
    return f": {path} is {held!r:.60}, and should be {due!r:.60}"

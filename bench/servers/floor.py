"""The floor: what aiohttp alone can do with messages as large as Fraylog's."""

import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bench import machine
from bench.errors import Spoiled
from bench.fight import PLAYERS
from bench.servers.contender import NUMBER, Contender, Table
from bench.servers.fraylog import Fraylog, wait_for

_ATTACKS_SAMPLED = 200


class Sizes(NamedTuple):
    command: int
    gm_update: int
    update: int
    ack: int


def sizes_of(fraylog: Fraylog) -> Sizes:
    """The mean size of each message about an attack, hits and misses together."""
    table, samples = fraylog.new_table(), []
    with (
        fraylog.joined(table, table.seats[0]) as gm,
        fraylog.joined(table, table.seats[1]) as player,
        fraylog.joined(table, table.watcher) as watcher,
    ):
        for number in range(_ATTACKS_SAMPLED):
            attack = table.attacks[0].replace(NUMBER, fraylog.number_format % number)
            player.send(attack)
            ack = wait_for(player, fraylog.ack)
            updates = wait_for(gm, fraylog.update), wait_for(watcher, fraylog.update)
            samples.append([len(message) for message in (attack, *updates, ack)])
    return Sizes(*(round(statistics.mean(sizes)) for sizes in zip(*samples, strict=True)))


class Floor(Contender):
    update = b"update"
    ack = b"ack"
    welcome = b"welcome"
    number_format = b"%012d"
    speaks_first = False

    def __init__(self, pid: int, port: int, sizes: Sizes) -> None:
        super().__init__(pid, port)
        self._attack = NUMBER.ljust(sizes.command)
        self._ids = count()

    def new_table(self) -> Table:
        seats = [b"gm", *[b"player"] * PLAYERS]
        return Table(f"/{next(self._ids)}", seats, b"spectator", [self._attack])

    def answer(self, message: bytes, hello: bytes) -> None:
        raise Spoiled(f"The floor said {message[:400]!r}")


@contextmanager
def running(folder: Path, sizes: Sizes) -> Iterator[Floor]:
    replies = map(str, (sizes.gm_update, sizes.update, sizes.ack))
    serve = [sys.executable, "-m", "bench.servers.floor_app", *replies]
    with machine.serving(serve, folder / "floor.log", {}) as (pid, port):
        yield Floor(pid, port, sizes)

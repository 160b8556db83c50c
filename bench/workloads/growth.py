"""Whether play slows as a log grows. Each length has a server to itself, and they take turns."""

import random
import statistics
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from time import perf_counter

from bench import long_log
from bench.load import Load
from bench.run import Run, alternating
from bench.servers.fraylog import Fraylog, FraylogTable, attack, command, wait_for

_Subject = tuple[str, Fraylog, FraylogTable]

_UNDO_STRIDE, _JOIN_STRIDE = 8, 5
_TURN_ATTACKS = 16


def _pairs(run: Run) -> Iterator[Sequence[_Subject]]:
    """Each round has a new short table, since measuring one makes it longer."""
    with run.empty_fraylog() as short, run.fraylog_with(run.plan.long_log) as (long, table):
        long.get(table, "board")
        for _ in range(run.plan.rounds):
            yield [
                ("short", short, long_log.table_with(short, run.plan.short_log)),
                ("long", long, table),
            ]


def append(run: Run) -> None:
    """Short turns, so that the machine's swings fall on both alike."""
    attacks = 4 * run.plan.checkpoint_every
    for pair in _pairs(run):
        with ExitStack() as stack:
            loads = {
                name: stack.enter_context(Load(server, [table])) for name, server, table in pair
            }
            for load in loads.values():
                load.play_flat_out(attacks=_TURN_ATTACKS)
            seconds = dict.fromkeys(loads, 0.0)
            for turn in range(attacks // _TURN_ATTACKS):
                for name in alternating(list(loads), turn):
                    seconds[name] += loads[name].play_flat_out(attacks=_TURN_ATTACKS)
        for name, took in seconds.items():
            # The mean, since a median would hide a cost that comes only with each checkpoint.
            run.figures.add("append", name, command_ms=took / attacks * 1e3)


def seek(run: Run) -> None:
    span = run.plan.checkpoint_every
    for round_, pair in enumerate(_pairs(run)):
        for name, server, table in alternating(pair, round_):
            past_rounds = _past_rounds(server, table, 2 * span, random.Random(round_))
            undos, joins = _undos_and_joins(server, table, span, round_)
            run.figures.add(
                "seek",
                name,
                past_round_ms=statistics.mean(past_rounds) * 1e3,
                undo_ms=statistics.mean(undos) * 1e3,
                join_ms=statistics.mean(joins) * 1e3,
            )


@contextmanager
def _timed(took: list[float]) -> Iterator[None]:
    began = perf_counter()
    yield
    took.append(perf_counter() - began)


def _past_rounds(
    server: Fraylog, table: FraylogTable, count: int, chance: random.Random
) -> list[float]:
    """Rounds from all over the log, and none again until all have been shown."""
    rounds = list(range(1, server.get(table, "board")["board"]["round"]))
    chance.shuffle(rounds)
    took: list[float] = []
    for place in range(count):
        with _timed(took):
            server.get(table, f"board?round={rounds[place % len(rounds)]}")
    return took


def _undos_and_joins(
    server: Fraylog, table: FraylogTable, longest: int, round_: int
) -> tuple[list[float], list[float]]:
    """A checkpoint follows each undo, so the runs of attacks between them are of many lengths."""
    undos: list[float] = []
    joins: list[float] = []
    with server.joined(table, table.seats[0]) as gm:
        for attacks in range(1 + round_ % _UNDO_STRIDE, longest + 1, _UNDO_STRIDE):
            for number in range(attacks):
                gm.send(command(attack(table.heroes[0], table.foes[0])))
                wait_for(gm, server.ack)
                if number % _JOIN_STRIDE == 0:
                    with _timed(joins), server.joined(table, table.seats[1]):
                        pass
            with _timed(undos):
                gm.send(command({"do": "undo"}))
                wait_for(gm, server.ack)
    return undos, joins

"""What a heavy table costs: to the quiet tables beside it, and as it grows."""

import json
import multiprocessing
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from bench import fight, machine, turns
from bench.errors import Spoiled
from bench.heavy import CURSE, TITANS, titan
from bench.load import Load
from bench.run import Run, alternating
from bench.servers.fraylog import Fraylog, FraylogTable, attack, play
from bench.turns import Side
from bench.websocket import PATIENCE_SECONDS
from bench.workloads.side_by_side import seated

_Mischief = Callable[[Run, Fraylog, FraylogTable], Iterator[None]]
"""It yields once it is set up, and then after each thing that it does."""


def _sheets(run: Run, server: Fraylog, table: FraylogTable) -> Iterator[None]:
    """Both sides of the screen are full of large sheets."""
    gm, used = server.gm(table), secrets.token_hex(16)
    screened = gm.add(titan(), used, count=TITANS - 1)
    yield
    while True:
        gm.add(titan(side="party"), count=TITANS - 1)
        yield
        gm.get("board")
        yield
        with server.joined(table, table.seats[0]):
            yield
        with suppress(Spoiled):  # It is refused, since the id is taken.
            gm.add(titan(), used)
        yield
        gm.do("edit", combatants=screened[:10], sheet={"health": 5})
        yield
        gm.get("audit")
        yield
        gm.do("undo")
        gm.do("undo")
        yield


def _conditions(run: Run, server: Fraylog, table: FraylogTable) -> Iterator[None]:
    """A table full of combatants who share a turn, and of timed conditions."""
    gm, hero = server.gm(table), table.heroes[0]
    gm.do("end_encounter")
    horde = gm.add(fight.FOE | {"group": "Horde"}, count=500 - fight.PLAYERS - fight.FOES)
    gm.do("start_encounter", combatants=horde)
    for number in range(2):
        gm.do("condition", combatant=hero, name=f"Curse {number}", **CURSE)
    for number in range(19):
        gm.do("condition", combatants=horde, name=f"Mark {number}", rounds=1_000_000)
    yield
    while True:
        gm.do("volley", attacks=[attack(hero, foe) for foe in horde[:50]])
        yield
        gm.do("end_turn", turn=json.loads(gm.get("board"))["board"]["turn"])
        yield


def _crowd(run: Run, server: Fraylog, table: FraylogTable) -> Iterator[None]:
    """Every socket that a table may have, and attacks as fast as they are told."""
    with Load(server, [table]) as load:
        load.add_watchers(run.plan.most_sockets - fight.SEATS)
        while True:
            yield
            load.play_flat_out(seconds=1)


_WORST: dict[str, _Mischief] = {"sheets": _sheets, "conditions": _conditions, "crowd": _crowd}


@contextmanager
def _beside(run: Run, server: Fraylog, mischief: _Mischief) -> Iterator[int]:
    """The pid of its own process, from which it cannot delay the client that is timing."""
    table, fork, parent = server.new_table(), multiprocessing.get_context("fork"), os.getpid()
    begun, over = fork.Event(), fork.Event()

    def misbehave() -> None:
        try:
            for _ in mischief(run, server, table):
                begun.set()
                if over.is_set() or os.getppid() != parent:
                    break
        finally:
            begun.set()

    with closing(fork.Process(target=misbehave, daemon=True)) as process:
        process.start()
        try:
            begun.wait(PATIENCE_SECONDS)
            assert process.pid
            yield process.pid
        finally:
            over.set()
            process.join(PATIENCE_SECONDS)
            process.kill()
            process.join()
        if process.exitcode:
            raise Spoiled("The heavy table did not play to the end")


def neighbour(run: Run) -> None:
    """Two servers take turns, so that nothing of the heavy table weighs on the play alone."""
    plan = run.plan
    for name, mischief in [*_WORST.items()] * plan.slow_rounds:
        with (
            run.empty_fraylog(run.profile) as shared,
            run.empty_fraylog(run.profile) as quiet,
            seated(shared, plan.quiet_tables) as beside,
            seated(quiet, plan.quiet_tables) as alone,
        ):
            for load in (beside, alone):
                load.play_flat_out(attacks=plan.warm_attacks * load.tables)
            with _beside(run, shared, mischief) as heavy:
                sides = [Side("alone", alone), Side("beside", beside, company=[heavy])]
                samples = turns.each_second(sides, 4 * plan.seconds)
        for subject, sample in samples.items():
            took = {f"{name}_{measure}": ms for measure, ms in sample.latencies().items()}
            run.figures.add("neighbour", subject, **took)


def tenfold(run: Run) -> None:
    """The same number of combatants play the same evening, at usual tables or at large ones."""
    usual, everyone = fight.PLAYERS + fight.FOES, run.plan.evening_combatants
    for round_ in range(run.plan.slow_rounds):
        sizes = [("usual", usual), ("tenfold", 10 * usual)]
        for name, size in alternating(sizes, round_):
            with run.empty_fraylog(run.profile) as server:
                _evening(server, server.new_table(), size)
                tables = [server.new_table() for _ in range(everyone // size)]
                before = _spent(server)
                for table in tables:
                    _evening(server, table, size)
                each = {k: (now - before[k]) / everyone for k, now in _spent(server).items()}
                run.figures.add("tenfold", name, **each)


def _spent(server: Fraylog) -> dict[str, float]:
    return {
        "server_ms_each": machine.cpu_seconds(server.pid) * 1e3,
        "server_kib_each": machine.resident_bytes(server.pid) / 1024,
        "redis_kib_each": server.redis.info("memory")["used_memory"] / 1024,
    }


def _evening(server: Fraylog, table: FraylogTable, size: int) -> None:
    """Each has a timed condition, attacks in three rounds, and has one attack undone."""
    with server.joined(table, table.seats[0]) as gm, server.joined(table, table.seats[1]):

        def board_after(**fields: object) -> Any:
            return json.loads(play(gm, fields))["board"]

        play(gm, {"do": "end_encounter"})
        sheet = fight.HERO | {"health": fight.FOE["health"], "auto_defend": True}
        everyone = list(board_after(do="add", sheet=sheet, count=size)["combatants"])
        turn = board_after(do="start_encounter", combatants=everyone)["turn"]
        for round_ in range(3):
            for one, other in zip(everyone, [*everyone[1:], everyone[0]], strict=True):
                if round_ == 0:
                    play(gm, {"do": "condition", "combatant": one, "name": "Hexed", "rounds": 9})
                if round_ == 1:
                    play(gm, attack(one, other))
                    play(gm, {"do": "undo"})
                play(gm, attack(one, other))
                turn = board_after(do="end_turn", turn=turn)["turn"]
            server.get(table, "board")

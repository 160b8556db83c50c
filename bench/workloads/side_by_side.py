"""The workloads that every server takes, through the same load generator."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bench import fight, turns
from bench.load import Load
from bench.run import Run
from bench.servers.contender import Contender
from bench.turns import Side

_KEYED = ("fraylog", "boardgameio")


def seated(server: Contender, tables: int) -> Load:
    # Side by side, so that one sync to disk serves many tables.
    with ThreadPoolExecutor(16) as pool:
        return Load(server, list(pool.map(lambda _: server.new_table(), range(tables))))


class _Round(ExitStack):
    """Its servers start afresh, since boardgame.io slows as its logs grow."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self.sides: list[Side] = []

    def start(self, names: Iterable[str], tables: int, watchers: int = 0, every: int = 1) -> None:
        for name in names:
            load = self.enter_context(seated(self.enter_context(self._run.fresh(name)), tables))
            load.add_watchers(watchers)
            load.play_flat_out(attacks=self._run.plan.warm_attacks * tables)
            self.sides.append(Side(name, load, every))
            for side in self.sides:
                side.load.idle(0.1)  # Pings must be answered while the rest start.


def _flat_out(run: Run, workload: str, sides: Sequence[Side]) -> None:
    for name, sample in turns.flat_out(sides, run.plan.seconds).items():
        run.figures.add(workload, name, **sample.rates(), **sample.costs())


def tables(run: Run) -> None:
    """The latency comes first, and is over before boardgame.io pings its clients at 25 s. All of
    them joined together, so that burst would decide its 99th percentile."""
    keyed = [name for name in run.servers if name in _KEYED]
    others = [name for name in run.servers if name not in _KEYED]
    for _ in range(run.plan.turn_rounds):
        with _Round(run) as round_:
            round_.start(keyed, run.plan.tables)
            for name, sample in turns.each_second(round_.sides, 2 * run.plan.seconds).items():
                run.figures.add("latency", name, **sample.latencies(), **sample.costs())
            round_.start(others, run.plan.tables, every=2)
            _flat_out(run, "tables", round_.sides)


def audience(run: Run) -> None:
    for _ in range(run.plan.turn_rounds):
        with _Round(run) as round_:
            round_.start(run.rivals, 1, run.plan.watchers)
            _flat_out(run, "audience", round_.sides)


def memory(run: Run) -> None:
    """What idle watchers add to tables that are already seated and have been played at."""
    plan = run.plan
    for name in run.rivals * plan.slow_rounds:
        with run.fresh(name) as server, seated(server, plan.idle_tables) as load:
            load.play_flat_out(attacks=10 * load.tables)
            seats, before = load.clients, server.resident_bytes()
            load.add_watchers(plan.idle_sockets // plan.idle_tables - fight.SEATS)
            load.idle(plan.idle_seconds)
            after = server.resident_bytes()
            # A socket counts as held only if it still hears of an attack.
            load.play_flat_out(attacks=load.tables)
            run.figures.add(
                "memory",
                name,
                bytes_per_connection=(after - before) / (load.clients - seats),
                sockets_held=load.deliveries,
                resident_mib=after / 2**20,
            )

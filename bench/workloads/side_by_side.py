"""The workloads that every server takes, through the same load generator."""

import math
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bench import fight, machine
from bench.load import Load
from bench.run import Run
from bench.servers.contender import Contender


def _load(server: Contender, tables: int) -> Load:
    # Side by side, so that one sync to disk serves many tables.
    with ThreadPoolExecutor(16) as pool:
        return Load(server, list(pool.map(lambda _: server.new_table(), range(tables))))


def _cpu_seconds(server: Contender) -> dict[str, float]:
    used = {"server_cpu": machine.cpu_seconds(server.pid)}
    if server.redis_pid:
        used["redis_cpu"] = machine.cpu_seconds(server.redis_pid)
    used["generator_cpu"] = time.process_time()
    used["other_cpu"] = machine.busy_seconds() - sum(used.values())
    return used


def _measured(
    server: Contender, load: Load, play: Callable[[], float]
) -> tuple[float, dict[str, float]]:
    """How long the play took, and what it cost. A CPU share of 1 is one whole core."""
    before = _cpu_seconds(server)
    seconds = play()
    used = {name: max(0, after - before[name]) for name, after in _cpu_seconds(server).items()}
    return seconds, {
        "server_us_per_command": used["server_cpu"] / len(load.took) * 1e6,
        "bytes_per_delivery": load.bytes_read / load.deliveries,
        **{name: cpu / seconds for name, cpu in used.items()},
    }


def _warm(run: Run, load: Load) -> None:
    load.play_flat_out(attacks=run.plan.warm_attacks * load.tables)
    load.idle(0.5)


def _flat_out(run: Run, server: Contender, load: Load) -> dict[str, float]:
    seconds, costs = _measured(server, load, lambda: load.play_flat_out(run.plan.seconds))
    return {
        "commands_per_second": len(load.took) / seconds,
        "deliveries_per_second": load.deliveries / seconds,
        **costs,
    }


def _each_second(run: Run, server: Contender, load: Load) -> dict[str, float]:
    seconds, same_moments = math.ceil(2 * run.plan.seconds), random.Random(26)
    _, costs = _measured(server, load, lambda: load.play_each_second(seconds, same_moments))
    percentiles = statistics.quantiles(load.took, n=100, method="inclusive")
    return {"p50_ms": percentiles[49] * 1e3, "p99_ms": percentiles[98] * 1e3, **costs}


def tables(run: Run) -> None:
    """The latency comes first, while every server has still had the same number of attacks."""
    for name, starting in run.interleaved(run.plan.rounds):
        with starting as server, _load(server, run.plan.tables) as load:
            _warm(run, load)
            run.figures.add("latency", name, **_each_second(run, server, load))
            run.figures.add("tables", name, **_flat_out(run, server, load))


def audience(run: Run) -> None:
    for name, starting in run.interleaved(run.plan.rounds):
        with starting as server, _load(server, 1) as load:
            load.add_watchers(run.plan.watchers)
            _warm(run, load)
            run.figures.add("audience", name, **_flat_out(run, server, load))


def memory(run: Run) -> None:
    """What idle watchers add to tables that are already seated and have been played at."""
    plan = run.plan
    for name, starting in run.interleaved(plan.slow_rounds):
        with starting as server, _load(server, plan.idle_tables) as load:
            load.play_flat_out(attacks=10 * load.tables)
            seated, before = load.clients, server.resident_bytes()
            load.add_watchers(plan.idle_sockets // plan.idle_tables - fight.SEATS)
            load.idle(plan.idle_seconds)
            after = server.resident_bytes()
            # A socket counts as held only if it still hears of an attack.
            load.play_flat_out(attacks=load.tables)
            run.figures.add(
                "memory",
                name,
                bytes_per_connection=(after - before) / (load.clients - seated),
                sockets_held=load.deliveries,
                resident_mib=after / 2**20,
            )

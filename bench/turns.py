"""Servers that are up together take short turns, so that each meets the machine's same swings."""

import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bench import machine
from bench.load import Load

_BREAK_SECONDS = 0.1
"""Between turns every server runs, and its pings are answered. So no pause is long enough for a
timeout, and a timer that fell due in another's turn goes off here, and not in the server's own."""


@dataclass(frozen=True)
class Side:
    name: str
    load: Load
    company: Sequence[int] = ()
    """More processes that run only when its server does."""


class Sample:
    """All of one side's turns, pooled."""

    def __init__(self, load: Load) -> None:
        self._load = load
        self._took: list[float] = []
        self._seconds = 0.0
        self._deliveries = self._bytes_read = 0
        self._cpu: Counter[str] = Counter()

    def add(self, play: Callable[[Load, int], float], pass_: int) -> None:
        load, before = self._load, self._cpu_seconds()
        self._seconds += play(load, pass_)
        self._cpu.update(self._cpu_seconds())
        self._cpu.subtract(before)
        self._took += load.took
        self._deliveries += load.deliveries
        self._bytes_read += load.bytes_read

    def _cpu_seconds(self) -> dict[str, float]:
        server = self._load.server
        used = {"server_cpu": machine.cpu_seconds(server.pid)}
        if server.redis_pid:
            used["redis_cpu"] = machine.cpu_seconds(server.redis_pid)
        used["generator_cpu"] = time.process_time()
        used["other_cpu"] = machine.busy_seconds() - sum(used.values())
        return used

    def rates(self) -> dict[str, float]:
        return {
            "commands_per_second": len(self._took) / self._seconds,
            "deliveries_per_second": self._deliveries / self._seconds,
        }

    def latencies(self) -> dict[str, float]:
        cuts = statistics.quantiles(self._took, n=100, method="inclusive")
        return {"p50_ms": cuts[49] * 1e3, "p99_ms": cuts[98] * 1e3, "max_ms": max(self._took) * 1e3}

    def costs(self) -> dict[str, float]:
        """A CPU share of 1 is one whole core."""
        return {
            "server_us_per_command": self._cpu["server_cpu"] / len(self._took) * 1e6,
            "bytes_per_delivery": self._bytes_read / self._deliveries,
            **{name: max(0, cpu) / self._seconds for name, cpu in self._cpu.items()},
        }


def flat_out(sides: Sequence[Side], seconds: float) -> dict[str, Sample]:
    passes = math.ceil(seconds)
    return take_turns(sides, passes, lambda load, _: load.play_flat_out(seconds / passes))


def each_second(sides: Sequence[Side], seconds: float) -> dict[str, Sample]:
    """In one pass, every side's tables attack at the same moments."""

    def play(load: Load, pass_: int) -> float:
        return load.play_a_second(random.Random(pass_))

    return take_turns(sides, math.ceil(seconds), play)


def take_turns(
    sides: Sequence[Side], passes: int, play: Callable[[Load, int], float]
) -> dict[str, Sample]:
    """While one side plays, the processes of all the others are paused."""
    samples = {side.name: Sample(side.load) for side in sides}
    for pass_, side in _order(sides, passes):
        for each in [*sides] * 4:
            each.load.idle(_BREAK_SECONDS / len(sides) / 4)
        others = [other for other in sides if other is not side]
        with machine.paused(pid for o in others for pid in (*o.load.server.pids, *o.company)):
            samples[side.name].add(play, pass_)
    return samples


def _order(sides: Sequence[Side], passes: int) -> Iterator[tuple[int, Side]]:
    """Shuffled, or a server's timer could keep step with the turns and always miss its own."""
    for pass_ in range(passes):
        for side in random.sample(sides, len(sides)):
            yield pass_, side

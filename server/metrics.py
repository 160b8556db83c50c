"""Prometheus metrics of one process. The `process` label keeps workers' series apart."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class _Durations(Collector):
    """The library's own histogram takes two locks, which every command would pay for."""

    def __init__(self, process: str) -> None:
        self._process = process
        self._counts = [0] * (len(_SECONDS) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        about = "From a command's arrival to its ack"
        family = HistogramMetricFamily("fraylog_command_seconds", about, labels=["process"])
        buckets = zip([*map(str, _SECONDS), "+Inf"], accumulate(self._counts), strict=True)
        family.add_metric([self._process], list(buckets), self._sum)
        yield family


class Metrics:
    def __init__(self, tables: Callable[[], float], sockets: Callable[[], float]) -> None:
        self.registry = registry = CollectorRegistry()
        self._process = process = str(os.getpid())
        ProcessCollector(registry=registry)
        for name, about, read in (
            ("fraylog_tables_in_memory", "Tables that this process holds", tables),
            ("fraylog_sockets", "Open WebSockets", sockets),
        ):
            Gauge(name, about, ["process"], registry=registry).labels(process).set_function(read)
        self.acknowledged = _Durations(process)
        registry.register(self.acknowledged)
        self.slow_clients = Counter(
            "fraylog_slow_clients",
            "Clients cut off for not reading",
            ["process"],
            registry=registry,
        ).labels(process)
        self._refusals = Counter(
            "fraylog_refusals",
            "Refused commands and requests",
            ["process", "code"],
            registry=registry,
        )

    def refused(self, code: str) -> None:
        self._refusals.labels(self._process, code).inc()

"""Prometheus metrics of one process. The `process` label keeps workers' series apart."""

import os
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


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
        self.acknowledged = Histogram(
            "fraylog_command_seconds",
            "From a command's arrival to its ack",
            ["process"],
            registry=registry,
            buckets=_SECONDS,
        ).labels(process)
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

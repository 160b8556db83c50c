"""Work on all of a log at once: loading, auditing, exporting and storing it."""

from time import perf_counter

import msgspec

from bench import machine
from bench.errors import Spoiled
from bench.load import Load
from bench.run import Run
from bench.servers.fraylog import Fraylog, FraylogTable
from fraylog.server.store import names

_MIB = 2**20
_PAGE = 1_000
_ATTACKS_STORED = 1_000


def _check_count(what: str, found: int, wanted: int) -> None:
    if found != wanted:
        raise Spoiled(f"{what} had {found} entries of {wanted}")


def _lengths(run: Run) -> list[tuple[str, int]]:
    return [("middle", run.plan.middle_log), ("long", run.plan.long_log)]


def _memory(server: Fraylog, before: int) -> dict[str, float]:
    peak = machine.peak_resident_bytes(server.pid)
    return {"peak_mib": peak / _MIB, "peak_rise_mib": (peak - before) / _MIB}


def audit(run: Run) -> None:
    """Each in a new process, whose peak memory can then have no other cause."""
    for name, entries in _lengths(run) * run.plan.slow_rounds:
        with run.fraylog_with(entries) as (server, table):
            before, began = machine.resident_bytes(server.pid), perf_counter()
            report = server.get(table, "audit")
            seconds = perf_counter() - began
            if not report["sound"]:
                raise Spoiled(f"The audit found faults: {report['faults'][:3]}")
            _check_count("The audit", report["entries"], entries)
            each = seconds / entries * 1e6
            run.figures.add(
                "audit", name, seconds=seconds, us_per_entry=each, **_memory(server, before)
            )


def export(run: Run) -> None:
    for name, entries in _lengths(run):
        with run.fraylog_with(entries) as (server, table):
            before, began = machine.resident_bytes(server.pid), perf_counter()
            reply, size, lines = server.api.open(f"/{table.id}/log", table.gm_token), 0, 0
            while piece := reply.read(_MIB):
                size, lines = size + len(piece), lines + piece.count(b"\n")
            seconds = perf_counter() - began
            _check_count("The export, less its header,", lines - 1, entries)
            run.figures.add(
                "export", name, seconds=seconds, file_mib=size / _MIB, **_memory(server, before)
            )


def cold(run: Run) -> None:
    entries = run.plan.long_log
    for _ in range(run.plan.slow_rounds):
        with run.fraylog_with(entries) as (server, table):
            began = perf_counter()
            _check_count("The stream", _read_and_decode(server, table), entries)
            bare = perf_counter() - began
            before, began = machine.resident_bytes(server.pid), perf_counter()
            _check_count("The loaded table", server.get(table, "board")["seq"], entries)
            loaded = perf_counter() - began
            run.figures.add(
                "cold",
                "long",
                load_seconds=loaded,
                bare_seconds=bare,
                load_vs_bare=loaded / bare,
                table_mib=(machine.resident_bytes(server.pid) - before) / _MIB,
            )


def _read_and_decode(server: Fraylog, table: FraylogTable) -> int:
    """A bare XRANGE, with each part decoded to plain values. Nothing is hashed or folded."""
    read, decode = 0, msgspec.msgpack.Decoder().decode
    while page := server.redis.xrange(names.log(table.id), read + 1, count=_PAGE):
        for _, fields in page:
            decode(fields[b"public"])
            decode(fields[b"sealed"])
        read += len(page)
    return read


def storage(run: Run) -> None:
    with run.empty_fraylog() as server, Load(server, [server.new_table()]) as load:
        before = _stored(server)
        load.play_flat_out(attacks=_ATTACKS_STORED)
        each = {
            name: (now - before[name]) / _ATTACKS_STORED for name, now in _stored(server).items()
        }
        run.figures.add("storage", "fraylog", **each)


def _stored(server: Fraylog) -> dict[str, int]:
    redis = server.redis
    return {
        "redis_bytes_per_attack": sum(redis.memory_usage(k, samples=0) for k in redis.scan_iter()),
        "disk_bytes_per_attack": redis.info("persistence")["aof_current_size"],
    }

"""Keeping the copies up to date: every two minutes while serving, and as the server stops."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from fraylog.domain.log.entry import DamagedLog
from fraylog.domain.refusal import Refusal
from fraylog.domain.systems import SYSTEMS
from fraylog.server.hosting.folder import write_whole
from fraylog.server.offload import in_own_process
from fraylog.server.safety.bestiary import BestiaryFile, shelf_in
from fraylog.server.safety.exports import ExportFiles
from fraylog.server.safety.keys import KeyFiles, lasting
from fraylog.server.store import Store
from fraylog.server.store.errors import UnfitRedis
from fraylog.server.tables.stream_log import StreamLog

log = logging.getLogger("fraylog.hosting")

INTERVAL_SECONDS = 120
_LAST_ROUND_SECONDS = 10
_FAILURES = (OSError, Refusal, DamagedLog, UnfitRedis)


@asynccontextmanager
async def rolling_copies(redis_url: str, data_dir: Path) -> AsyncIterator[None]:
    rolling = asyncio.create_task(_roll(redis_url, data_dir))
    try:
        yield
    finally:
        rolling.cancel()
        await asyncio.wait([rolling])
    try:
        async with asyncio.timeout(_LAST_ROUND_SECONDS):
            faults = await copy_changes(redis_url, data_dir)
    except TimeoutError:
        faults = ["there was not time for all of them"]
    _report(faults)
    if not faults:
        with suppress(OSError):
            write_whole(ExportFiles(data_dir).complete, b"")


async def _roll(redis_url: str, data_dir: Path) -> None:
    while True:
        await asyncio.sleep(INTERVAL_SECONDS)
        try:
            _report(await in_own_process(_copy_in_the_background, redis_url, data_dir))
        except Refusal:
            _report(["the process that makes them lacked the memory or the time"])


def _report(faults: list[str]) -> None:
    for fault in faults:
        log.warning("A rolling copy is behind: %s", fault)


def _copy_in_the_background(redis_url: str, data_dir: Path) -> list[str]:
    os.nice(10)
    logging.disable()  # What goes wrong is returned, for the server's own log.
    return asyncio.run(copy_changes(redis_url, data_dir))


async def copy_changes(redis_url: str, data_dir: Path) -> list[str]:
    """What could not be copied, and why. One table's fault does not stop the rest."""
    faults = []
    try:
        store = await Store.open(redis_url)
        try:
            for table in await store.table_ids():
                try:
                    await _copy_table(store, data_dir, table)
                except DamagedLog as damage:
                    faults.append(
                        f"table {table} is damaged. {damage}. Stop, and run fraylog recover"
                    )
                except OSError as error:
                    faults.append(f"table {table} could not be copied: {error}")
            for rules in SYSTEMS:
                file, bestiary = BestiaryFile(data_dir, rules), store.bestiary(rules)
                if await bestiary.version() not in ("", file.version()):
                    file.write(await shelf_in(bestiary))
        finally:
            await store.close()
    except _FAILURES as error:
        faults.append(str(error))
    return faults


async def _copy_table(store: Store, data_dir: Path, table: str) -> None:
    keys, exports = KeyFiles(data_dir), ExportFiles(data_dir)
    if (status := await store.status(table)) is None:
        return
    if keys.is_deleted(table) or keys.read(table) != lasting(status.meta):
        await keys.keep(store, table)
    if status.seq == (copied := exports.entries(table)):
        return
    try:
        with exports.spliced(table, StreamLog(store, table)) as spliced:
            if (sound := await spliced.length()) > copied:
                await exports.write(table, status.meta["origin"].decode(), spliced, sound)
        if sound < status.seq:
            raise DamagedLog(sound + 1, "is not as it was written")
    except DamagedLog:
        if not keys.is_deleted(table):
            raise
    if keys.is_deleted(table):  # While it was being copied.
        exports.forget(table)

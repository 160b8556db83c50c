"""A table's past, read from a server or from an export. Both give the protocol's own replies."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeVar

import msgspec

from fraylog.cli.arguments import is_link, link_in
from fraylog.cli.failures import Failure
from fraylog.cli.files import opened, size_of
from fraylog.cli.output.progress import OnProgress, progress
from fraylog.cli.systems import installed_rules, served_rules
from fraylog.domain.history.history import History as Folded
from fraylog.domain.log.entry import DamagedLog, Entry, open_entry
from fraylog.domain.log.export import UnreadableLog
from fraylog.domain.log.exported import ExportedLog
from fraylog.domain.refusal import Refusal
from fraylog.projections.board import board
from fraylog.projections.history import recap, replay
from fraylog.projections.history.encounters import find_encounter, timeline
from fraylog.projections.tally import tally
from fraylog.projections.tally.span import tally_of_encounter
from fraylog.updates import Json

if TYPE_CHECKING:
    from fraylog.api import Api

T = TypeVar("T")

_PAGE = 500


class History(Protocol):
    async def rules(self) -> Json: ...

    async def timeline(self) -> Json: ...

    async def board(self, at: int) -> Json: ...

    async def tally(self, at: int | None, encounter: int | None = None) -> Json: ...

    async def feed(self, after: int, at: int, limit: int) -> Json: ...


def look_back(source: str, question: Callable[[History], Awaitable[T]]) -> tuple[T, Json]:
    """The answer, and the table's rules to word it with."""

    async def ask(history: History) -> tuple[T, Json]:
        return await question(history), await history.rules()

    if is_link(source):
        return asyncio.run(_ask_server(source, ask))
    return ask_file(source, ask)


def ask_file(source: str, ask: Callable[["Exported"], Awaitable[T]]) -> T:
    with opened(source) as file:
        try:
            return asyncio.run(_ask_file(file, ask))
        except (UnreadableLog, DamagedLog) as damage:
            raise Failure(f"Cannot read {source}. {damage}") from None
        except Refusal as refusal:
            raise Failure(refusal.message) from None


async def _ask_server(link: str, ask: Callable[[History], Awaitable[T]]) -> T:
    from fraylog.api import Api  # Work on a file has no need of aiohttp.

    async with Api.at_table(link_in(link)) as api:
        return await ask(Served(api))


async def _ask_file(file: IO[bytes], ask: Callable[["Exported"], Awaitable[T]]) -> T:
    with progress("Reading the log") as report:
        log = LogFile(file, report)
        behind_screen, seat = await _holder(log)
    with progress("Playing it through") as log.report:
        history = Folded(log, behind_screen)
        await history.read_to_end()
    return await ask(Exported(history, seat))


class LogFile:
    """An export that reports how far it has been read, and lets Ctrl-C through."""

    def __init__(self, file: IO[bytes], report: OnProgress) -> None:
        self.report = report
        self.entries: int | None = None
        self._size, self._scanned = size_of(file), 0
        self._log = ExportedLog(file, self._note_scanned)
        self.table, self.promised = self._log.table, self._log.promised

    def _note_scanned(self, scanned: int) -> None:
        self._scanned = scanned

    async def read(self, first: int, count: int) -> Sequence[Entry]:
        await asyncio.sleep(0)
        entries = await self._log.read(first, count)
        self.report(*((first, self.entries) if self.entries else (self._scanned, self._size)))
        return entries


async def _holder(log: LogFile) -> tuple[bool, str | None]:
    """Whether it is the GM's export, and the seat of a whisper that it can read.

    Unsealing never reaches the entry that unseals, so anyone else's lacks some sealed part.
    """
    entries, behind_screen, seat = 0, True, None
    while batch := await log.read(entries + 1, 1_024):
        entries += len(batch)
        behind_screen &= all(isinstance(entry.sealed, bytes) for entry in batch)
        heard = next((entry for entry in batch if isinstance(entry.whisper, bytes)), None)
        if heard and (whisper := open_entry(heard).whisper):
            seat = whisper.reader
    if not entries:
        raise DamagedLog(1, "is missing: the log is empty")
    log.entries = entries
    return behind_screen, seat


class Served:
    def __init__(self, api: "Api") -> None:
        self._api = api

    async def rules(self) -> Json:
        return await served_rules(self._api)

    async def timeline(self) -> Json:
        return await self._api.get("/timeline")

    async def board(self, at: int) -> Json:
        return await self._api.get("/board", at=at)

    async def tally(self, at: int | None, encounter: int | None = None) -> Json:
        return await self._api.get("/tally", at=at, encounter=encounter)

    async def feed(self, after: int, at: int, limit: int) -> Json:
        return await self._api.get("/feed", after=after, at=at, limit=limit)


class Exported:
    def __init__(self, history: Folded, seat: str | None) -> None:
        self._history, self._seat = history, seat

    async def rules(self) -> Json:
        return installed_rules()[self._history.view.table.rules]

    async def timeline(self) -> Json:
        return plain(await timeline(self._history))

    async def board(self, at: int) -> Json:
        view = await replay.view_at(self._history, at)
        return plain({"seq": view.seq, "hash": view.hash.hex(), "board": board(view)})

    async def tally(self, at: int | None, encounter: int | None = None) -> Json:
        history = self._history
        if encounter:
            seq, counted = await tally_of_encounter(history, encounter)
        else:
            seq = at or history.view.seq
            counted = await tally(history, await replay.view_at(history, seq))
        return plain({"seq": seq, "tally": counted})

    async def feed(self, after: int, at: int, limit: int) -> Json:
        return plain(await replay.Pager(self._history, self._seat, at).after(after, limit))

    async def write(self, writer: recap.Writer, encounter: int | None, into: IO[bytes]) -> None:
        only = await find_encounter(self._history, encounter) if encounter else None
        async for piece in writer(self._history, self._seat, only):
            into.write(piece.encode())


def plain(value: Any) -> Json:
    """As it would have come over the wire."""
    return msgspec.json.decode(msgspec.json.encode(value), type=Json)


async def feed_between(history: History, first: int, last: int, at: int) -> list[Json]:
    """The items of those entries, struck as they stood just after entry `at`."""
    items: list[Json] = []
    after: int | None = first - 1
    with progress("Reading the feed") as report:
        while after is not None and after < last:
            page = await history.feed(after, at, min(_PAGE, 8 * (last - after)))
            items += [item for item in page["items"] if item["seq"] <= last]
            report(after - first, last - first)
            after = page.get("next")
    return items


def find_rounds(rounds: Sequence[Json], round_: int | None, encounter: int | None) -> list[Json]:
    """From a timeline: one round, or all those of an encounter. The default is the latest."""
    if not rounds:
        raise Failure("There has been no encounter yet")
    latest = rounds[-1]["encounter"]
    its_rounds = [each for each in rounds if each["encounter"] == (encounter or latest)]
    if not its_rounds:
        raise Failure(f"There is no encounter {encounter}: the latest is {latest}")
    found = [each for each in its_rounds if round_ in (None, each["round"])]
    if not found:
        number, last = its_rounds[-1]["encounter"], its_rounds[-1]["round"]
        raise Failure(f"Encounter {number} has no round {round_}: its last is {last}")
    return found

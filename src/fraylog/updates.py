"""What a client holds after each entry, and how that reaches whoever is listening."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

Json = dict[str, Any]

RECENT_ITEMS = 50
MOST_WAITING = 10_000


@dataclass(frozen=True, kw_only=True)
class Update:
    """The table just after one entry. Updates share their unchanged parts, so do not edit them."""

    seq: int
    hash: str
    feed: Sequence[Json] = ()
    """The entry's new items, or in a snapshot the latest ones."""
    board: Json = field(default_factory=dict, repr=False)
    tally: Json = field(default_factory=dict, repr=False)
    struck: Sequence[int] = ()
    restored: Sequence[int] = ()
    snapshot: bool = False
    """It does not follow from the update before, and replaces all that you hold."""
    reason: str | None = None
    """Why a snapshot came in the place of updates."""


def merge_patch(target: Any, patch: Any) -> Any:
    """RFC 7386. The target is left as it was."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value)
    return merged


def read_update(before: Update, message: Json) -> Update:
    """A `snapshot` or `update` message, applied to what came before."""
    board, tally = message.get("board", {}), message.get("tally", {})
    if not (is_snapshot := message["type"] == "snapshot"):
        board = merge_patch(before.board, board) if board else before.board
        tally = merge_patch(before.tally, tally) if tally else before.tally
    return Update(
        seq=message["seq"],
        hash=message["hash"],
        feed=message.get("feed", []),
        board=board,
        tally=tally,
        struck=message.get("struck", []),
        restored=message.get("restored", []),
        snapshot=is_snapshot,
        reason=message.get("reason"),
    )


def recent_items(items: Sequence[Json], update: Update) -> list[Json]:
    """The end of the feed after an update, with its struck items marked."""
    if update.snapshot:
        return list(update.feed)
    if update.struck or update.restored:
        items = [_marked(item, update) for item in items]
    return [*items, *update.feed][-RECENT_ITEMS:]


def _marked(item: Json, update: Update) -> Json:
    if item["seq"] in update.restored:
        return {name: value for name, value in item.items() if name != "struck"}
    return item | {"struck": True} if item["seq"] in update.struck else item


class Inbox:
    """One listener's updates. One that falls far behind gets a snapshot in their place."""

    def __init__(self, snapshot: Callable[[str | None], Update]) -> None:
        self._snapshot = snapshot
        self._waiting = deque([snapshot(None)])
        self._news = asyncio.Event()
        self._ending: BaseException | None = None

    def put(self, update: Update) -> None:
        if len(self._waiting) >= MOST_WAITING:
            self._waiting.clear()
            update = self._snapshot("too_far_behind")
        self._waiting.append(update)
        self._news.set()

    def end(self, ending: BaseException) -> None:
        """Raised once all that is waiting has been read."""
        self._ending = self._ending or ending
        self._news.set()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        while not self._waiting:
            if self._ending:
                raise self._ending
            self._news.clear()
            await self._news.wait()
        return self._waiting.popleft()

"""One Redis or a cluster behind the same few calls, with the client's own retries turned off."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from fraylog.server.store.errors import Unavailable, UnfitRedis

logger = logging.getLogger(__name__)

T = TypeVar("T")
Argument = bytes | str | int
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

_TIMEOUT_SECONDS = 5
_CALLS_AT_ONCE = 32
# A blind retry of a write can apply it twice, so the store decides for itself what to repeat.
_CLIENT: dict[str, Any] = {
    "retry": Retry(NoBackoff(), 0),
    "protocol": 2,
    "socket_timeout": _TIMEOUT_SECONDS,
    "socket_connect_timeout": _TIMEOUT_SECONDS,
    "max_connections": 256,
}


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


def unavailable(error: BaseException | str) -> Unavailable:
    text = str(error)
    logger.debug("Redis did not confirm", extra={"cause": text})
    if isinstance(error, exceptions.OutOfMemoryError) or "maxmemory" in text:
        return Unavailable("is out of memory")
    return Unavailable("cannot write to its disk" if "MISCONF" in text else "is not answering")


class Connection:
    def __init__(self, client: Redis | RedisCluster) -> None:
        self.client = client
        self.cluster = client if isinstance(client, RedisCluster) else None
        self._turns = asyncio.Semaphore(_CALLS_AT_ONCE)

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            single = Redis.from_url(url, **_CLIENT)
        except (ValueError, TypeError):
            raise UnfitRedis(
                "A Redis URL looks like redis://HOST:6379, rediss://… or unix://…"
            ) from None
        client: Redis | RedisCluster = single
        try:
            if await _is_clustered(single):
                await single.aclose()
                client = RedisCluster.from_url(url, require_full_coverage=False, **_CLIENT)
                await client.initialize()
        except (*FAILURES, TypeError) as error:
            await client.aclose()
            where = urlsplit(url).netloc.rpartition("@")[2] or urlsplit(url).path
            raise UnfitRedis(f"Cannot use the Redis at {where}: {error}") from None
        return cls(client)

    async def close(self) -> None:
        await self.client.aclose()

    async def call(self, *command: Argument, **options: Any) -> Any:
        """For commands that are safe to repeat, as all of the store's are."""
        async with self._turns:
            return await self.attempt(lambda: self._execute(*command, **options))

    async def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Any:
        async with self._turns:
            return await self.attempt(lambda: self.evaluate(script, keys, arguments))

    async def evaluate(
        self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]
    ) -> Any:
        try:
            return await self._execute("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except exceptions.NoScriptError:  # Redis forgets scripts when it restarts.
            return await self._execute("EVAL", script.source, len(keys), *keys, *arguments)

    async def _execute(self, *command: Argument, **options: Any) -> Any:
        execute: Callable[..., Awaitable[Any]] = self.client.execute_command
        return await execute(*command, **options)

    async def attempt(self, action: Callable[[], Awaitable[T]]) -> T:
        """Try once more if the connection was dead, as each one is after Redis restarts."""
        try:
            try:
                return await action()
            except exceptions.ConnectionError:
                return await action()
        except FAILURES as error:
            raise unavailable(error) from error

    async def on_each_primary(self, *command: Argument) -> list[Any]:
        if self.cluster is None:
            return [await self.call(*command)]
        await self.attempt(self.cluster.initialize)
        nodes = self.cluster.get_primaries()
        return [await self.call(*command, target_nodes=node) for node in nodes]

    def node_of(self, key: str) -> str:
        """The name of the node that holds a key, as far as the client knows."""
        if self.cluster is None:
            return ""
        try:
            node = self.cluster.get_node_from_key(key)
        except (*FAILURES, LookupError):
            return ""
        return node.name if node else ""

    def own_connection(self, node_name: str) -> AbstractConnection:
        """One that is not pooled and never times out, for listening."""
        if isinstance(self.client, Redis):
            pool = self.client.connection_pool
            kind, settings = pool.connection_class, pool.connection_kwargs
        elif node := self.client.get_node(node_name=node_name):
            kind, settings = node.connection_class, node.connection_kwargs
        else:
            raise exceptions.ConnectionError("The cluster has no such node")
        patient: dict[str, Any] = {**settings, "socket_timeout": None}
        return kind(**patient)


async def _is_clustered(client: Redis) -> bool:
    await client.ping()
    try:
        return bool((await client.info("cluster")).get("cluster_enabled"))
    except exceptions.ResponseError:  # Some hosts forbid INFO. The check of its settings says so.
        return False

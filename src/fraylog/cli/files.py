"""Files on their way in and out. Nobody is handed half a file."""

import asyncio
import io
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from fraylog.cli.arguments import is_link, link_in
from fraylog.cli.failures import MISUSE, Failure
from fraylog.cli.output.progress import progress
from fraylog.cli.output.terminal import say_lines, warn
from fraylog.links import Link
from fraylog.server.hosting.folder import replacing

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="The default is standard output."),
]


def open_input(source: str | Path) -> IO[bytes]:
    return sys.stdin.buffer if str(source) == "-" else Path(source).open("rb")


@contextmanager
def opened(source: str) -> Iterator[IO[bytes]]:
    """A file, standard input or a link's log, as a file that can be read at any place."""
    if is_link(source):
        with tempfile.TemporaryFile() as copy:
            asyncio.run(download(link_in(source), "/log", copy))
            yield copy
        return
    if "#" in source and "/t/" in source and not Path(source).exists():
        raise Failure("A link must start with http:// or https://", MISUSE)
    with open_input(source) as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield copy


def size_of(file: IO[bytes]) -> int:
    return file.seek(0, os.SEEK_END)


async def download(link: Link, route: str, into: IO[bytes]) -> None:
    from fraylog.api import Api, no_fraylog  # Work on a file has no need of aiohttp.

    with progress("Downloading") as report:
        async with Api.at_table(link) as api, api.open("GET", route) as reply:
            if reply.content_type == "text/html":  # Such as a tunnel's sign-in page.
                raise no_fraylog(link.server, reply.status)
            promised = reply.headers.get("Fraylog-Entries", "")
            lines, expected = 0, int(promised) + 1 if promised.isdecimal() else None
            async for chunk in reply.content.iter_any():
                into.write(chunk)
                report(lines := lines + chunk.count(b"\n"), expected)
    # Behind a proxy that speaks HTTP/1.0, a download that was cut looks like one that ended.
    if expected and lines < expected:
        raise Failure(f"The log came with {max(0, lines - 1):,} of its {expected - 1:,} entries")


def destination(output: Path | None) -> Path | None:
    """Where `--output` leads. None is standard output."""
    path = None if str(output) == "-" else output
    if path and path.exists() and not path.is_file():
        raise Failure(f"Cannot write {path}: it is not a file. Leave out --output to use a pipe")
    return path


def deliver(content: IO[bytes], path: Path | None) -> None:
    if path:
        save(content, path)
        warn(f"Saved {path}.")
    elif sys.stdout.isatty():
        say_lines([line.rstrip("\n")] for line in io.TextIOWrapper(content, "utf-8-sig"))
    else:
        shutil.copyfileobj(content, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def save(content: IO[bytes], path: Path) -> None:
    """The path gets all of it, or stays as it was. A new file is its owner's alone."""
    target = path.resolve()
    try:
        with replacing(target, f".fraylog-{secrets.token_hex(8)}") as file:
            shutil.copyfileobj(content, file)
            if target.exists():
                shutil.copymode(target, file.name)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}") from None

"""`fraylog export`."""

import asyncio
import io
import shutil
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.arguments import LinkText, link_in
from fraylog.cli.failures import Failure
from fraylog.cli.files import download, save
from fraylog.cli.terminal import say_lines, warn


class Format(StrEnum):
    LOG = "log"
    MARKDOWN = "markdown"
    CSV = "csv"


_ROUTES = {Format.LOG: "/log", Format.MARKDOWN: "/recap.md", Format.CSV: "/rolls.csv"}


def export(
    link: LinkText,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="The whole log, a recap by round, or one row for each die.",
        ),
    ] = Format.LOG,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The default is standard output."),
    ] = None,
) -> None:
    """Save a table's log, recap or rolls."""
    table = link_in(link)
    path = None if str(output) == "-" else output
    if path and path.exists() and not path.is_file():
        raise Failure(f"Cannot write {path}: it is not a file. Leave out --output to use a pipe")
    # It has no name until it is whole, so even a killed download leaves nothing behind.
    with tempfile.TemporaryFile() as whole:
        asyncio.run(download(table, _ROUTES[form], whole))
        whole.seek(0)
        if path:
            save(whole, path)
            warn(f"Saved {path}.")
        elif sys.stdout.isatty():
            say_lines([line.rstrip("\n")] for line in io.TextIOWrapper(whole, "utf-8-sig"))
        else:
            shutil.copyfileobj(whole, sys.stdout.buffer)
            sys.stdout.buffer.flush()

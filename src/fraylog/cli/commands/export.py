"""`fraylog export`."""

import asyncio
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.arguments import LinkOrFile, OneEncounter, is_link, link_in
from fraylog.cli.failures import MISUSE, Failure
from fraylog.cli.files import Output, deliver, destination, download
from fraylog.cli.history import ask_file
from fraylog.projections.history import recap


class Format(StrEnum):
    LOG = "log"
    MARKDOWN = "markdown"
    CSV = "csv"


_ROUTES = {Format.LOG: "/log", Format.MARKDOWN: "/recap.md", Format.CSV: "/rolls.csv"}
_WRITERS: dict[Format, recap.Writer] = {
    Format.MARKDOWN: recap.markdown,
    Format.CSV: recap.rolls_csv,
}


def export(
    source: LinkOrFile,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="The whole log, a recap by round, or one row for each die.",
        ),
    ] = Format.LOG,
    output: Output = None,
    encounter: OneEncounter = None,
) -> None:
    """Save a table's log, recap or rolls. A log export gives the last two with no server."""
    if form is Format.LOG and encounter:
        raise Failure("A log is always whole: --encounter needs --format markdown or csv", MISUSE)
    from_file = not is_link(source) and (source == "-" or Path(source).exists())
    if form is Format.LOG and from_file:
        raise Failure("A file is a log already: give --format markdown or csv", MISUSE)
    path = destination(output)
    # It has no name until it is whole, so even a killed download leaves nothing behind.
    with tempfile.TemporaryFile() as whole:
        if is_link(source) or form is Format.LOG:
            route = _ROUTES[form] + (f"?encounter={encounter}" if encounter else "")
            asyncio.run(download(link_in(source), route, whole))
        else:
            ask_file(source, lambda log: log.write(_WRITERS[form], encounter, whole))
        whole.seek(0)
        deliver(whole, path)

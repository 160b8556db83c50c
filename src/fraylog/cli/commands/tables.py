"""The host's commands: `fraylog new` and `fraylog import`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Annotated

import typer

from fraylog.api import Api, new_command_id
from fraylog.cli.arguments import AsJson, is_link
from fraylog.cli.commands.roster import load_roster
from fraylog.cli.failures import MISUSE, Failure
from fraylog.cli.files import opened, size_of
from fraylog.cli.host import DataDir, Server, as_host, find_host
from fraylog.cli.output.progress import progress
from fraylog.cli.output.terminal import Line, Styled, count, hanging, say_json, say_lines
from fraylog.cli.systems import Rules
from fraylog.errors import Refused, Unreachable
from fraylog.updates import Json

_UPLOAD_BYTES = 256 * 1024


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The table's name.")],
    rules: Rules,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Combatants to add: CSV, TSV, YAML, JSON or .xlsx."),
    ] = None,
    server: Server = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Make a table, and print its links."""
    combatants = None if roster is None else load_roster(roster, rules)
    made = asyncio.run(_make(find_host(server, data_dir), name, rules, combatants))
    if as_json:
        say_json(made)
        return
    added = f", with {count(len(made['combatants']), 'combatant')}" if combatants else ""
    say_lines([[Styled(name, "bold"), f" is set{added}."], *link_lines(made["links"])])


def import_log(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A GM's log export; - is standard input.")
    ],
    server: Server = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Make a table from a GM's log export, after an audit."""
    if is_link(file):
        raise Failure("Import takes a file. Make one with: fraylog export GM_LINK -o FILE", MISUSE)
    with opened(file) as log:
        made = asyncio.run(_upload(find_host(server, data_dir), log))
    if as_json:
        say_json(made)
        return
    entries = count(made["entries"], "entry", "entries")
    imported: Line = [f"Imported {entries}, up to the hash {made['head']}."]
    note = hanging([], made["note"]) if "note" in made else []
    say_lines([imported, *note, *link_lines(made["links"])])


def link_lines(links: Json) -> list[Line]:
    # Each has a line to itself, so that it can be copied whole from a narrow terminal.
    whose = {
        "gm": "The GM's link. Keep it to yourself:",
        "invite": "The invite, for players:",
        "spectator": "For spectators, and for fraylog watch:",
    }
    lines: list[Line] = []
    for role, words in whose.items():
        lines.append([f"  {words}"])
        lines.append(["    ", Styled(links[role], "cyan")])
    return lines


async def _make(host: tuple[str, str], name: str, rules: str, roster: bytes | None) -> Json:
    async with as_host(*host) as api:
        made = await api.call("POST", "/tables", json={"name": name, "rules": rules})
        if roster is None:
            return made
        try:
            ack = await add_roster(api.server, made, roster, new_command_id())
        except BaseException:
            with suppress(Refused, Unreachable):  # Nobody has its links yet.
                await api.call("DELETE", f"/tables/{made['table']}")
            raise
        return made | {"combatants": ack["combatants"]}


async def add_roster(server: str, made: Json, roster: bytes, command_id: str) -> Json:
    async with Api(server, made["tokens"]["gm"], made["table"]) as gm:
        return await gm.insist("POST", "/roster", params={"id": command_id}, data=roster)


async def _upload(host: tuple[str, str], log: IO[bytes]) -> Json:
    size = size_of(log)
    async with as_host(*host) as api:
        with progress("Importing") as report:

            async def chunks() -> AsyncIterator[bytes]:
                log.seek(0)
                while chunk := log.read(_UPLOAD_BYTES):
                    yield chunk
                    report(log.tell(), size)
                report(0, None)  # The server audits it now, and cannot say for how long.

            headers = {"Content-Length": str(size), "Content-Type": "application/x-ndjson"}
            try:
                return await api.call(
                    "POST", "/imports", patience=None, data=chunks(), headers=headers
                )
            except Unreachable as error:
                doubt = "It may have been imported: the host link lists the tables"
                raise Failure(f"{error}. {doubt}") from None

"""Finding a table's header row, and settling what each of its columns holds."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from fraylog.domain.engine.system import AnySystem
from fraylog.domain.roster import limits, namesakes, secrecy, unknown_names
from fraylog.domain.roster.findings import Findings, Place, is_set_aside
from fraylog.domain.roster.tables import attacks, rivals
from fraylog.domain.roster.tables.cells import Row, is_dash, is_figure, letters
from fraylog.domain.roster.tables.columns import Column, headers, lists_of, read_header, singular
from fraylog.domain.systems import SYSTEMS
from fraylog.domain.user_input import quoted, spelling, tidy


class Heading(NamedTuple):
    text: str
    columns: list[Column]
    """More than one where the row decides, as between a weapon's damage and a spell's."""
    items: list[int]
    """The positions of the weapon or spell columns that it may describe."""


class Found(NamedTuple):
    row: Row
    is_sure: bool
    """It has `name`, and another of our columns."""
    known: int

    @property
    def score(self) -> tuple[bool, int, int]:
        return self.is_sure, self.known, len(self.row.cells)


def find_header(rows: Iterable[Row]) -> Found | None:
    """The first row that is surely a header in some system, or else the likeliest."""
    likely: list[tuple[tuple[bool, bool, int], Found]] = []
    names_at: int | None = None
    for row in islice(rows, limits.ROWS_ABOVE_HEADER + 1):
        known = _known(row)
        # Below a likely header, a creature called Guard or a role of NPC makes no better one.
        is_data = any(map(is_figure, row.cells.values())) and len(known) * 2 <= len(row.cells)
        if is_data and any(len(found.row.cells) > 1 for _, found in likely):
            continue
        known = {at: name for at, name in known.items() if at != names_at or name == "name"}
        named = [at for at, name in known.items() if name == "name"]
        if named and len(known) > len(named):
            return Found(row, True, len(known))
        is_wide = len(row.cells) > 1
        if named and is_wide and names_at is None:
            names_at = named[0]
        # A cell can read as a header too, so a row without `name` must be mostly headers.
        if named or (is_wide and len(known) * 2 >= len(row.cells)):
            says_name = any("name" in spelling(row.cells[at]) for at in named)
            rank = (bool(named), is_wide, says_name if named else len(known))
            likely.append((rank, Found(row, False, len(known) + bool(named))))
    return max(likely, key=lambda pair: pair[0])[1] if likely else None


def _known(row: Row) -> dict[int, str]:
    """What each cell would be the header of, in any system."""
    texts = dict(islice(row.cells.items(), limits.COLUMNS))
    return {at: "name" for at, text in texts.items() if rivals.may_hold_names(text)} | {
        at: columns[0].name
        for system in SYSTEMS.values()
        for at, text in texts.items()
        if (columns := read_header(system, text)[0] or read_header(system, text, "_" in text)[0])
    }


def read_headings(
    header: Row, body: list[Row], system: AnySystem, findings: Findings
) -> dict[int, Heading]:
    """The columns that are ours, by position. The others get a note or a fault."""
    unknown_names.refuse_other_system(header.cells.values(), system, findings)
    read = {at: read_header(system, text) for at, text in header.cells.items()}
    ours = {at: meaning for at, meaning in read.items() if meaning[0]}
    rest = {at: text for at, text in header.cells.items() if at not in ours}
    ours |= {at: found for at in rest if (found := attacks.meaning(at, header, body, system))}
    ours |= namesakes.our_columns(rest, body, system)
    ours = dict(sorted(rivals.settle(ours, header.cells, body, system).items()))
    repeats = Counter(spelling(text) for text in header.cells.values())
    headings = {}
    for at, (columns, number) in ours.items():
        lists = lists_of(columns, system)
        items = [
            item
            for item, ([first, *_], its_number) in ours.items()
            if first.starts_item and first.within in lists and its_number == number
        ]
        if repeats[spelling(header.cells[at])] > 1:
            items = [item for item in items if item < at][-1:] or items
        headings[at] = Heading(tidy(header.cells[at]), columns, items)
    _check_unknown(header, body, headings, system, findings)
    return headings


def _check_unknown(
    header: Row,
    body: list[Row],
    headings: dict[int, Heading],
    system: AnySystem,
    findings: Findings,
) -> None:
    known = headers(system)
    names = {word: columns[0].name for word, columns in known.items()}
    fields = {word: columns[0].field for word, columns in known.items()}
    given = {column.name for heading in headings.values() for column in heading.columns}
    filled = {at for row in body for at in row.cells}
    for at in sorted((filled | header.cells.keys()) - headings.keys())[: limits.COLUMNS]:
        if (text := header.cells.get(at)) is None:
            findings.note(f"Ignored column {letters(at)}, which has no header.")
            continue
        cells = [row.cells[at] for row in body if not is_dash(row.cells.get(at, "-"))]
        place = Place(header.number, tidy(text))
        ignored = unknown_names.ignored("column", text, system)
        if is_set_aside(text):
            findings.note(ignored)
        elif columns := read_header(system, text)[0]:
            findings.note(f"{ignored} {_why_not(columns[0])}")
        elif hint := namesakes.column_hint(text, system):
            findings.note(f"{ignored} {hint}")
        elif doubt := secrecy.fault_of(text, cells):
            findings.fault(doubt, place)
        elif cells and (name := namesakes.column_meant(text, given, system)):
            findings.fault(unknown_names.misspelt(text, name), place)
        elif cells and (word := unknown_names.meant(text, fields)) and names[word] not in given:
            given.add(names[word])
            findings.fault(unknown_names.misspelt(text, names[word]), place)
        else:
            findings.note(ignored + secrecy.warning(text, cells))
    if "name" not in given:
        findings.fault("the header has no column called name", Place(header.number))
    for heading in headings.values() if "side" not in given else ():
        if rivals.names_allies(heading.text):
            findings.note(
                f"Those under {quoted(heading.text)} are added as foes. "
                "For the party, add a column side that says party."
            )


def _why_not(column: Column) -> str:
    """Why a column is left out, though it is called as one of ours is."""
    if column.within is None:
        return f"Another gives {column.name}."
    item = singular(column.within)
    return f"If it describes a {item}, call it {item}_{column.field.name}."

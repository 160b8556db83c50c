"""A GM's own columns for an attack, which may lack its name or keep its damage type apart."""

import re
from collections.abc import Collection

from fraylog.domain.engine.system import AnySystem
from fraylog.domain.roster.annotated import taken_apart
from fraylog.domain.roster.findings import Findings
from fraylog.domain.roster.tables.cells import Row, is_figure, says_none
from fraylog.domain.roster.tables.columns import Column, read_header
from fraylog.domain.user_input import match_key, quoted, spelling

_ATTACK = re.compile(r"(?:main|primary)?attack(s?)(\d?)(?:name)?")
_BONUS = re.compile(r"(?:attack|hit)(\d?)")
_TYPE = re.compile(r"(?:damage|dmg)?\d?type\d?")
_UNNAMED = "Attack"
_BEFORE_THE_REST = -1


def meaning(
    at: int, header: Row, body: list[Row], system: AnySystem
) -> tuple[list[Column], int] | None:
    """As `read_header`, for a column such as Attack, which holds either names or bonuses."""
    word = spelling(header.cells[at])
    found = _ATTACK.fullmatch(word) or _BONUS.fullmatch(word)
    if not found or not (cells := _cells(at, [row for row in body if row.cells != header.cells])):
        return None
    number = found[found.re.groups]
    if all(map(is_figure, cells)):
        is_a_bonus = _BONUS.fullmatch(word) and _position("damage", number, header, system)
        meant = "attack_bonus" if is_a_bonus else None
    elif found.re is _ATTACK:
        # With no numbers in it or beside it, it is likely to be prose, which release 1 ignored.
        has_numbers = not found[1] and all(taken_apart({"name": cell}) for cell in cells)
        is_a_name = word == "attack" or has_numbers or _position("damage", number, header, system)
        meant = "weapon" if is_a_name else None
    else:
        meant = None
    if meant is None or _position(meant, number, header, system):
        return None
    return read_header(system, meant + number)


def completed(
    header: Row, body: list[Row], system: AnySystem, findings: Findings
) -> tuple[Row, list[Row]]:
    """With each damage type after its damage, and a name for an attack that has only numbers."""
    for at, text in header.cells.items():
        is_a_type = _TYPE.fullmatch(spelling(text)) and _are_types(_cells(at, body), system)
        if is_a_type and (damage := _position("damage", re.sub(r"\D", "", text), header, system)):
            header = header._replace(cells={i: t for i, t in header.cells.items() if i != at})
            body = [_joined(row, damage[0], at) for row in body]
    read = {
        at: meaning(at, header, body, system) or read_header(system, text)
        for at, text in header.cells.items()
    }
    parts = {c[0].field.name: at for at, (c, number) in read.items() if c and number == 1}
    is_named = any(columns[0].starts_item for columns, _ in read.values() if columns)
    if is_named or not parts.keys() >= {"attack_bonus", "damage"}:
        return header, body
    findings.note(f"No column names a weapon, so each is called {quoted(_UNNAMED)}.")
    numbers = (parts["attack_bonus"], parts["damage"])
    header, *body = (
        row._replace(cells={_BEFORE_THE_REST: _UNNAMED} | row.cells)
        if any(_cells(at, [row]) for at in numbers)
        else row
        for row in (header, *body)
    )
    return header, body


def _position(name: str, number: str, header: Row, system: AnySystem) -> list[int]:
    """Of the columns that mean the same as this one, for the row's weapon of that number."""
    columns, place = read_header(system, name + number)
    read = {at: read_header(system, text) for at, text in header.cells.items()}
    return [at for at, (own, n) in read.items() if own and (own[:1], n) == (columns[:1], place)]


def _cells(at: int, body: list[Row]) -> list[str]:
    return [row.cells[at] for row in body if not says_none(row.cells.get(at, "-"))]


def _are_types(cells: Collection[str], system: AnySystem) -> bool:
    return any(match_key(cell) in system.damage_types for cell in cells)


def _joined(row: Row, damage: int, kind: int) -> Row:
    cells = {at: cell for at, cell in row.cells.items() if at != kind}
    if _cells(damage, [row]) and _cells(kind, [row]):
        cells[damage] += f" {row.cells[kind]}"
    return row._replace(cells=cells) if cells else row

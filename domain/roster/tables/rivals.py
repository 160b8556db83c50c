"""Headers that are ours only where the table has nothing better, or whose cells say otherwise."""

import re
from collections.abc import Mapping

from fraylog.domain.engine.system import AnySystem
from fraylog.domain.roster.findings import is_set_aside
from fraylog.domain.roster.tables.cells import Row, is_dash
from fraylog.domain.roster.tables.columns import Column, lists_of, read_header, singular
from fraylog.domain.roster.unknown_names import is_kind_of_creature
from fraylog.domain.user_input import spelling

Meanings = dict[int, tuple[list[Column], int]]
"""By position, as `read_header` has them."""

_ALLY = r"player(?:character)?s?|pcs?|party(?:members?)?|members?|hero(?:es)?|adventurers?"
_ANYONE = rf"""(?:{_ALLY}|char(?:acter)?s?|enem(?:y|ies)|foes?|opponents?|adversar(?:y|ies)
                 |monsters?|creatures?|npcs?|combatants?|participants?|units?|tokens?)"""
_NAME = re.compile(
    rf"names|who|(?:names?of)?{_ANYONE}(?:(?:/|&|or|and){_ANYONE})*(?:['’]?s?names?|\(s\))?",
    re.VERBOSE,
)
_PERSON = re.compile(r"(?:names?of)?players?(?:['’]?s?names?|\(s\))?")
_PLAINLY_MEANT = re.compile(r"max|bonus|mod")


def may_hold_names(header: str) -> bool:
    """Such as Enemy, or Party Member Name."""
    return len(header) < 40 and not is_set_aside(header) and bool(_NAME.fullmatch(spelling(header)))


def names_allies(header: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_ALLY})(?:names?)?", spelling(header)))


def settle(
    ours: Meanings, texts: Mapping[int, str], body: list[Row], system: AnySystem
) -> Meanings:
    """With a column for names if it lacks one, and without those that are the GM's own."""
    kept = {
        at: meaning
        for at, meaning in ours.items()
        if not _yields(at, ours, texts) and not _is_of_the_creature(at, ours, texts, body, system)
    }
    if any(columns[0].name == "name" for columns, _ in kept.values()):
        return kept
    named = [at for at, text in texts.items() if at not in kept and may_hold_names(text)]
    characters = [at for at in named if not _PERSON.fullmatch(spelling(texts[at]))]
    return kept | dict.fromkeys(characters or named, read_header(system, "name"))


def _yields(at: int, ours: Meanings, texts: Mapping[int, str]) -> bool:
    """Beside Max HP, HP is what is left. Beside Init Mod, Initiative is what was rolled."""
    rivals = [other for other in ours if ours[other] == ours[at]]
    plain = [other for other in rivals if _PLAINLY_MEANT.search(spelling(texts[other]))]
    return bool(plain) and at not in plain


def _is_of_the_creature(
    at: int, ours: Meanings, texts: Mapping[int, str], body: list[Row], system: AnySystem
) -> bool:
    """A Type of undead is no weapon's type, and a Class with no spell beside it is no spell's."""
    columns, _ = ours[at]
    lists = lists_of(columns, system)
    if any(c.field.quick or c.starts_item or c.is_sparse or not c.within for c in columns) or any(
        spelling(texts[at]).startswith(singular(field)) for field in lists
    ):
        return False
    items = {
        i for i, ([first, *_], _) in ours.items() if first.starts_item and first.within in lists
    }
    rows = [row.cells for row in body if at in row.cells and not is_dash(row.cells[at])]
    beside_an_item = any(not is_dash(cells.get(item, "-")) for cells in rows for item in items)
    if not beside_an_item:
        return bool(rows)
    # A table that we saved reads back the same, whatever its weapons' types are called.
    is_saved = texts[at] == columns[0].name and any(c[0].field.keyed_by for c, _ in ours.values())
    return not is_saved and sum(is_kind_of_creature(row[at]) for row in rows) * 2 >= len(rows)

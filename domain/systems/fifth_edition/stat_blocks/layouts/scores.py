"""The six scores: in a row or a column, and with the 2024 layout's saves or without."""

import re

from fraylog.domain.systems.fifth_edition.stat_blocks import words
from fraylog.domain.systems.fifth_edition.vocabulary import ABILITIES
from fraylog.domain.user_input import plain_signs

_ANY_CASE = re.IGNORECASE | re.ASCII
"""Or İ and ſ would pass for i and s, in a name that is then no ability's."""
_HEADS = r"(?:mod(?:ifier)?|save|score|stat|ability)(?![a-z])"
_SHORT = words.any_of(f"{name[0]} ?{name[1:3]}" for name in ABILITIES)
"""A PDF may set a space after the first of its small capitals, and a page none between cells."""
_NAME = rf"(?:{words.any_of(ABILITIES)}|{_SHORT})(?=[^a-z]|$|{_SHORT})"
_CELL = re.compile(
    rf"[\s:,;]*+(?:{_HEADS}|(?P<name>{_NAME})|(?P<score>[1-9]\d?+(?!\d))"
    r"|(?P<modifier>\(\s*[+-]?\s*\d\d?\s*\)|[+-]\s?\d\d?+(?!\d)|0))",
    _ANY_CASE,
)
_START = re.compile(
    rf"(?:\b{_HEADS}\s+){{0,12}}\bs ?tr(?:ength)?(?=[^a-z]|dex)(?!:?\s*[+-])", _ANY_CASE
)
_SIX = len(ABILITIES)


def find_table(text: str) -> tuple[int, int] | None:
    """Where it starts and ends."""
    if not (start := _START.search(text := plain_signs(text))):
        return None
    end = start.start()
    while cell := _CELL.match(text, end):
        end = cell.end()
    return start.start(), end


def read_table(table: str) -> tuple[dict[str, int], dict[str, int]]:
    """The scores, and the saves that are more than their modifiers. Raises a ValueError."""
    names: list[str] = []
    rows: list[list[int]] = []
    for cell in _CELL.finditer(plain_signs(table)):
        if cell["name"]:
            names.append(words.ability(cell["name"].replace(" ", "")))
        elif cell["score"]:
            rows.append([int(cell["score"])])
        elif cell["modifier"] and rows:
            rows[-1].append(int(re.sub(r"[\s()]", "", cell["modifier"])))
    if sorted(names) != sorted(ABILITIES) or len(rows) != _SIX:
        raise ValueError(f"expected six abilities and six scores, not {len(names)} and {len(rows)}")
    if len(below := rows[-1][1:]) >= _SIX:  # The modifiers have a row of their own.
        rows = [[row[0], *below[place::_SIX]] for place, row in enumerate(rows)]
    by_name = dict(zip(names, rows, strict=True))
    saves = {name: row[2] for name, row in by_name.items() if row[2:] and row[2] != row[0] // 2 - 5}
    return {name: row[0] for name, row in by_name.items()}, saves

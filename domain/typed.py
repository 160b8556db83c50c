"""Values as people type them. Each reader raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－", "-") | {"＋": "+"})
_WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,15})(?:[.,]0{1,2})?")
_YES = frozenset({"yes", "y", "x", "true", "t", "on", "1", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "f", "off", "0", "-"})


def plain_signs(text: str) -> str:
    return text.translate(_SIGNS)


def tidy(text: str) -> str:
    """One line, with no stray spaces and with accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def match_key(name: str) -> str:
    """What two names share if they differ only in letter case or spacing."""
    return tidy(name).casefold()


def word_key(word: str) -> str:
    """The same for our own words, where `Dodge bonus` is `dodge_bonus`."""
    return match_key(word.replace("_", " ").replace("-", " ")).replace(" ", "_")


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def suggestion(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word_key(word[:80]), known, n=1, cutoff=0.7)
    return f" (did you mean {close[0]}?)" if close else ""


def read_number(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    # Three zeros after a point are left out: 1.000 is a thousand in half the world.
    if isinstance(value, str) and (found := _WHOLE_NUMBER.fullmatch(plain_signs(tidy(value)))):
        return int(found[1] + found[2])
    raise ValueError(f"{quoted(value)} is not a whole number")


def read_flag(value: object) -> bool:
    word = match_key(str(value)) if isinstance(value, str | int) else ""
    if word in _YES or word in _NO:
        return word in _YES
    raise ValueError(f"{quoted(value)} is neither yes nor no")


def read_choice(value: object, choices: Collection[str]) -> str:
    word = word_key(str(value)) if isinstance(value, str | int) else ""
    for choice in choices:
        if word == word_key(choice):
            return choice
    raise ValueError(
        f"{quoted(value)} is not one of {', '.join(choices)}{suggestion(word, choices)}"
    )


def read_name(value: object, longest: int) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{quoted(value)} is not text")
    name = tidy(str(value))
    if not 1 <= len(name) <= longest:
        raise ValueError(f"needs 1 to {longest} characters, and has {len(name)}")
    return name

"""A feed item as a line of the terminal, and opened to show how it came about."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from fraylog.cli.terminal import Line, Styled, hanging
from fraylog.updates import Json

KIND_STYLES = {
    "attack": "",
    "defense": "",
    "roll": "magenta",
    "declaration": "italic",
    "initiative": "",
    "adjustment": "green",
    "correction": "bold yellow",
    "turn": "cyan",
    "round": "bold cyan",
    "encounter": "bold cyan",
    "combatant": "",
    "condition": "yellow",
    "rest": "green",
    "prompt": "dim",
    "seat": "dim",
    "table": "dim",
}
_OUTCOME_STYLES = {"hit": "red", "pending": "yellow", "dodged": "green", "blocked": "green"}
_INDENT = " " * 11


def feed_lines(items: Iterable[Json], details: bool = False) -> Iterator[Line]:
    for item in items:
        yield from _told(item)
        if details:
            for text in _opened(item):
                yield from hanging([_INDENT], text, "dim")


def _told(item: Json) -> list[Line]:
    # A mark starts one cell before any text can, so that no name can stand in for one.
    marks = ",".join(mark for mark in ("struck", "secret") if item.get(mark))
    style = _OUTCOME_STYLES.get(item.get("outcome", ""), KIND_STYLES.get(item["kind"], ""))
    if item.get("struck"):
        style = "dim strike"
    elif item.get("critical") or item.get("double_hit"):
        style += " bold"
    lead = [Styled(f"{item['seq']:>5} ", "dim"), Styled(f"{marks}: " if marks else " ", "yellow")]
    return hanging(lead, item["text"], style)


def _opened(item: Json) -> Iterator[str]:
    if "rolls" not in item and "dice" not in item:
        return
    when = datetime.fromtimestamp(item["at"] // 1000).astimezone()
    yield f"Declared by {item.get('by_name', 'someone unseen')} at {when:%Y-%m-%d %H:%M:%S %Z}"
    if "dice" in item:
        what = item.get("notation", item["kind"].title())
        yield f"{what}: {_sum(item, item.get('total'))}"
    for roll in item.get("rolls", ()):
        yield from _d20(roll)
    if reaction := item.get("reaction"):
        yield ": ".join(filter(None, [reaction["choice"].title(), _sum(reaction, None)]))
    for what, blows in (("Damage", item.get("hits", ())), ("Stopped", item.get("stopped", ()))):
        for blow in blows:
            weapon = f" from {blow['weapon']}" if "weapon" in blow else ""
            strength = f" at Hit Strength {blow['hit_strength']}" if "hit_strength" in blow else ""
            yield f"{what}{weapon}{strength}: {_damage(blow)}"


def _d20(roll: Json) -> Iterator[str]:
    what = "Attack roll" if roll["by"] == "attacker" else "Defense roll"
    weapon = f" with {roll['weapon']}" if "weapon" in roll and roll["by"] == "attacker" else ""
    withheld = "" if "total" in roll else " (the rest is behind the screen)"
    yield f"{what}{weapon}: {_sum(roll, roll.get('total'))}{withheld}"
    if "against" in roll:
        parts = ", ".join(_modifiers(roll.get("against_modifiers", ())))
        yield f"Against {roll['against_name']} {roll['against']}" + (f": {parts}" if parts else "")
    else:
        yield f"Against {roll['against_name']}, which is behind the screen"
    if "rule" in roll:
        yield f"Rule: {roll['rule']}"


def _damage(blow: Json) -> str:
    """A Block, or the floor of 0, makes it differ from what was rolled."""
    if "modifiers" not in blow:
        return _sum(blow, blow["damage"])
    rolled = sum(die["face"] for die in blow.get("dice", ()) if not die.get("dropped"))
    rolled += sum(modifier["value"] for modifier in blow["modifiers"])
    lands = "" if rolled == blow["damage"] else f", which lands as {blow['damage']}"
    return _sum(blow, rolled) + lands


def _sum(thrown: Json, total: int | None) -> str:
    parts = ", ".join(
        [*map(_die, thrown.get("dice", ())), *_modifiers(thrown.get("modifiers", ()))]
    )
    return " = ".join(filter(None, [parts, "" if total is None else str(total)]))


def _modifiers(modifiers: Sequence[Json]) -> list[str]:
    return [f"{modifier['name']} {modifier['value']:+}" for modifier in modifiers]


def _die(die: Json) -> str:
    notes = [note for note in ("typed", "dropped") if die.get(note)]
    if die["label"] == "critical":
        notes.insert(0, "critical die")
    if "carried" in die:
        notes.append(f"from entry {die['carried']}")
    shown = f"d{'F' if die.get('fudge') else die['sides']} shows {die['face']}"
    return f"{shown} ({', '.join(notes)})" if notes else shown

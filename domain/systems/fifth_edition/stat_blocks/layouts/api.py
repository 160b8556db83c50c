"""Monsters in the JSON of the 5e SRD API, put back into a stat block's words.

An action is read from its `desc`. Its `damage` list mixes sums with alternatives.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from fraylog.domain.systems.fifth_edition.stat_blocks.block import Block, Entry, Section, Statistic
from fraylog.domain.systems.fifth_edition.stat_blocks.layouts.markup import unmarked
from fraylog.domain.systems.fifth_edition.vocabulary import ABILITIES

_OWN_KEYS = {"proficiencies", "special_abilities", "hit_points_roll", "index"}
_LINKS = {"index", "url", "image", "updated_at", "_id"}
_BETWEEN = re.compile(r"[\s,]*")


class _Named(Struct):
    name: str


class _Armor(Struct):
    value: int
    type: str = ""
    desc: str = ""
    armor: list[_Named] = []
    spell: _Named | None = None
    condition: _Named | None = None


class _Proficiency(Struct):
    value: int
    proficiency: _Named


class _Usage(Struct):
    type: str
    times: int | None = None
    times_in_lair: int | None = None
    min_value: int | None = None
    rest_types: list[str] = []


class _Spellcasting(Struct):
    spells: "list[_Entry]" = []


class _Entry(Struct):
    name: str
    desc: str = ""
    usage: _Usage | None = None
    spellcasting: _Spellcasting | None = None


class _Monster(Struct):
    name: str
    armor_class: int | list[_Armor]
    hit_points: int
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    size: str = ""
    type: str = ""
    subtype: str | None = None
    alignment: str = ""
    desc: str | list[str] | None = None
    hit_dice: str | None = None
    hit_points_roll: str | None = None
    speed: str | dict[str, str | int | bool] = ""
    senses: str | dict[str, str | int | bool] = ""
    languages: str | None = None
    proficiencies: list[_Proficiency] = []
    damage_vulnerabilities: list[str | _Named] = []
    damage_resistances: list[str | _Named] = []
    damage_immunities: list[str | _Named] = []
    condition_immunities: list[str | _Named] = []
    challenge_rating: float | str | None = None
    xp: int | None = None
    proficiency_bonus: int | None = None
    forms: list[_Named] = []
    special_abilities: list[_Entry] | None = None
    actions: list[_Entry] | None = None
    bonus_actions: list[_Entry] | None = None
    reactions: list[_Entry] | None = None
    legendary_actions: list[_Entry] | None = None


def is_json(text: str) -> bool:
    return re.match(r'[\s\[]*+\{\s*+"', text) is not None


def blocks(text: str) -> Iterator[Block] | None:
    """None for plain sheets."""
    if '"hit_points"' not in text:
        return None
    try:
        whole = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if not any(f'"{key}"' in text for key in _OWN_KEYS):
            return None
        broken = Block(error.lineno)
        broken.fault(f"this JSON is broken or cut short: {error.msg}", error.lineno)
        return iter([broken])
    except (ValueError, RecursionError):
        return None
    monsters = whole if isinstance(whole, list) else [whole]
    if not any(isinstance(each, dict) and _is_the_apis(each) for each in monsters):
        return None
    lines = _lines(text, len(monsters)) if isinstance(whole, list) else [1]
    return map(_block, monsters, lines)


def _is_the_apis(monster: dict[str, object]) -> bool:
    listed = isinstance(monster.get("armor_class"), list)
    return "hit_points" in monster and (listed or not _OWN_KEYS.isdisjoint(monster))


def _lines(text: str, count: int) -> Iterator[int]:
    """Where each item of a list starts."""
    decoder = json.JSONDecoder(strict=False)
    line, start, end = 1, 0, text.index("[") + 1
    for _ in range(count):
        gap = _BETWEEN.match(text, end)
        assert gap
        line += text.count("\n", start, gap.end())
        yield line
        _, end = decoder.raw_decode(text, start := gap.end())


def _block(given: Any, line: int) -> Block:
    name = given.get("name") if isinstance(given, dict) else None
    block = Block(line, name if isinstance(name, str) else "")
    try:
        monster = msgspec.convert(given, _Monster, strict=False)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as cause:
        block.fault(f"this is not a whole monster in the SRD API's shape: {cause}", line)
        return block
    for key in sorted(given.keys() - _LINKS - {*_Monster.__struct_fields__}):
        block.notes.append(f"Ignored the key “{key[:40]}”.")
    block.scores = {ability: getattr(monster, ability) for ability in ABILITIES}
    block.statistics = {
        label: Statistic(unmarked(text), line) for label, text in _top(monster).items() if text
    }
    sections: dict[Section, list[_Entry] | None] = {
        "traits": monster.special_abilities,
        "actions": monster.actions,
        "bonus actions": monster.bonus_actions,
        "reactions": monster.reactions,
        "legendary actions": monster.legendary_actions,
    }
    for section, entries in sections.items():
        block.entries += [Entry(section, _name(each), _text(each), line) for each in entries or ()]
    about = monster.desc or ""
    if text := _paragraphs(about if isinstance(about, str) else "\n".join(about)):
        block.entries.append(Entry("traits", "Description", text, line))
    return block


def _top(monster: _Monster) -> dict[str, str | None]:
    bonuses: dict[bool, list[str]] = {True: [], False: []}
    for each in monster.proficiencies:
        kind, _, name = each.proficiency.name.rpartition(": ")
        bonuses[kind == "Saving Throw"].append(f"{name} {each.value:+}")
    kind = f"{monster.size} {monster.type}{_aside(monster.subtype)}, {monster.alignment}"
    challenge = monster.challenge_rating
    return {
        "Type": kind.strip(" ,"),
        "Armor Class": _armor_class(monster.armor_class),
        "Hit Points": f"{monster.hit_points}{_aside(_health_dice(monster))}",
        "Speed": _pairs(monster.speed).removeprefix("walk "),
        "Saving Throws": ", ".join(bonuses[True]),
        "Skills": ", ".join(bonuses[False]),
        "Damage Vulnerabilities": _names(monster.damage_vulnerabilities),
        "Damage Resistances": _names(monster.damage_resistances),
        "Damage Immunities": _names(monster.damage_immunities),
        "Condition Immunities": _names(monster.condition_immunities),
        "Senses": _pairs(monster.senses),
        "Languages": monster.languages,
        "Challenge": None
        if challenge is None
        else f"{challenge}{_aside(f'{monster.xp:,} XP' if monster.xp else None)}",
        "Proficiency Bonus": f"+{monster.proficiency_bonus}" if monster.proficiency_bonus else None,
        "Forms": _names([*monster.forms]),
    }


def _aside(text: str | None) -> str:
    return f" ({text})" if text else ""


def _names(items: list[str | _Named]) -> str:
    return "; ".join(item if isinstance(item, str) else item.name for item in items)


def _pairs(pairs: str | dict[str, str | int | bool]) -> str:
    if isinstance(pairs, str):
        return pairs
    said = (key if value is True else f"{key} {value}" for key, value in pairs.items() if value)
    return ", ".join(said).replace("_", " ")


def _health_dice(monster: _Monster) -> str | None:
    """`hit_dice` leaves out what Constitution adds to each."""
    if monster.hit_points_roll or not (
        dice := re.fullmatch(r"(\d{1,3})d\d+", monster.hit_dice or "")
    ):
        return monster.hit_points_roll or monster.hit_dice
    bonus = int(dice[1]) * (monster.constitution // 2 - 5)
    return f"{dice[0]}{bonus:+}" if bonus else dice[0]


def _armor_class(armors: int | list[_Armor]) -> str:
    """A later item that is worn, such as a shield, always counts. A spell or a posture does not."""
    if isinstance(armors, int) or not armors:
        return str(armors or "")
    usual = [armors[0], *(each for each in armors[1:] if each.type == "armor")][-1]
    said = []
    for each in armors:
        named = [*each.armor, *filter(None, (each.spell, each.condition))]
        what = (
            ", ".join(n.name for n in named)
            or each.desc
            or "natural armor" * (each.type == "natural")
        )
        said.append(what if each is usual else f"{each.value} with {what or each.type}")
    return f"{usual.value}{_aside('; '.join(filter(None, said)))}"


def _name(entry: _Entry) -> str:
    return f"{unmarked(entry.name).rstrip('.')}{_aside(_usage(entry.usage))}"


def _usage(usage: _Usage | None) -> str:
    if not usage:
        return ""
    if usage.min_value:
        return "Recharge 6" if usage.min_value == 6 else f"Recharge {usage.min_value}–6"
    if usage.rest_types:
        return f"Recharges after a {' or '.join(map(str.title, usage.rest_types))} Rest"
    if usage.times and usage.type == "per day":
        in_lair = f", or {usage.times_in_lair}/Day in Lair" if usage.times_in_lair else ""
        return f"{usage.times}/Day{in_lair}"
    return usage.type


def _paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(unmarked, text.split("\n"))))


def _text(entry: _Entry) -> str:
    text = _paragraphs(entry.desc)
    if entry.spellcasting and text.endswith(":"):  # The 2024 files list the spells only here.
        return f"{text} {', '.join(map(_name, entry.spellcasting.spells))}"
    return text

"""The fight at every table. boardgame.io's game reads the same file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_FIGHT = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))

PLAYERS: int = _FIGHT["players"]
SEATS = 1 + PLAYERS
FOES: int = _FIGHT["foes"]
HERO: dict[str, Any] = _FIGHT["hero"]
FOE: dict[str, Any] = _FIGHT["foe"]
"""Too healthy to go down in a run, so that the last attack is as much work as the first."""
WEAPON: str = HERO["weapons"][0]["name"]

PAGE_SUBSCRIPTION = ("feed", "board")


@dataclass(frozen=True)
class Fight:
    """How Fraylog's tables are set."""

    rules: str
    hero: dict[str, Any]
    foe: dict[str, Any]
    subscribe: Sequence[str] = PAGE_SUBSCRIPTION
    hero_effects: Sequence[str] = ()
    foe_effects: Sequence[str] = ()


USUAL = Fight("d26", HERO, FOE)
WITH_TALLY = Fight("d26", HERO, FOE, subscribe=(*PAGE_SUBSCRIPTION, "tally"))
WITH_EFFECTS = Fight(
    "5e",
    {
        **{field: HERO[field] for field in ("name", "side", "health")},
        "strength": 16,
        "level": 5,
        "weapons": [{"name": WEAPON, "damage": "1d8+3 slashing"}],
    },
    {**{field: FOE[field] for field in FOE if field != "defense"}, "armor_class": FOE["defense"]},
    hero_effects=["Bless"],
    foe_effects=["Restrained", "Half cover"],
)
"""A bonus die, advantage, and a bonus to Armor Class."""

"""The fight at every table. boardgame.io's game reads the same file."""

import json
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

"""The worked cases' sheets, for any test that needs someone to fight."""

import json
from pathlib import Path

WORKED = json.loads((Path(__file__).parent.parent / "cases" / "attacks.json").read_text("utf-8"))

BRANN, SENTRY, VETERAN, WARDEN, YSOLDE, OGRE = (
    WORKED["sheets"][name] for name in ("brann", "sentry", "veteran", "warden", "ysolde", "ogre")
)
GOBLIN = {
    "name": "Goblin",
    "health": 7,
    "defense": 11,
    "weapons": [{"name": "Knife", "damage": "1d4"}],
}

"""A secret effect competes with visible ones of its name, and must not show through them."""

import random

import pytest

from fraylog.domain.systems import SYSTEMS
from tests.support.sheets import BRANN
from tests.support.sitting import Sitting, audited

AXE = {"name": "Axe", "attack_bonus": 30, "damage": "1d6"}


def boost(table, bearer, name, to, value, secret=False):
    modifiers = [{"to": to, "value": value}]
    table.do("condition", combatant=bearer, name=name, modifiers=modifiers, secret=secret)


def test_a_weaker_one_leaves_the_order_of_the_modifiers_alone(d26):
    brann, other = (d26.add(BRANN, name=name) for name in ("Brann", "Other"))
    boost(d26, brann, "Hex", "attack", -1, secret=True)
    boost(d26, brann, "Ward", "attack", 2)
    boost(d26, brann, "Hex", "attack", -3)
    (roll,) = d26.attack(brann, other, "Longsword", 10)["rolls"]
    assert [part["name"] for part in roll["modifiers"]][-2:] == ["Ward", "Hex"]


def test_a_stronger_one_does_not_show_while_the_blow_waits(d26):
    brann, other = (d26.add(BRANN, name=name) for name in ("Brann", "Other"))
    boost(d26, brann, "Ward", "damage", 2)
    boost(d26, brann, "Ward", "damage", 5, secret=True)
    d26.attack(brann, other, "Longsword", 19)
    (shown,) = d26.game.players.view.fight.prompts.values()
    assert shown.threat.to_damage == (("Ward", 2),)
    (hit,) = d26.defend("take")["hits"]
    assert [part["value"] for part in hit["modifiers"] if part["name"] == "Ward"] == [5]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_players_audit_passes_among_any_namesakes(rules, seed):
    table, chance = Sitting(rules, f"{rules} {seed}"), random.Random(f"{rules} {seed}")
    ann = table.join("Ann")
    sheet = {"health": 500, "visibility": "open", "weapons": [AXE]}
    pair = [table.add(sheet, name=side, side=side) for side in ("party", "foe")]
    unharmed = table.seq
    for _ in range(12):
        chance.shuffle(pair)
        bearer, to = chance.choice([(0, "attack"), (0, "damage"), (1, "defense")])
        for _ in range(4):
            name, value = chance.choice(["Hex", "Ward"]), chance.choice([1, -2, "1d4", "-1d6"])
            boost(table, pair[bearer], name, to, value, secret=chance.random() < 0.4)
        table.attack(*pair, "Axe")
        for prompt in table.board()["prompts"]:
            table.do("answer", prompts=[prompt])
        table.do("rewind", to=unharmed)
    assert audited(table.export(ann)).faults == []

"""Two games that differ only in their secrets look the same to a player.

Both worlds share their seeds and ids, so the public parts must match byte for byte.
"""

import random

import pytest

from tests.support.sheets import BRANN, YSOLDE
from tests.support.sitting import Sitting

HUGE = 10**6


def screened_sheet(rules, secrets, shift):
    """Its numbers are shifted, and each attack's bonus shifts them back: same outcomes."""
    weapon = {"name": f"Fang {secrets.random()}", "attack_bonus": shift, "damage": 2}
    sheet = {"name": "Foe", "health": HUGE + secrets.randint(0, 999), "weapons": [weapon]}
    sheet["initiative_bonus"] = -100 - secrets.randint(0, 50)
    if rules == "d26":
        parts = secrets.choice(
            [{"defense": 12}, {"agility": 10, "shield_bonus": 4}, {"dodge_bonus": 6}]
        )
        return sheet | parts | {"block_points": 200 + secrets.randint(0, 9)}
    parts = secrets.choice([{"defenses": {"guard": 13}}, {"armor_class": 3}, {"agility": 3}])
    return sheet | parts | {"wits": secrets.randint(-3, 3)}


def behind_the_screen(sitting, secrets, hidden, hero, foe):
    """One entry of the world's own choosing, none of which players may tell from another."""
    weapon = sitting.of(hero)["sheet"]["weapons"][0]["name"]
    lurker, word = secrets.choice(hidden), f"word {secrets.random()}"
    timed = {"combatant": lurker, "at": "end", "turns": secrets.randint(1, 3)}
    choices = [
        {
            "do": "add",
            "sheet": {"name": word, "visibility": "hidden"},
            "count": secrets.randint(1, 3),
            "join": False,
        },
        {"do": "roll", "dice": f"{secrets.randint(1, 9)}d20", "secret": True},
        {"do": "declare", "text": word, "secret": True},
        {"do": "declare", "text": word, "combatant": lurker},
        {"do": "attack", "attacker": hero, "targets": [lurker], "weapon": weapon},
        {"do": "adjust", "combatant": lurker, "health": -secrets.randint(1, 9)},
        {"do": "condition", "combatant": hero, "name": word, "until": timed},
        {
            "do": "edit",
            "combatant": foe,
            "sheet": {
                "agility_cap" if sitting.rules != "d26" else "strength": secrets.randint(4, 18)
            },
        },
        {"do": "edit", "combatant": lurker, "sheet": {"name": word}},
    ]
    sitting.do(**secrets.choice(choices))


def play(story_seed, world):
    story, secrets = random.Random(story_seed), random.Random(f"{story_seed} {world}")
    rules = ("d26", "hidden-room")[story_seed % 2]
    sitting = Sitting(rules, story_seed)
    ann, shift = sitting.join("Ann"), secrets.randint(-9, 9)
    hero = sitting.add(
        BRANN if rules == "d26" else YSOLDE, by=ann, health=HUGE, initiative_bonus=100
    )
    foe = sitting.add(screened_sheet(rules, secrets, shift))
    lurkers = {"name": f"Lurker {world}", "visibility": "hidden", "health": HUGE}
    hidden = sitting.do("add", sheet=lurkers, count=secrets.randint(2, 5))["combatants"]
    sitting.do(
        "start_encounter",
        combatants=[hero, foe, secrets.choice(hidden)],
        initiative={hero: 900, foe: 800 + shift},
    )
    own, fang = (sitting.of(key)["sheet"]["weapons"][0]["name"] for key in (hero, foe))
    for _ in range(60):
        move, prompts = story.randrange(7), sitting.outline()["prompts"]
        if prompts:
            sitting.defend(story.choice(next(iter(prompts.values()))["choices"]))
        elif move == 0:
            sitting.attack(hero, foe, own, by=ann, off_turn=True)
        elif move == 1:
            d20 = story.randint(1, 19) if rules == "d26" else None
            sitting.attack(foe, hero, fang, d20, bonus=3 - shift, note=f"world {world}")
        elif move == 2:
            sitting.end_turn()
        elif move == 3:
            sitting.do("adjust", combatant=foe, health=-secrets.randint(1, 9))
            sitting.do("undo")
        elif move == 4:
            sitting.do("roll", ann, dice="2d20")
        else:
            behind_the_screen(sitting, secrets, hidden, hero, foe)
    return sitting, ann


@pytest.mark.parametrize("seed", range(16))
def test_games_that_differ_only_in_secrets_look_the_same_to_a_player(seed):
    (one, ann), (other, _) = play(seed, "one"), play(seed, "other")
    assert [entry.public for entry in one.entries] == [entry.public for entry in other.entries]
    for seen, also_seen in zip(one.updates(ann), other.updates(ann), strict=True):
        assert seen | {"hash": ""} == also_seen | {"hash": ""}
    assert one.feed() != other.feed()

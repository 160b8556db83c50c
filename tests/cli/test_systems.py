"""Each system's own words, which the command line takes from its vocabulary."""

import re

import pytest

from fraylog.cli.demo import TABLES
from fraylog.cli.systems import installed_rules
from tests.cli.running import exported, fraylog
from tests.support.sheets import BRANN, GOBLIN

AXES = [
    {"name": name, "tags": ["light"], "attack_bonus": 6, "damage": 3} for name in ("Axe", "Saw")
]


@pytest.mark.parametrize("command", ["new", "roster"])
async def test_the_help_names_every_system(command):
    assert f"{', '.join(sorted(installed_rules()))}." in (await fraylog(command, "--help")).text


def test_the_demo_tables_are_named_after_the_starter_rosters():
    titles = ["Ambush at the ford", "The drowned chapel", "The toll bridge"]
    assert [*TABLES.values()] == [f"Demo: {title}" for title in titles]


async def test_odds_takes_each_systems_own_attack_fields(table):
    printed = (await fraylog("odds", "--help")).text
    for option in ("--second-weapon NAME", "--agile  ", "--distance N", "--ability NAME"):
        assert option in printed
    await table.gm.add({"name": "Hero", "side": "party", "weapons": AXES})
    await table.gm.add(GOBLIN)
    attack = ("odds", table.gm.link, "--attacker", "Hero", "--target", "Goblin")
    printed = (await fraylog(*attack, "--second-weapon", "Saw")).text
    assert re.search("with Axe and Saw.*Hit Strength 6.*Double Hit", printed, re.DOTALL)
    assert (await fraylog(*attack, "--distance", 3)).status == 0
    assert "Agile" in (await fraylog(*attack, "--agile", "--distance", 3)).failure()
    assert "ability" in (await fraylog(*attack, "--ability", "might")).failure()


async def test_odds_and_amend_take_an_edge(hosted):
    gm = (await hosted.table("5e")).gm
    hero = await gm.add({"name": "Hero", "side": "party", "weapons": [{"name": "Axe"}]})
    rat = await gm.add({"name": "Rat", "armor_class": 13})
    odds = ("odds", gm.link, "--attacker", "Hero", "--target", "Rat", "--edge", "advantage")
    assert re.search("Hit.* 3/4.*Critical.* 39/400", (await fraylog(*odds)).text, re.DOTALL)
    await gm.do("attack", attacker=hero, targets=[rat], weapon="Axe")
    assert (await fraylog("amend", gm.link, "--edge", "advantage", "--yes")).status == 0
    assert "Situational: advantage" in (await gm.whole_feed(kind="attack"))[-1]["text"]


async def test_a_link_and_a_file_are_worded_in_the_systems_terms(table, tmp_path):
    brann, goblin = await table.gm.add(BRANN), await table.gm.add(GOBLIN | {"defense": 17})
    faces = {"attack": [20], "critical": [3]}
    await table.gm.do("attack", attacker=brann, targets=[goblin], weapon="Longsword", faces=faces)
    for source in (table.gm.link, await exported(table.gm, tmp_path)):
        printed = (await fraylog("replay", source, "--details")).text
        assert "(critical die, typed)" in printed
        assert "Damage from Longsword at Hit Strength 6" in printed
        assert "3 Block Points" in printed
        assert re.search(
            r"Hit Strengths.*\n.*Brann.* 1 at 6", (await fraylog("tally", source)).text
        )


async def test_a_second_chance_is_shown_while_it_waits_and_found_afterwards(hosted):
    gm = (await hosted.table("5e")).gm
    curse = {"name": "Curse", "check": {"name": "wisdom save", "against": 30}, "damage": 2}
    witch = await gm.add({"name": "Witch", "side": "party", "actions": [curse]})
    wyrm = await gm.add({"name": "Wyrm", "legendary_resistances": 1})
    await gm.do("use", actor=witch, action="Curse", targets=[wyrm])
    waiting = "Wyrm has failed wisdom save, and may yet spend Legendary Resistance."
    assert waiting in (await fraylog("replay", gm.link)).text
    [prompt] = (await gm.get("board"))["board"]["prompts"]
    await gm.do("answer", prompt=prompt, choice="succeed")
    [item] = await gm.whole_feed(kind="second_chance")
    assert item["text"] in (await fraylog("replay", gm.link, "--kind", "second_chance")).text

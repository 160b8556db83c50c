import pytest

from tests.support.refusals import refused
from tests.support.sheets import BRANN, OGRE, SENTRY, WARDEN, YSOLDE
from tests.support.sitting import Sitting

AXE = {**BRANN, "weapons": [{"name": "Axe", "damage": ["1d4", "2d8"]}]}


def test_the_server_rolls_what_is_not_given_and_marks_what_is(d26):
    item = d26.attack(d26.add(AXE), d26.add(SENTRY), "Axe", 19, faces={"damage": [8]})
    assert [die["typed"] for die in item["hits"][0]["dice"]] == [True, False]
    assert item["rolls"][0]["dice"] == [{"label": "attack", "sides": 20, "face": 19, "typed": True}]


@pytest.mark.parametrize(
    "faces", [{"attack": [21]}, {"attack": [0]}, {"critical": [7]}, {"damage": [9]}, {"luck": [1]}]
)
def test_a_face_that_no_die_of_its_label_could_show_is_refused(d26, faces):
    with refused("invalid", "faces"):
        d26.attack(d26.add(AXE), d26.add(SENTRY), "Axe", faces=faces)


def test_a_face_that_does_not_fit_the_die_that_is_called_for_is_set_aside(d26):
    item = d26.attack(
        d26.add(AXE), d26.add(SENTRY), "Axe", 7, faces={"damage": [8], "critical": [6]}
    )
    assert [(die["sides"], die["typed"]) for die in item["hits"][0]["dice"]] == [(4, False)]


def test_a_block_face_must_fit_the_defenders_die(d26):
    d26.attack(d26.add(BRANN), d26.add(WARDEN), "Longsword", 10)
    with refused("invalid", "d4"):
        d26.defend("block", faces={"block": [5]})


def test_a_defender_cannot_type_the_attackers_damage(d26):
    d26.attack(d26.add(AXE), d26.add(WARDEN), "Axe", 19)
    assert not any(
        die["typed"] for die in d26.defend("take", faces={"damage": [1, 1]})["hits"][0]["dice"]
    )


def test_a_player_cannot_type_a_foes_defense_roll():
    sitting = Sitting("hidden-room", roller="defender")
    ann = sitting.join("Ann")
    ysolde, ogre = sitting.add(YSOLDE, by=ann), sitting.add(OGRE, auto_defend=True)
    item = sitting.attack(ysolde, ogre, "Spear", by=ann, faces={"defense": [1]})
    assert item["rolls"][0]["dice"][0]["typed"] is False


@pytest.mark.parametrize(("option", "allowed"), [("everyone", 2), ("gm", 1), ("nobody", 0)])
def test_the_table_says_who_may_type_dice(option, allowed):
    sitting = Sitting("d26", typed_dice=option)
    seats = ["gm", sitting.join("Ann")]
    for seat in seats[:allowed]:
        assert (
            sitting.do("roll", seat, dice="2d6", faces={"roll": [4, 6]})["feed"][0]["total"] == 10
        )
    for seat in seats[allowed:]:
        with refused("forbidden", "typed_dice"):
            sitting.do("roll", seat, dice="2d6", faces={"roll": [4, 6]})


def test_a_unicode_minus_subtracts_and_a_trailing_word_is_a_comment(d26):
    assert d26.do("roll", dice="1d20−3", faces={"roll": [10]})["feed"][0]["total"] == 7
    (item,) = d26.do("roll", dice="1D20+2 stealth", faces={"roll": [10]})["feed"]
    assert (item["total"], item["notation"], item["comment"]) == (12, "1d20+2", "stealth")

"""What random play seldom reaches: rare events, and rolls on the very edge of a rule.

Every face that matters is typed, so a scene goes the same way whatever the seeded dice give.
"""

from tests.support.random_play import CHECK
from tests.support.sheets import WORKED

AXE = {"name": "Axe", "attack_bonus": 0, "damage": "1d6 cleaving"}


def answer(table, choice, **fields):
    table.do("answer", prompt=next(iter(table.board()["prompts"])), choice=choice, **fields)


def a_prepared_ambush(table, seat):
    hero = table.add(name="Wren", side="party", health=20, weapons=[AXE])
    table.do("assign", combatant=hero, seat=seat)
    table.do("set_options", options={"hidden_turns": "silent"})
    lurker = {"name": "Lurker", "health": "2d4+9", "visibility": "hidden", "weapons": [AXE]}
    for name in ("A false start", "The reeds"):
        table.do("prepare", name=name, combatants=[{"sheet": lurker, "count": 2}], notes="At dusk")
    spare, reeds = table.board()["prepared"]
    table.do("discard", prepared=spare)
    table.do("note", combatant=hero, text="Owes the ferryman")
    table.do("set_initiative", combatant=hero, value=99)
    table.do("start_encounter", prepared=reeds)
    table.do("declare", text="The reeds move", to=seat)
    table.do("declare", seat, text="I ready my axe", secret=True)
    table.do("roll", seat, dice="4d6dl1", secret=True, faces={"roll": [1, 3, 4, 6]})
    table.end_turn(seat)
    _, first, last = table.board()["combatants"]
    table.do("edit", combatant=last, sheet={"visibility": "screened"})
    table.do("declare", seat, text="There you are")
    table.do("condition", combatant=hero, name="Bold", modifiers=[{"to": "attack", "value": "1d4"}])
    table.attack(hero, last, "Axe", 19, seat)
    attacks = [{"attacker": key, "targets": [hero], "weapon": "Axe"} for key in (first, last)]
    table.do("volley", attacks=attacks)
    table.do("edit", seat, combatant=hero, sheet={"health": 25})
    table.do("end_encounter", clear="foes")


def a_pack_takes_its_turn(table, seat):
    breath = {"name": "Breath", "max": 1, "recharge": 5}
    hound = {"name": "Hound", "health": 10, "group": "Pack", "counters": [breath]}
    roster = [{"sheet": hound | {"visibility": "open"}, "count": 3}]
    hounds = table.do("add_roster", combatants=roster)["combatants"]
    hero = table.add(name="Wren", health=20, visibility="screened", by=seat)
    table.do("adjust", combatant=hounds[1], counters={"Breath": -1})
    table.do("start_encounter", initiative={hero: 20, **dict.fromkeys(hounds, 10)})
    table.do("condition", combatant=hero, name="Wary", rounds=2)
    table.do("delay", turn=table.board()["turn"], after=hounds[2])
    table.do("set_initiative", combatant=hounds[0], leave=True)
    table.do("roll", dice="2d6", faces={"roll": [2, 3]})
    table.do("apply", targets=[hounds[2]], damage=True, from_roll=table.seq)
    table.do("apply", targets=[hounds[2]], damage="1d4+9", faces={"damage": [1, 2]})
    table.do("check", combatants=[hero], name=CHECK[table.rules], against=10, ask=True)
    answer(table, "roll", by=seat, faces={"check": [10]})
    table.do("check", combatants=[hero], name=CHECK[table.rules], against=10, ask=True)
    table.do("remove", combatant=hero)
    table.do("undo")
    for _ in range(4):
        table.end_turn()
    table.do("rest", kind="long")


def a_tied_order(table, seat):
    shade = table.add(name="Shade", health=5, visibility="hidden")
    twins = [table.add(name=name, side="party", health=5) for name in ("Ash", "Elm")]
    table.do("adjust", combatant=twins[1], health=-5)
    table.do("start_encounter", initiative={shade: 20, **dict.fromkeys(twins, 10)})
    table.end_turn()
    late = table.add(name="Yew", health=5, visibility="open")
    table.do("set_initiative", combatant=late, value=99)
    until = {"combatant": twins[0], "at": "end", "turns": 1}
    table.do("condition", combatant=twins[0], name="Wary", until=until)
    for _ in range(6):
        table.end_turn()
    table.do("condition", combatant=twins[0], name="Marked", until=until | {"combatant": late})
    table.do("edit", combatant=late, sheet={"visibility": "hidden"})


def the_worked_attacks(table, seat):
    cases = [c for c in WORKED["cases"] if c["rules"] == table.rules and "error" not in c["expect"]]
    names = dict.fromkeys(case[role] for case in cases for role in ("attacker", "target"))
    ids = {name: table.add(WORKED["sheets"][name]) for name in names}
    rested = table.seq
    for case in cases:
        if "options" in case:
            table.do("set_options", options=case["options"])
        who = {"attacker": ids[case["attacker"]], "targets": [ids[case["target"]]]}
        table.do("attack", **who, **case["attack"])
        if "defend" in case:
            table.defend(**case["defend"])
        if case.keys() & {"options", "defend"}:
            table.do("rewind", to=rested)


def a_wyrms_lair(table, seat):
    bite = {"name": "Bite", "attack_bonus": 5, "damage": "1d8+3[piercing]+1d6[fire]"}
    shield = {"name": "Shield", "armor_class": 5, "lasts": True}
    hex_ = {"name": "Hex", "condition": "Frightened", "concentration": True}
    hex_["check"] = {"name": "wisdom save", "against": 21}
    wyrm = table.add(
        {"name": "Wyrm", "health": 90, "challenge": 4, "visibility": "open", "weapons": [bite]},
        legendary_resistances=1,
        condition_immunities=["Prone"],
    )
    ines = table.add(
        {"name": "Ines", "side": "party", "health": 60, "armor_class": 15, "actions": [hex_]},
        reactions=[shield],
        resistances=["fire"],
        seat=seat,
    )
    table.do("condition", combatant=wyrm, name="Prone")
    table.attack(wyrm, ines, "Bite", 1, bonus=20)
    table.do("amend", seq=table.seq, bonus=30)
    for face in (10, 14):
        table.attack(wyrm, ines, "Bite", face)
    table.defend("Shield", seat)
    table.defend("take", seat)
    table.attack(wyrm, ines, "Bite", 20, faces={"damage": [8, 8, 1, 2]})
    table.do("use", seat, actor=ines, action="Hex", targets=[wyrm])
    answer(table, "succeed")
    table.do("use", seat, actor=ines, action="Hex", targets=[wyrm])
    table.do("apply", targets=[ines], damage=23)
    answer(table, "roll", faces={"check": [11]})
    table.do("apply", targets=[ines], damage=30)
    table.start(ines, wyrm)
    for face in (10, 1, 9):
        answer(table, "roll", faces={"check": [face]})
        table.end_turn()
        table.end_turn()


_IN_ANY = (a_prepared_ambush, a_pack_takes_its_turn, a_tied_order)
SCENES = {
    "d26": (*_IN_ANY, the_worked_attacks),
    "hidden-room": (*_IN_ANY, the_worked_attacks),
    "5e": (*_IN_ANY, a_wyrms_lair),
}

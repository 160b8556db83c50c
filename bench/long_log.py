"""A table with a log of a given length, made by playing one long encounter."""

import json

from bench.errors import Spoiled
from bench.servers.fraylog import Fraylog, FraylogTable, attack, hello, play


def table_with(server: Fraylog, entries: int) -> FraylogTable:
    """In a round each hero attacks each foe, and every turn is ended: 23 entries in all.

    The log ends on the first player's turn.
    """
    table = server.new_table()
    now = server.get(table, "board")
    turn, left = now["board"]["turn"], entries - now["seq"]
    turns = [[attack(hero, foe) for foe in table.foes] for hero in table.heroes]
    turns += [[] for _ in table.foes]
    rounds, odd_attacks = divmod(left, len(turns) + sum(map(len, turns)))
    with server.joined(table, hello(table.gm_token, subscribe=["board"])) as gm:
        for attacks in turns * rounds:
            last = play(gm, *attacks, {"do": "end_turn", "turn": turn})
            turn = json.loads(last)["board"]["turn"]
        for _ in range(odd_attacks):
            play(gm, turns[0][0])
    if (made := server.get(table, "board")["seq"]) != entries:
        raise Spoiled(f"The log has {made} entries, and should have {entries}")
    return table

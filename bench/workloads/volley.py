"""One volley of 50 attacks, against the same 50 sent one by one."""

from contextlib import ExitStack
from time import perf_counter

from bench.errors import Spoiled
from bench.run import Run, alternating
from bench.servers.fraylog import Fraylog, attack, command, wait_for

_ATTACKS = 50
_WARMING = 2


def volley(run: Run) -> None:
    with run.empty_fraylog(run.profile) as server:
        for round_ in range(run.plan.rounds):
            for name in alternating(("volley", "singles"), round_):
                run.figures.add(
                    "volley", name, **_sample(server, name == "volley", run.plan.volleys)
                )


def _sample(server: Fraylog, as_one: bool, times: int) -> dict[str, float]:
    table = server.new_table()
    commands = [attack(table.heroes[0], table.foes[n % len(table.foes)]) for n in range(_ATTACKS)]
    if as_one:
        attacks = [{k: v for k, v in each.items() if k != "do"} for each in commands]
        commands = [{"do": "volley", "attacks": attacks}]
    took = []
    with ExitStack() as joined:
        seats = [joined.enter_context(server.joined(table, hello)) for hello in table.seats]
        for _ in range(_WARMING + times):
            messages = [command(each) for each in commands]
            began = perf_counter()
            seats[0].send(*messages)
            for _ in messages:
                for seat in seats:
                    wait_for(seat, server.update)
            took.append(perf_counter() - began)
    made = server.get(table, "tally")["tally"]["combatants"][table.heroes[0]]["attacks"]
    if made != _ATTACKS * len(took):
        raise Spoiled(f"{made} attacks were made of {_ATTACKS * len(took)}")
    return {"ms_per_50": sum(took[_WARMING:]) / times * 1e3, "entries_per_50": len(commands)}

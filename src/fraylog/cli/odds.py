"""`fraylog odds`."""

import asyncio
from collections.abc import Iterator
from typing import Annotated

import typer

from fraylog.api import Api
from fraylog.cli.arguments import AsJson, LinkText, find_combatant, link_in
from fraylog.cli.failures import Failure
from fraylog.cli.terminal import Line, Styled, columns, say_json, say_lines
from fraylog.links import Link
from fraylog.updates import Json

_BAR_CELLS = 40


def odds(
    link: LinkText,
    attacker: Annotated[str, typer.Option(metavar="NAME", help="Who attacks.")],
    target: Annotated[
        list[str], typer.Option(metavar="NAME", help="Whom. A spell may have several.")
    ],
    weapon: Annotated[
        str | None, typer.Option(metavar="NAME", help="The default is the first on the sheet.")
    ] = None,
    spell: Annotated[str | None, typer.Option(metavar="NAME", help="In place of a weapon.")] = None,
    second_weapon: Annotated[str | None, typer.Option(metavar="NAME", help="D26.")] = None,
    agile: Annotated[bool, typer.Option("--agile", help="D26: an Agile Attack.")] = False,
    distance: Annotated[int | None, typer.Option(metavar="N", help="D26: in spaces.")] = None,
    ability: Annotated[
        str | None, typer.Option(metavar="NAME", help="The Hidden Room: might or agility.")
    ] = None,
    bonus: Annotated[str | None, typer.Option(metavar="N", help="Such as +2 or -1.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of an attack, before any Dodge or Block."""
    strike = {
        "weapon": weapon,
        "spell": spell,
        "second_weapon": second_weapon,
        "agile": agile or None,
        "distance": distance,
        "ability": ability,
        "bonus": bonus,
    }
    given = {name: value for name, value in strike.items() if value is not None}
    combatants, attack, reply = asyncio.run(_ask(link_in(link), attacker, target, given))
    if as_json:
        say_json(reply)
    else:
        say_lines(_lines(combatants, attack, reply["targets"]))


async def _ask(
    link: Link, attacker: str, targets: list[str], strike: Json
) -> tuple[Json, Json, Json]:
    async with Api.at_table(link) as api:
        combatants = (await api.get("/board"))["board"]["combatants"]
        attack = strike | {
            "attacker": find_combatant(attacker, combatants),
            "targets": [find_combatant(name, combatants) for name in targets],
        }
        if not strike.keys() & {"weapon", "spell"}:
            attack |= _first_arm(combatants[attack["attacker"]])
        return combatants, attack, await api.insist("POST", "/odds", json=attack)


def _first_arm(attacker: Json) -> Json:
    if "numbers" not in attacker:
        raise Failure(f"{attacker['name']}'s numbers are behind the screen")
    if not (arms := attacker["numbers"]["attacks"]):
        raise Failure(f"{attacker['name']} has no weapon or spell")
    return {arms[0]["kind"]: arms[0]["name"]}


def _lines(combatants: Json, attack: Json, by_target: Json) -> Iterator[Line]:
    arms = [attack[name] for name in ("weapon", "spell", "second_weapon") if name in attack]
    attacker = combatants[attack["attacker"]]["name"]
    for key, chances in by_target.items():
        title = f"{attacker} attacks {combatants[key]['name']} with {' and '.join(arms)}"
        yield [Styled(title, "bold"), f" (the {chances['roller']} rolls)"]
        if "hit" not in chances:
            yield ["  The numbers are behind the screen."]
            continue
        rows = {"Hit": chances["hit"]}
        rows |= {f"Hit Strength {n}": part for n, part in chances.get("strengths", {}).items()}
        if "double_hit" in chances:
            rows["Double Hit"] = chances["double_hit"]
        yield from columns([_row(name, chance) for name, chance in rows.items()], "<>>")


def _row(name: str, chance: Json) -> Line:
    bar = Styled("█" * round(chance["chance"] * _BAR_CELLS), "cyan")
    return [name, f"{chance['chance']:.1%}", chance["fraction"], bar]

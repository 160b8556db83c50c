"""The shapes of feed items. Whatever is None is left out on the wire."""

from msgspec import Struct

from fraylog.domain.dice.die import Die
from fraylog.domain.rules.exchange import Hit, Modifiers, Reaction, Roll


class Item(Struct, omit_defaults=True, gc=False):
    """Made by what knows its event. The feed then stamps it with what its entry says."""

    kind: str
    text: str
    combatants: tuple[str, ...]
    id: str = ""
    seq: int = 0
    at: int = 0
    by: str | None = None
    by_name: str | None = None
    command_id: str | None = None
    encounter: int | None = None
    round: int | None = None
    secret: bool = False
    struck: bool = False


class DetailedItem(Item, omit_defaults=True, gc=False):
    name: str | None = None
    dice: tuple[Die, ...] | None = None
    modifiers: Modifiers | None = None
    total: int | None = None
    typed: bool = False
    notation: str | None = None
    comment: str | None = None
    words: str | None = None
    health: int | None = None
    block_points: int | None = None
    how: str | None = None
    to: int | None = None
    note: str | None = None


class AttackItem(Item, omit_defaults=True, kw_only=True, gc=False):
    attacker: str
    target: str
    attacker_name: str
    target_name: str
    outcome: str
    rolls: list[Roll]
    hits: list[Hit]
    damage: int | None = None
    prompt: str | None = None
    stopped: list[Hit] | None = None
    reaction: Reaction | None = None
    weapon: str | None = None
    note: str | None = None
    double_hit: bool = False
    critical: bool = False
    agile: bool = False
    off_turn: bool = False
    amends: int | None = None
    downed: bool = False


def dice_in_item(item: Item) -> list[Die]:
    """The dice that were thrown in this item's entry. A defense repeats its attack's d20s."""
    if isinstance(item, DetailedItem):
        return list(item.dice or ())
    if not isinstance(item, AttackItem):
        return []
    rolls = [roll for roll in item.rolls if item.kind == "attack" or roll.by == "defender"]
    dice = [die for roll in rolls for die in roll.dice]
    dice += item.reaction.dice if item.reaction else ()
    return dice + [die for hit in (*item.hits, *(item.stopped or ())) for die in hit.dice]

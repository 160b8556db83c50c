"""Where version 1 of the rules differs from today's. Only an audit ever puts it in force."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from inspect import unwrap

from msgspec import Struct
from msgspec.structs import replace

from fraylog.domain import limits
from fraylog.domain.dice import free_roll, notation, steps
from fraylog.domain.dice.source import Given
from fraylog.domain.engine import events as e
from fraylog.domain.engine import room
from fraylog.domain.engine.decide.order import initiative, ticks, turns
from fraylog.domain.engine.decide.play import conditions, typed_faces
from fraylog.domain.engine.decide.table import combatants, corrections, names
from fraylog.domain.engine.draft import Draft, Past
from fraylog.domain.engine.evolve import evolve
from fraylog.domain.engine.nouns.effect import Effect
from fraylog.domain.engine.nouns.pool import HEALTH, Pool
from fraylog.domain.engine.screen import is_hidden
from fraylog.domain.engine.state import Combatant, Fight, Place
from fraylog.domain.engine.verbs import pools
from fraylog.domain.log import writer
from fraylog.domain.log.disclosure import state as showing
from fraylog.domain.log.disclosure import table as telling
from fraylog.domain.log.disclosure.screen import Screen
from fraylog.domain.log.format1 import dice_text, nouns
from fraylog.domain.log.public import events as told
from fraylog.domain.refusal import Refusal
from fraylog.domain.sheets import form
from fraylog.domain.sheets.fields import Field, describe
from fraylog.domain.systems.d26 import offense
from fraylog.domain.versions import Version

VERSION_1 = Version(1)
replaces = VERSION_1.replaces


# What an entry held.


@replaces(writer.versions)
def _versions() -> tuple[int, int]:
    return 1, 1


@replaces(writer.as_recorded)
def _as_recorded(events: tuple[e.Event, ...], before: Fight) -> tuple[e.Event, ...]:
    return tuple(recorded for event in events for recorded in _in_format_1(event, before))


def _in_format_1(event: e.Event, before: Fight) -> Iterator[e.Event]:
    if isinstance(event, e.SheetEdited):
        event = replace(event, values=evolve(before, [event]).combatants[event.combatant].sheet)
    elif isinstance(event, e.Dealt):
        event = replace(event, part=None)
    elif isinstance(event, e.Resolved):
        event = replace(event, set_aside=(), fells=None)
    elif isinstance(event, e.DiceRolled):
        event = replace(event, set_aside=())
    yield event
    if isinstance(event, e.PoolChanged) and event.pool != HEALTH.name and not event.action:
        spent = before.combatants[event.combatant].spent.get(nouns.REACTIONS, 0)
        yield e.PoolSpent(e.NO_ACTION, event.combatant, nouns.REACTIONS, spent)


replaces(showing.difference)(showing.afresh)


@replaces(form.fields_of)
@cache
def _fewer_fields(shape: type[Struct]) -> tuple[Field, ...]:
    return _without_later(describe(shape))


def _without_later(fields: Iterable[Field]) -> tuple[Field, ...]:
    then = [field for field in fields if not field.sparse and field.name != "hidden_turns"]
    return tuple(replace(field, dice=False, fields=_without_later(field.fields)) for field in then)


@replaces(room.within)
def _a_table_held_any_amount(amount: int, most: int) -> bool:
    return True


# Dice.


replaces(notation.parse_typed)(dice_text.formula)
replaces(free_roll.parse_rolls)(dice_text.rolls)
replaces(steps.split_steps)(dice_text.steps)


@replaces(typed_faces.deal_whole_lists)
def _faces_went_to_whoever_needed_one(
    dealt: typed_faces.Dealt, listed: list[Given], wanted: Mapping[str, list[list[int]]]
) -> list[Given]:
    return listed


@replaces(typed_faces.largest_dice)
def _fewer_labels() -> dict[str, int]:
    then = ("attack", "critical", "defense", "damage", "block", "roll")
    return {label: unwrap(typed_faces.largest_dice)()[label] for label in then}


@replaces(corrections.as_played)
def _an_amend_kept_only_faces(past: Past) -> dict[str, corrections.Played]:
    return {
        target: corrections.Played([replace(face, part=None) for face in own.faces])
        for target, own in unwrap(corrections.as_played)(past).items()
    }


@replaces(offense.is_critical)
def _any_20_was_critical(hand: int, counting: Sequence[int]) -> bool:
    return True


# Pools.


@replaces(combatants.follow)
def _anything_full_stayed_full(
    value: int, old_maximum: int, maximum: int, capped: bool
) -> tuple[int, bool]:
    return maximum if value == old_maximum else min(value, maximum), False


@replaces(pools.settle)
def _only_health_had_a_ceiling(
    draft: Draft, owner: Combatant, pool: Pool, asked: int
) -> tuple[int, e.Adjustment]:
    value = max(0, owner.pools[pool.name] + asked)
    if pool is HEALTH:
        value = min(value, owner.sheet[HEALTH.name])
    return value, e.Adjustment(pool.name, asked, asked)


# Effects.


@replaces(conditions.effect_id)
def _one_of_each_name(draft: Draft, bearer: str, effect: Effect, known: Sequence[Effect]) -> str:
    return nouns.effect_id(bearer, effect.name)


@replaces(ticks.count_turn)
def _each_was_counted_by_itself(draft: Draft, timer: str) -> None:
    for bearer, effect, until in ticks.timed(draft, timer):
        if until.at == "start" and until.turns <= 1:
            draft.record(e.EffectEnded(e.NO_ACTION, bearer, effect))
        else:
            draft.record(e.EffectChanged(bearer, replace(effect, until=until.counted())))


@replaces(ticks.close_round)
def _a_round_ended_none(draft: Draft) -> None:
    pass


# The order.


replaces(initiative.index_for)(initiative.index_by_total)


@replaces(initiative.keep)
def _there_was_none_between_encounters(
    draft: Draft, combatant: Combatant, typed: float | None
) -> None:
    raise Refusal("illegal", "No encounter is under way")


@replaces(initiative.waits)
def _any_place_ahead_had_passed(
    fight: Fight, others: Sequence[Place], newcomer: Place, index: int
) -> bool:
    acting = fight.encounter and fight.encounter.acting
    return any(place.combatant == acting for place in others[index:])


# The hidden.


@replaces(combatants.adder)
def _only_the_gm_removed(draft: Draft) -> str | None:
    return None


@replaces(limits.counted)
def _all_counted_together(behind_screen: Iterable[bool], newcomer: bool) -> int:
    return len([*behind_screen])


@replaces(names.make_way)
def _names_could_repeat(draft: Draft, names: Collection[str], automatic: bool) -> None:
    pass


@replaces(names.told_apart)
def _namesakes_stayed(name: str, others: Iterable[str]) -> str:
    return name


@replaces(names.number_for_view)
def _numbers_stayed(draft: Draft, hidden: Combatant) -> None:
    pass


@replaces(combatants.slip_away)
def _hiding_was_only_an_edit(draft: Draft, combatant: Combatant) -> None:
    pass


@replaces(turns.knows_of)
def _a_token_outlived_hiding(draft: Draft, acting: str) -> bool:
    return True


@replaces(telling.tell_as_removed)
def _its_prompts_went_untold(screen: Screen, key: str) -> told.Told:
    return told.CombatantRemoved(key)


@replaces(telling.sees_bearer)
def _as_the_entry_began(screen: Screen, bearer: str) -> bool:
    return not is_hidden(screen.before, bearer)


@replaces(telling.move_shows)
def _every_move_was_told(screen: Screen) -> bool:
    return True

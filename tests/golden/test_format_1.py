"""A table that release 1 made plays on, and its entries are audited as strictly as any."""

import copy
import functools
import random

import msgpack
import pytest

from fraylog.domain.engine.parsing import parse_command
from fraylog.domain.history.game import Game
from fraylog.domain.log.entry import DamagedLog, Entry, holds_command, open_entry
from fraylog.projections.audit.rewrite import check_by_rewriting
from tests.golden.corpus import GoldenLog, cases, written_by
from tests.support.forgery import export_of, keys_of, lines_of, objects_in, rehash
from tests.support.random_play import play_on
from tests.support.sitting import GM, audited, now

NAMES = written_by("v1")
log_of = functools.cache(GoldenLog)


@pytest.fixture(params=["v1/d26-01", "v1/hidden-room-01"])
def log(request):
    """It ends in mid-encounter, with a prompt open on its seat's hero and conditions running."""
    return log_of(request.param)


def is_sound(sitting, seat):
    return [audited(sitting.export(who)).faults for who in (GM, seat)] == [[], []]


def waiting(sitting, seat):
    board = sitting.outline()
    return next(
        (key, prompt)
        for key, prompt in reversed(board["prompts"].items())
        if board["combatants"][prompt["target"]].get("seat") == seat
    )


def timed(sitting):
    held = [each for c in sitting.outline()["combatants"].values() for each in c["conditions"]]
    return [each for each in held if "until" in each]


def test_an_open_prompt_is_answered_and_undone_with_its_attack(log):
    sitting = log.sitting()
    key, prompt = waiting(sitting, log.seat)
    before = now(sitting.game.gm.recall(prompt["seq"] - 1)).fight
    sitting.do("defend", log.seat, prompt=key, choice=prompt["choices"][-1])
    assert key not in sitting.board(log.seat)["prompts"]
    sitting.do("undo")
    assert sitting.game.gm.view.fight == before
    assert is_sound(sitting, log.seat)


def test_an_attack_from_before_the_join_is_amended_after_its_answer(log):
    sitting = log.sitting()
    key, prompt = waiting(sitting, log.seat)
    sitting.do("defend", prompt=key, choice=prompt["choices"][-1])
    item = sitting.do("amend", seq=prompt["seq"], bonus=30)["feed"][-1]
    assert (item["amends"], sitting.updates(log.seat)[-1]["struck"][0]) == (prompt["seq"],) * 2
    assert is_sound(sitting, log.seat)


def test_a_running_condition_runs_out_and_a_rewind_brings_it_back(log):
    sitting = log.sitting()
    join, boards = sitting.seq, (sitting.board(), sitting.board(log.seat))
    assert timed(sitting)
    for _ in range(100):
        if timed(sitting):
            sitting.end_turn()
    assert not timed(sitting)
    sitting.do("rewind", to=join)
    assert (sitting.board(), sitting.board(log.seat)) == boards
    assert is_sound(sitting, log.seat)


def test_a_hidden_copy_from_before_the_join_comes_out_as_the_first(log):
    sitting = log.sitting()
    key = next(k for k, c in sitting.board()["combatants"].items() if c["name"] == "Lurker 3")
    sitting.do("edit", combatant=key, sheet={"visibility": "screened"})
    assert sitting.of(key, log.seat)["name"] == "Lurker 1"


@pytest.mark.parametrize("name", cases(NAMES[::4]))
def test_random_play_goes_on_from_it(name):
    log = log_of(name)
    sitting = log.sitting()
    play_on(sitting, [log.seat], sitting.seq + 60, random.Random(name))
    assert sitting.entries[: len(log.entries)] == log.entries
    assert is_sound(sitting, log.seat)


def test_every_old_command_is_known_again_as_a_retry(log):
    for entry, stored in zip(log.entries, log.commands(), strict=True):
        if stored["do"] not in ("create_table", "take_seat", "remove_seat", "rekey"):
            sent = {"bonus": 0} | stored if stored["do"] == "defend" else stored
            assert holds_command(open_entry(entry), parse_command(sent))


def test_a_log_may_not_step_back_to_the_old_version():
    log = log_of("v1/d26-01")
    upgraded = log.sitting()
    upgraded.do("declare", text="Onwards", secret=True)
    header, lines = lines_of(upgraded.export(None))
    empty = next(line for line in lines if len(line["public"]) < 64)
    lines.append(empty | {"seq": len(lines) + 1})
    rehash(lines)
    (fault,) = audited(export_of(header, lines)).faults
    assert fault.message == f"Entry {len(lines)} steps back from version 2 of the rules to 1"


def other_values(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1]
    if isinstance(value, list):
        return [[*value, *value[:1]], value[1:], value[::-1]]
    return [value + "x"] if isinstance(value, str) else []


def forgeries(part):
    """The part with any one thing in its events or its scene changed, left out or repeated."""
    tops = [part[top] for top in ("events", "scene") if top in part]
    holders = [(part, ["events", "scene"]), *((o, keys_of(o)) for t in tops for o in objects_in(t))]
    for holder, keys in holders:
        for key in keys:
            if holder is part and key not in part:
                continue
            was = copy.copy(holder)
            for value in other_values(holder[key]):
                if value != was[key]:
                    holder[key] = value
                    yield msgpack.packb(part)
            del holder[key]
            yield msgpack.packb(part)
            holder.clear()
            holder.update(was) if isinstance(was, dict) else holder.extend(was)


def shape_of(entry):
    parts = [msgpack.unpackb(part) for part in (entry.public, entry.sealed)]
    maps = [found for found in objects_in(parts) if isinstance(found, dict)]
    return {(found.get("event"), key) for found in maps for key in found}


@pytest.mark.slow
def test_no_change_to_any_field_of_an_entry_gets_past_the_gms_audit():
    """Tried on each entry that holds a field which no earlier one did."""
    met, tried = set(), 0
    for log in map(log_of, NAMES):
        game = Game(log.sitting())
        for entry in log.entries:
            if not entry.whisper and (shape := shape_of(entry)) - met:
                met |= shape
                parts = (entry.public, entry.sealed)
                forged = [(each, parts[1]) for each in forgeries(msgpack.unpackb(parts[0]))]
                forged += [(parts[0], each) for each in forgeries(msgpack.unpackb(parts[1]))]
                for public, sealed in forged:
                    with pytest.raises(DamagedLog):
                        record = open_entry(Entry(entry.seq, entry.hash, public, sealed))
                        now(check_by_rewriting(game, record, record.sealed))
                        print(
                            log.name, entry.seq, *map(msgpack.unpackb, {public, sealed} - {*parts})
                        )
                tried += len(forged)
            now(game.fold(open_entry(entry)))
    assert tried > 5_000

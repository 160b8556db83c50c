"""docs/format.md, followed as a stranger would, and held against the product."""

import hmac
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import get_args

import pytest

from fraylog.domain.dice.seeds import seeded_face
from fraylog.domain.events import Event
from fraylog.domain.log.entry import chain_hash
from tests.history.forgery import lines_of, part_of, rehash
from tests.support.random_play import random_game

PAGE = (Path(__file__).parents[2] / "docs" / "format.md").read_text("utf-8")
DICE_AT = {"d20_rolled/1": "roll", "damage_rolled/1": "hit", "reacted/1": "reaction"}


def documented_face(seed, command_id, label, index, sides):
    for attempt in range(100):
        message = f"{label}:{index}:{attempt}:{command_id}".encode()
        draw = int.from_bytes(hmac.digest(seed, message, "sha256")[:8], "big")
        if draw < 2**64 - 2**64 % sides:
            return draw % sides + 1
    return None


def rolled_dice(part, sealed):
    for event in part.get("events", ()):
        holder = event[DICE_AT[event["event"]]] if event["event"] in DICE_AT else event
        for die in holder.get("dice", ()):
            if not (die["typed"] or "carried" in die) and die.get("sealed", False) == sealed:
                yield die


@pytest.mark.parametrize("seed", range(2))
def test_a_verifier_written_from_the_page_accepts_a_real_log(seed):
    _, lines = lines_of(random_game(seed)[0].export())
    hashes = [line["hash"] for line in lines]
    rehash(lines)
    assert [line["hash"] for line in lines] == hashes

    promised, checked = {}, Counter()
    for line in lines:
        for series in ("public", "sealed"):
            step = part_of(line, series).get("seed", {})
            part = part_of(line, "whisper" if series == "sealed" and "whisper" in line else series)
            counts = Counter()
            for die in rolled_dice(part, series == "sealed"):
                assert sha256(step["used"]).digest() == promised[series]
                label = die["label"]
                face = documented_face(step["used"], part["id"], label, counts[label], die["sides"])
                assert die["face"] == face - 2 * die.get("fudge", False)
                counts[label] += 1
                checked[series] += 1
            if step:
                promised[series] = step["next"]["digest"]
    assert min(checked["public"], checked["sealed"]) > 0


def test_the_dice_vectors_hold():
    command_id, seed, digest = re.search(
        r"id `(\w+)` and the seed\s`(\w+)`.*\s`(\w+)`", PAGE
    ).groups()
    vectors = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \| (\d+) \|$", PAGE, re.M)
    assert (len(vectors), sha256(bytes.fromhex(seed)).hexdigest()) == (5, digest)
    for label, index, sides, face in vectors:
        arguments = (bytes.fromhex(seed), command_id, label, int(index), int(sides))
        assert seeded_face(*arguments) == documented_face(*arguments) == int(face)


def test_the_hash_vectors_hold():
    vectors = re.findall(
        r"^\| (\d) \| `(\w+)` \| `(\w+)` \| (?:`(\w+)` )?\| `(\w{64})` \|$", PAGE, re.M
    )
    assert len(vectors) == 2
    previous = bytes(32)
    for seq, *parts in vectors:
        public, sealed, whisper, digest = map(bytes.fromhex, parts)
        previous = chain_hash(previous, int(seq), public, sealed, whisper or None)
        assert previous == digest


def test_the_page_lists_every_event():
    stored = {event.__struct_config__.tag for event in get_args(Event)}
    assert set(re.findall(r"`(\w+/\d+)`", PAGE)) == stored

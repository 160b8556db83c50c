"""Editing an exported log as a forger would, with only JSON, msgpack and the documented hash."""

import json
from base64 import b64decode, b64encode
from hashlib import sha256

import msgpack

PARTS = ("public", "sealed", "whisper")


def lines_of(export):
    header, *lines = map(json.loads, export.splitlines())
    return header, lines


def export_of(header, lines):
    return "".join(json.dumps(line) + "\n" for line in (header, *lines)).encode()


def part_of(line, part):
    return msgpack.unpackb(b64decode(line[part]))


def put_part(line, part, value):
    line[part] = b64encode(msgpack.packb(value)).decode()


def rehash(lines):
    previous = bytes(32)
    for line in lines:
        linked = previous + line["seq"].to_bytes(8, "big")
        for part in PARTS:
            if part in line:
                linked += sha256(b64decode(line[part])).digest()
            elif f"{part}_digest" in line:
                linked += bytes.fromhex(line[f"{part}_digest"])
        previous = sha256(linked).digest()
        line["hash"] = previous.hex()


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner)


def forging(suits, change, parts=PARTS):
    """Changes one object in each part of one entry, and recomputes every hash."""

    def forge(lines, chance):
        for line in chance.sample(lines, len(lines)):
            opened = {part: part_of(line, part) for part in parts if part in line}
            found = [next(filter(suits, objects_in(value)), None) for value in opened.values()]
            if found and found[0]:
                for target in filter(None, found):
                    change(target)
                for part, value in opened.items():
                    put_part(line, part, value)
                rehash(lines)
                return line["seq"]
        raise AssertionError("the log has nothing to forge")

    return forge


def is_rolled(found):
    return found.get("sides", 0) > 3 and found.get("typed") is False and "carried" not in found


def is_outcome(found):
    return found.get("outcome") in ("hit", "miss")


def turn_face(die):
    die["face"] = die["face"] % die["sides"] + 1


def turn_outcome(event):
    event["outcome"] = "miss" if event["outcome"] == "hit" else "hit"

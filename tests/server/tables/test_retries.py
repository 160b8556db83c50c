import asyncio
from hashlib import blake2b

from redis.asyncio import Redis

from fraylog.server.store import names
from tests.support.hosted import Refused, new_id
from tests.support.refusals import refused
from tests.support.sheets import BRANN, GOBLIN


async def test_a_double_click_rolls_once(table):
    tabs, command_id = [await table.gm.follow() for _ in range(2)], new_id()
    acks = await asyncio.gather(
        *(tab.do("roll", command_id, dice="10d1000") for tab in [*tabs, table.gm])
    )
    assert acks[0] == acks[1] == acks[2]
    assert (await table.gm.get("board"))["seq"] == 2


async def test_a_retry_gets_its_first_ack_after_a_restart_and_after_an_undo(hosted, table):
    ann, adding, whispering = await table.join("Ann"), new_id(), new_id()
    first = [
        await ann.do("add", adding, sheet=BRANN),
        await ann.do("roll", whispering, dice="d20", secret=True),
    ]
    await table.gm.do("undo")
    await hosted.restart()
    assert first == [
        await ann.do("add", adding, sheet=BRANN),
        await ann.do("roll", whispering, dice="d20", secret=True),
    ]
    assert (await ann.board())["combatants"] == {}


async def test_a_retry_that_would_now_be_stale_still_gets_its_ack(table):
    await table.gm.add(GOBLIN)
    await table.gm.do("start_encounter")
    turn, command_id = (await table.gm.board())["turn"], new_id()
    assert await table.gm.do("end_turn", command_id, turn=turn) == await table.gm.do(
        "end_turn", command_id, turn=turn
    )


async def test_an_id_belongs_to_its_seat_and_to_its_command(table):
    ann, command_id = await table.join("Ann"), new_id()
    await table.gm.do("roll", command_id, dice="d20")
    assert (await ann.do("roll", command_id, dice="d20"))["seq"] == 4
    with refused("id_reused"):
        await ann.do("roll", command_id, dice="d6")


async def test_a_refused_command_does_not_use_up_its_id(table):
    command_id = new_id()
    with refused("illegal"):
        await table.gm.do("end_encounter", command_id)
    await table.gm.do("start_encounter")
    assert (await table.gm.do("end_encounter", command_id))["seq"] == 3


async def test_when_gm_and_player_race_one_turn_ends_and_one_answer_counts(table):
    ann = await table.join("Ann")
    brann, goblin = await ann.add(BRANN), await table.gm.add(GOBLIN)
    await table.gm.do("start_encounter", initiative={brann: 2, goblin: 1})
    await table.gm.do(
        "attack", attacker=goblin, targets=[brann], weapon="Knife", faces={"attack": [19]}
    )
    board = await ann.board()
    for command in (
        {"do": "end_turn", "turn": board["turn"]},
        {"do": "defend", "prompt": next(iter(board["prompts"])), "choice": "dodge"},
    ):
        replies = await asyncio.gather(
            ann.do(**command), table.gm.do(**command), return_exceptions=True
        )
        assert sorted(r.code if isinstance(r, Refused) else r["type"] for r in replies) == [
            "ack",
            "stale",
        ]
    board = await ann.board()
    assert (board["acting"], board["combatants"][brann]["block_points"]) == (goblin, 2)


async def test_an_id_that_the_first_release_stored_is_still_known(redis_url, table):
    command_id = new_id()
    first = await table.gm.do("roll", command_id, dice="10d1000")
    async with Redis.from_url(redis_url) as redis:
        await redis.delete(names.command_ids(table.id))
        await redis.hset(names.command_ids(table.id), f"gm:{command_id}", first["seq"])
    assert await table.gm.do("roll", command_id, dice="10d1000") == first


async def test_an_id_is_stored_as_the_format_says(redis_url, table):
    seq = (await table.gm.do("roll", "0123456789abcdef", dice="d20"))["seq"]
    field = blake2b(b"gm:0123456789abcdef", digest_size=14).digest()
    async with Redis.from_url(redis_url) as redis:
        assert int(await redis.hget(f"fraylog:{{{table.id}}}:ids", field)) == seq

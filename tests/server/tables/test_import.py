import io
import random

import pytest

from tests.support.forgery import export_of, forging, is_outcome, lines_of, turn_outcome
from tests.support.hosted import HOST_KEY, Hosted, Seat, Table, new_id
from tests.support.random_play import random_game
from tests.support.refusals import refused
from tests.support.sheets import BRANN


async def imported(server, export):
    return Table(server, await server.call("POST", "/imports", HOST_KEY, data=io.BytesIO(export)))


@pytest.fixture
async def elsewhere(own_redis):
    async with Hosted(own_redis.url) as server:
        yield server


async def test_a_table_moves_with_its_history_and_hashes_and_play_goes_on(table, elsewhere):
    ann, command_id = await table.join("Ann"), new_id()
    brann = await ann.add(BRANN)
    roll = await ann.do("roll", command_id, dice="d20", secret=True)
    export = await table.gm.get("log")
    moved = await imported(elsewhere, b"\xef\xbb\xbf" + export.replace(b"\n", b"\r\n\r\n"))

    assert moved.id == table.id
    assert (await moved.gm.get("log")).splitlines()[1:-1] == export.splitlines()[1:]
    assert await moved.gm.board() == await table.gm.board()
    for old in (table.gm, ann, table.spectator):
        with refused("unauthorized"):
            await old.through(elsewhere).board()
    token = (await moved.gm.call("POST", f"/seats/{ann.seat}/link"))["token"]
    ann = Seat(elsewhere, moved.id, token, ann.seat)
    assert await ann.do("roll", command_id, dice="d20", secret=True) == roll
    await ann.do("attack", attacker=brann, targets=[brann], weapon="Dagger")
    report = await ann.get("audit")
    assert (report["sound"], report["checked"]["dice"] > 0) == (True, True)
    assert [(note["seq"], note["kind"]) for note in report["notes"]] == [(roll["seq"] + 1, "rekey")]


async def test_an_import_beside_its_original_is_a_copy_that_can_move_again(hosted, table):
    copy = await imported(hosted, await table.gm.get("log"))
    await copy.gm.add(BRANN)
    again = await imported(hosted, await copy.gm.get("log"))
    assert len({table.id, copy.id, again.id}) == 3
    assert [len((await t.gm.board())["combatants"]) for t in (table, copy, again)] == [0, 1, 1]


@pytest.fixture(scope="module")
def played():
    return random_game(0, 100)[0]


def forged(sitting):
    header, lines = lines_of(sitting.export())
    seq = forging(is_outcome, turn_outcome)(lines, random.Random(0))
    return export_of(header, lines), f"Line {seq + 1}: Entry {seq} "


@pytest.mark.parametrize(
    "spoil",
    [
        forged,
        lambda sitting: (sitting.export()[:-30], "Line 101 is not a log entry"),
        lambda sitting: (sitting.export()[:-30], "99 of its 100 entries"),
        lambda sitting: (b"\n".join(sitting.export().splitlines()[:61]), "60 of its 100 entries"),
        lambda sitting: (sitting.export().replace(b":100}", b":99}", 1), "past the 99"),
        lambda sitting: (sitting.export(None), "use the GM's"),
        lambda sitting: (b"name,side\r\n", "Line 1 is not the header"),
        lambda sitting: (sitting.export().splitlines()[0], "0 of its 100 entries"),
    ],
)
async def test_a_damaged_log_changes_nothing_and_the_message_names_its_line(
    elsewhere, own_redis, played, spoil
):
    export, naming = spoil(played)
    with refused("invalid", naming):
        await imported(elsewhere, export)
    assert own_redis.call("DBSIZE") == 0

import asyncio

from fraylog.projections.tally import on_demand
from fraylog.server.store.errors import Unavailable
from fraylog.server.tables import audience
from tests.support.sheets import BRANN, GOBLIN


async def test_an_entry_is_counted_once_someone_asks_and_only_once(table, monkeypatch):
    counted, count = [], on_demand.count

    def counting(so_far, base, step):
        counted.append(step.record.seq)
        return count(so_far, base, step)

    monkeypatch.setattr(on_demand, "count", counting)
    follower = await table.gm.follow()
    await follower.do("roll", dice="d20")
    assert counted == []
    await table.gm.get("tally")
    await follower.do("roll", dice="d20")
    assert (await table.gm.get("tally"))["tally"]["seats"]["gm"]["rolls"] == 2
    assert counted == [1, 2, 3]


async def test_whoever_subscribes_in_the_thick_of_play_ends_with_the_true_tally(table):
    brann, goblin = await table.gm.add(BRANN), await table.gm.add(GOBLIN | {"health": 10_000})

    async def play():
        for number in range(45):
            await table.gm.do("attack", attacker=brann, targets=[goblin], weapon="Longsword")
            if number % 4 == 3:
                await table.gm.do("undo")

    playing, followers = asyncio.create_task(play()), []
    while not playing.done():
        seat = (table.gm, table.spectator)[len(followers) % 2]
        followers.append((seat, await seat.follow(subscribe=["tally"])))
    await playing
    for seat, follower in followers:
        whole = await seat.get("tally")
        await follower.reaches(whole["seq"])
        assert follower.screen.tally == whole["tally"]


async def test_if_counting_fails_only_its_subscribers_are_told_to_come_back(table, monkeypatch):
    async def failing(*_):
        raise Unavailable("is not answering")

    counting, other = await table.gm.follow(subscribe=["tally"]), await table.gm.follow()
    monkeypatch.setattr(audience, "tally_patch", failing)
    seq = (await table.gm.do("roll", dice="d20"))["seq"]
    await other.reaches(seq)
    assert (await counting.closed(), counting.screen.seq) == (1013, seq - 1)

from fraylog.server.store import Store
from fraylog.server.store.errors import Unavailable
from fraylog.server.tables import runner
from tests.support.refusals import refused
from tests.support.sheets import GOBLIN


async def test_a_load_that_redis_interrupts_goes_on_where_it_stopped(hosted, table, monkeypatch):
    for number in range(12):
        await table.gm.add(GOBLIN)
        if number % 5 == 4:
            await table.gm.do("undo")
    before = await table.gm.get("board")
    await hosted.restart()

    read, failures = Store.read, [Unavailable("is not answering")]

    async def failing_once(store, name, first, count):
        if first == 9 and failures:
            raise failures.pop()
        return await read(store, name, first, count)

    monkeypatch.setattr(runner, "_LOAD_BATCH", 4)
    monkeypatch.setattr(Store, "read", failing_once)
    with refused("unavailable"):
        await table.gm.get("board")
    assert await table.gm.get("board") == before
    assert (await table.gm.do("roll", dice="d20"))["seq"] == before["seq"] + 1

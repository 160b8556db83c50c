"""The copies beside a server, when its data folder cannot be written to in one place."""

from dataclasses import replace

import pytest

from fraylog.server.safety.exports import ExportFiles
from fraylog.server.safety.keys import KeyFiles, lasting
from fraylog.server.safety.mending import make_folders
from fraylog.server.safety.rolling import copy_changes
from tests.support.hosted import HOST_KEY, Hosted, Seat, new_id
from tests.support.refusals import refused


@pytest.fixture
async def hosted(own_redis, tmp_path):
    make_folders(tmp_path)
    server = Hosted(own_redis.url)
    server.settings = replace(server.settings, data_dir=str(tmp_path))
    async with server:
        yield server


async def test_a_table_whose_copy_cannot_be_written_does_not_stop_the_rest(
    hosted, own_redis, tmp_path
):
    tables, exports = [(await hosted.table()).id for _ in range(3)], ExportFiles(tmp_path)
    await hosted.call("POST", "/bestiary/d26", HOST_KEY, data="name\nImp")
    exports.path(tables[1]).mkdir()
    (fault,) = await copy_changes(own_redis.url, tmp_path)
    assert tables[1] in fault
    assert [exports.entries(table) for table in tables[::2]] == [1, 1]
    assert len([*exports.folder.glob("bestiary.d26.*.json")]) == 1


async def test_letting_someone_in_is_not_answered_until_the_keys_are_kept(hosted, table, tmp_path):
    ann, keys = await table.join("Ann"), KeyFiles(tmp_path)
    asking = {"seat": ann.seat, "retry_key": new_id()}
    asked = await Seat(hosted, table.id, table.invite).call("POST", "/seat-requests", asking)
    let_in = f"/seat-requests/{asked['request']}/let-in"
    (obstacle := keys.folder / f"{table.id}.keys.new").mkdir()
    for _ in ("the first try", "a retry"):
        with refused("unavailable"):
            await table.gm.call("POST", let_in)
    obstacle.rmdir()
    assert (await table.gm.call("POST", let_in))["state"] == "let_in"
    assert keys.read(table.id) == lasting((await hosted.services.store.status(table.id)).meta)

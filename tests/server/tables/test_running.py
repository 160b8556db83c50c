"""One process over time: what it keeps in memory, what it reports, and how it ends."""

import asyncio
import gc
import signal
import weakref

import pytest

from tests.faults.processes import Server, eventually
from tests.server.helpers import metric, metric_becomes, refusal, said, say, sees_present
from tests.support.hosted import Api, Hosted, new_id
from tests.support.sheets import BRANN


@pytest.mark.slow
async def test_an_idle_table_leaves_memory_and_a_watched_one_stays(redis_url):
    async with Hosted(redis_url, idle_seconds=0.3, poll_seconds=0.05) as server:
        idle, watched = await server.table(), await server.table()
        watcher, leaver = await watched.spectator.follow(), await idle.gm.follow()
        first = await leaver.do("roll", "the-same-id", dice="10d20")
        (held,) = [weakref.ref(live) for live in server.services.tables if live.id == idle.id]
        await leaver.close()
        await metric_becomes(server, "fraylog_tables_in_memory", 1)
        await eventually(lambda: gc.collect() >= 0 and held() is None, "nothing to hold it")
        await eventually(lambda: server.services.store.pubsub.subscribed == {watched.id})

        assert await idle.gm.do("roll", "the-same-id", dice="10d20") == first
        await watcher.reaches((await watched.gm.do("rest"))["seq"])


async def test_a_wrong_token_does_not_bring_a_table_into_memory(hosted, table):
    await refusal(hosted.call("GET", f"/tables/{table.id}/board", "a-wrong-token"))
    assert await metric(hosted, "fraylog_tables_in_memory") == 0


async def test_the_metrics_count_what_happened(hosted, table):
    gm = await table.gm.follow()
    await table.spectator.follow()
    await gm.do("rest")
    await table.gm.do("rest")
    await refusal(gm.do("remove", combatant="nobody"))
    await refusal(table.spectator.do("rest"))
    assert await metric(hosted, "fraylog_command_seconds_count") == 2
    assert await metric(hosted, "fraylog_refusals_total", '"not_found"') == 1
    assert await metric(hosted, "fraylog_refusals_total", '"forbidden"') == 1
    assert await metric(hosted, "fraylog_tables_in_memory") == 1
    assert await metric(hosted, "fraylog_sockets") == 2
    await gm.close()
    await metric_becomes(hosted, "fraylog_sockets", 1)


@pytest.mark.slow
async def test_sigterm_sends_clients_to_another_process_where_they_resume(
    hosted, table, redis_url, tmp_path
):
    ann = await table.join("Ann")
    gm = await table.gm.follow()
    async with Server(tmp_path, redis_url) as server, Api(server.url) as leaving:
        player, silent = await ann.through(leaving).follow(), await leaving.socket(table.id)
        await sees_present(gm, "gm", ann.seat)
        assert await server.terminate() == 0
        assert [await player.closed(), await silent.closed()] == [1012, 1012]
        assert server.errors() == []
    await sees_present(gm, "gm")
    await say(gm, "Meanwhile")
    again = await ann.follow(resume=player)
    assert said(again) == ["Meanwhile"]
    assert "snapshot" not in [message["type"] for message in again.messages]


@pytest.mark.slow
async def test_the_seats_of_a_killed_process_stop_being_present(redis_url, tmp_path):
    async with (
        Hosted(redis_url, poll_seconds=0.4) as one,
        Hosted(redis_url, poll_seconds=0.4) as other,
        Server(tmp_path, redis_url) as server,
        Api(server.url) as doomed,
    ):
        table = await one.table()
        ann, bo = await table.join("Ann"), await table.join("Bo")
        gm = await table.gm.follow()
        await ann.through(other).follow()
        await bo.through(doomed).follow()
        await sees_present(gm, "gm", ann.seat, bo.seat)
        server.kill()
        await sees_present(gm, "gm", ann.seat)


@pytest.mark.slow
async def test_an_attempt_held_up_in_one_process_can_land_after_its_retry_was_refused(
    table, redis_url, tmp_path
):
    """A refusal is not stored, so it speaks for that attempt alone. It still lands only once."""
    async with Server(tmp_path, redis_url) as server, Api(server.url) as slow:
        socket, command_id = await table.gm.through(slow).follow(), new_id()
        server.process.send_signal(signal.SIGSTOP)
        first = asyncio.create_task(socket.do("end_encounter", command_id))
        assert (await refusal(table.gm.do("end_encounter", command_id))).code == "illegal"
        await table.gm.add(BRANN)
        await table.gm.do("start_encounter")
        server.process.send_signal(signal.SIGCONT)
        ack = await first
        assert await table.gm.do("end_encounter", command_id) == ack

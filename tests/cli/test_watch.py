"""`fraylog watch`."""

from tests.cli.running import fraylog, play_two_rounds, started
from tests.client.relay import Relay
from tests.support.hosted import HOST_KEY, Hosted
from tests.support.sheets import BRANN


async def test_a_pipe_gets_each_item_at_once_and_no_secret(table):
    async with started("watch", table.spectator.link) as watching:
        await watching.says("The table The Ford is set.")
        await play_two_rounds(table)
        await watching.says("a miss")
        run = await watching.interrupt()
    for item in await table.spectator.whole_feed():
        assert run.text.count(f"{item['seq']}  {item['text']}\n") == 1
    for unwanted in ("Lurker", "ambush", "\x1b", table.spectator.token):
        assert unwanted not in run.text + run.errors
    assert f"--head {(await table.gm.get('board'))['hash']}" in run.errors


async def test_it_goes_on_through_a_restart_and_shows_what_an_undo_struck(hosted, table):
    await table.gm.add(BRANN)
    async with started("watch", table.gm.link) as watching:
        await watching.says("Brann appears.")
        await hosted.stop()
        await watching.says("Reconnecting")
        await hosted.start()
        await table.gm.do("undo")
        await watching.says("2 struck: Brann appears.")
        assert (await watching.interrupt()).text.count("is set.") == 1


async def test_after_a_long_absence_it_says_so_and_repeats_nothing(redis_url):
    async with Hosted(redis_url, resume_entries=1) as hosted, Relay(hosted) as relay:
        table = await hosted.table()
        async with started("watch", relay.link(table.gm)) as watching:
            await watching.says("is set.")
            relay.is_down = True
            relay.cut()
            for words in ("one", "two", "three"):
                await table.gm.do("declare", text=words)
            relay.is_down = False
            await watching.says("three")
            printed = (await watching.interrupt()).text
    assert "Much was missed after entry 1" in printed
    assert printed.count("is set.") == 1


async def test_it_ends_when_the_table_is_deleted(hosted, table):
    async with started("watch", table.gm.link) as watching:
        await watching.says("is set.")
        await hosted.call("DELETE", f"/tables/{table.id}", HOST_KEY)
        run = await watching.finish()
    assert run.status == 1
    assert "deleted" in run.errors


async def test_an_invite_is_not_for_watching(table):
    assert "spectator link" in (await fraylog("watch", table.links["invite"])).failure()

"""A heavy table leaves the loop to the others. Heavy work is held at a gate here, never timed."""

import asyncio
import threading

import pytest

from bench.heavy import TITANS, titan
from fraylog.projections import board, messages
from fraylog.server import pace
from fraylog.server.pace import Pace, on_loop
from fraylog.server.sockets import outbox
from fraylog.server.sockets.wire import JSON, MSGPACK
from fraylog.server.tables import audience, runner
from tests.support.hosted import PATIENCE, new_id
from tests.support.refusals import refused
from tests.support.sheets import GOBLIN
from tests.support.sitting import EVERYTHING, GM, now


class Gate:
    """Holds the first call of a function until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.opened = threading.Event(), threading.Event()
        real, loop_thread = getattr(owner, name), threading.current_thread()

        def held(*given):
            if not self.reached.is_set():
                self.reached.set()
                assert threading.current_thread() is not loop_thread
                assert self.opened.wait(PATIENCE)
            return real(*given)

        monkeypatch.setattr(owner, name, held)

    async def __aenter__(self):
        assert await asyncio.to_thread(self.reached.wait, PATIENCE)

    async def __aexit__(self, *_):
        self.opened.set()


class Clock:
    def __init__(self):
        self.now, self.worked = 1_000.0, 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.worked

    def step_of(self, seconds):
        def step():
            self.worked += seconds
            return pace.here.is_aside

        return step


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pace, "time", clock := Clock())
    return clock


async def make_heavy(hosted, table, clock):
    await table.gm.board()
    live = next(each for each in hosted.services.tables if each.id == table.id)
    await live.runner.pace.call(clock.step_of(1))


async def test_light_steps_stay_on_the_loop_and_heavy_ones_go_aside_for_a_while(clock):
    own = Pace()
    assert not any([await own.call(clock.step_of(0.0009)) for _ in range(1_000)])
    on_the_loop = [await own.call(clock.step_of(0.004)) for _ in range(100)].count(False)
    assert on_the_loop == 7
    assert await own.call(clock.step_of(0))
    clock.now += 60
    assert not await own.call(clock.step_of(0))


async def test_a_long_load_does_not_make_a_light_table_heavy(hosted, table, clock, monkeypatch):
    await hosted.restart()
    monkeypatch.setattr(runner, "check_link", lambda *_: clock.step_of(1)())
    await table.gm.board()
    (live,) = hosted.services.tables
    assert clock.worked == 1
    assert not live.runner.pace.is_heavy


async def test_work_aside_waits_on_the_loop_and_is_given_its_errors():
    async def fail():
        assert not pace.here.is_aside
        raise KeyError

    async def work():
        with pytest.raises(KeyError):
            await on_loop(fail())
        return pace.here.is_aside, await on_loop(asyncio.sleep(0, "rested"))

    assert await Pace().run(work(), aside=True) == (True, "rested")


async def test_another_table_plays_while_a_large_add_is_written(hosted, table, monkeypatch):
    quiet = await hosted.table()
    gate = Gate(monkeypatch, runner, "write")
    adding = asyncio.create_task(table.gm.do("add", sheet=titan(), count=TITANS))
    async with gate:
        assert (await quiet.gm.do("roll", dice="d4"))["seq"] == 2
    assert len((await adding)["combatants"]) == TITANS


@pytest.mark.parametrize(
    "heavy",
    [
        lambda gm, _: gm.board(),
        lambda gm, _: gm.board(at=2),
        lambda gm, _: gm.follow(),
        lambda gm, one: gm.do("edit", combatant=one, sheet={"health": 3}),
    ],
    ids=["the board", "a past board", "a join", "an update"],
)
async def test_another_table_plays_while_a_heavy_one_is_shown(
    hosted, table, clock, monkeypatch, heavy
):
    quiet, one = await hosted.table(), await table.gm.add(titan())
    await table.gm.follow()
    await make_heavy(hosted, table, clock)
    gate = Gate(monkeypatch, board.combatants, "numbers")
    showing = asyncio.create_task(heavy(table.gm, one))
    async with gate:
        assert (await quiet.gm.do("roll", dice="d4"))["seq"] == 2
    await showing


async def test_one_who_joins_while_an_entry_is_folded_aside_has_it_once(hosted, table, monkeypatch):
    early = await table.gm.follow()
    late = await hosted.socket(table.id)
    gate = Gate(monkeypatch, audience, "update")
    adding = asyncio.create_task(table.gm.do("add", sheet=GOBLIN))
    async with gate:
        # As if its token had been looked up just before the entry was appended.
        monkeypatch.setattr(runner.Runner, "holds", lambda *_: True)
        await late.send({"type": "hello", "token": table.gm.token})
        assert (await late.next("welcome"))["seq"] == 1
    await adding
    await late.do("roll", dice="d4")
    await early.reaches(3)
    assert [m["seq"] for m in late.messages if m["type"] in ("snapshot", "update")] == [1, 2, 3]
    assert late.screen.board == early.screen.board


async def test_a_reused_id_is_found_before_a_large_add_is_worked_out(table, monkeypatch):
    used = new_id()
    first = await table.gm.do("add", used, sheet=titan(), count=40)
    monkeypatch.setattr(runner, "write", None)
    assert await table.gm.do("add", used, sheet=titan(), count=40) == first
    with refused("id_reused"):
        await table.gm.do("add", used, sheet=titan(), count=41)


async def test_large_entries_are_read_a_few_at_a_time(hosted, table):
    for number in range(12):
        await table.gm.add(titan(f"Titan {number}"))
    assert len(await hosted.services.store.read(table.id, 2, 64)) == 4
    assert (await table.gm.get("audit"))["entries"] == 13
    await hosted.restart()
    assert len((await table.gm.board())["combatants"]) == 12


async def test_a_crowd_is_written_to_a_few_dozen_at_a_time_and_in_order(table, monkeypatch):
    crowd = [await table.spectator.follow() for _ in range(150)]
    writes, real = [], outbox.deliver
    monkeypatch.setattr(
        outbox, "deliver", lambda to, data: writes.append(len(to)) or real(to, data)
    )
    gm = await table.gm.follow()
    await asyncio.gather(*(table.gm.do("roll", dice="d4") for _ in range(3)))
    for each in (gm, *crowd):
        await each.reaches(4)
        assert [m["seq"] for m in each.messages if m["type"] == "update"] == [2, 3, 4]
        await each.next("presence", seats=["gm"])
    assert 32 < max(writes) <= 64


@pytest.mark.parametrize("wire", [JSON, MSGPACK], ids=lambda wire: wire.name)
async def test_a_message_is_the_same_when_it_is_encoded_in_pieces(d26, wire):
    one, other = d26.do("add", sheet=GOBLIN, count=2)["combatants"]
    d26.start(one, other)
    d26.attack(one, other, "Knife")
    gm = d26.game.gm
    whole = now(messages.snapshot(gm, gm.view, GM, EVERYTHING, None))
    assert await Pace().call(lambda: wire.frame(whole), aside=True) == wire.frame(whole)

import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from bench import machine, turns
from bench.errors import Spoiled
from bench.load import Load
from bench.servers import floor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The benchmark needs Linux")


def is_paused(pid):
    """Or about to be: a signal stays pending until its process next runs."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    status = dict(line.split(":\t", 1) for line in lines)
    pending = int(status["ShdPnd"], 16)
    return status["State"].startswith("T") or bool(pending & 1 << signal.SIGSTOP - 1)


@pytest.fixture
def sides(tmp_path):
    with ExitStack() as stack:

        def side(name):
            server = stack.enter_context(floor.running(tmp_path, floor.Sizes(20, 200, 200, 200)))
            return turns.Side(name, stack.enter_context(Load(server, [server.new_table()])))

        yield [side("one"), side("other")]


def test_only_the_server_whose_turn_it_is_runs_and_its_turns_are_pooled(sides):
    played, pids = [], {side.load.server.pid: side.name for side in sides}

    def play(load, pass_):
        assert [pid for pid in pids if not is_paused(pid)] == [load.server.pid]
        played.append((pass_, pids[load.server.pid]))
        load.play_flat_out(attacks=10 * (pass_ + 1))
        return 2

    samples = turns.take_turns(sides, 3, play)
    assert sorted(played) == [(pass_, name) for pass_ in range(3) for name in ("one", "other")]
    assert samples["one"].rates() == {"commands_per_second": 10, "deliveries_per_second": 60}
    assert not any(map(is_paused, pids))


def test_a_pause_takes_in_descendants_and_ends_even_if_the_turn_fails():
    shell = ["sh", "-c", "exec 3<&0; cat <&3 & echo $!; wait"]
    with subprocess.Popen(shell, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        family = [parent.pid, int(parent.stdout.readline())]
        with suppress(Spoiled), machine.paused([parent.pid]):
            during = list(map(is_paused, family))
            raise Spoiled
        assert (during, list(map(is_paused, family))) == ([True, True], [False, False])

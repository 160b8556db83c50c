"""Starting a server, and what Linux says of it and of the machine."""

import ctypes
import os
import platform
import re
import select
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from bench.errors import Spoiled
from bench.websocket import LOOPBACK, PATIENCE_SECONDS

ROOT = Path(__file__).parent.parent

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 30


@contextmanager
def serving(
    command: Sequence[str], log: Path, environment: Mapping[str, str]
) -> Iterator[tuple[int, int]]:
    """The pid and port of a server whose first line of output names its address."""
    prctl = ctypes.CDLL(None).prctl
    # A setting left in the shell could change what is measured, or point it at another Redis.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FRAYLOG_", "FLATFILE_"))}
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            command,
            cwd=ROOT,
            env={**inherited, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            # However the benchmark ends, its servers end too. Linux wakes a paused one for that
            # only if it has a process group of its own.
            process_group=0,
            preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
        ) as process,
    ):
        try:
            assert process.stdout
            output = select.poll()  # `select` takes no descriptor past 1,023.
            output.register(process.stdout, select.POLLIN)
            spoke = output.poll(PATIENCE_SECONDS * 1000)
            line = process.stdout.readline().decode() if spoke else ""
            if not (address := re.search(rf"http://{re.escape(LOOPBACK)}:(\d+)", line)):
                raise Spoiled(f"`{' '.join(command)}` did not start: {line}{log.read_text()}")
            yield process.pid, int(address[1])
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def paused(pids: Iterable[int]) -> Iterator[None]:
    """These processes and their descendants, such as a Redis that is rewriting its file."""
    with ExitStack() as stack:
        waiting, stopped = list(pids), set()
        while waiting:
            if (pid := waiting.pop()) not in stopped:
                stopped.add(pid)
                stack.callback(_signal, pid, signal.SIGCONT)
                _signal(pid, signal.SIGSTOP)
                waiting += _children(pid)
        yield


def _signal(pid: int, number: signal.Signals) -> None:
    with suppress(ProcessLookupError):  # A child may have just ended.
        os.kill(pid, number)


def _children(pid: int) -> list[int]:
    found: list[int] = []
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(FileNotFoundError, ProcessLookupError):
            found += map(int, (thread / "children").read_text().split())
    return found


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads, and of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def busy_seconds() -> float:
    """The time that all cores together have not been idle."""
    user, nice, system, _, _, *interrupts_and_stolen = map(
        int, Path("/proc/stat").read_text().split()[1:9]
    )
    return (user + nice + system + sum(interrupts_and_stolen)) / os.sysconf("SC_CLK_TCK")


def _status_bytes(pid: int, field: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024


def resident_bytes(pid: int) -> int:
    return _status_bytes(pid, "VmRSS")


def peak_resident_bytes(pid: int) -> int:
    return _status_bytes(pid, "VmHWM")


def _sync_seconds(folder: Path) -> float:
    """What it takes to make a small append durable there: no ack can come sooner."""
    took = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(200):
            began = time.perf_counter()
            file.write(bytes(1_000))
            os.fdatasync(file.fileno())
            took.append(time.perf_counter() - began)
    return statistics.median(took)


def describe(scratch: Path) -> dict[str, object]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "cpu": model[1] if model else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "memory_gib": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        "fdatasync_ms": round(_sync_seconds(scratch) * 1e3, 3),
        "python": platform.python_version(),
    }

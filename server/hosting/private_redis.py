"""A durable Redis of the server's own: started, started again if it dies, and stopped."""

import logging
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from fraylog.server.hosting.errors import CannotServe
from fraylog.server.hosting.redis_binary import find_engine
from fraylog.server.hosting.redis_folder import RedisFolder
from fraylog.server.hosting.torn_write import drop_torn_write
from fraylog.server.hosting.watchdog import watched_process_group

log = logging.getLogger("fraylog.hosting")

CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "no",  # `drop_torn_write` does this, and more safely.
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}
STOP_SECONDS = 10
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0
# A socket's whole path may have 103 bytes on macOS, and 107 on Linux.
LONGEST_TEMP_PATH = 70


@contextmanager
def private_redis(folder: RedisFolder) -> Iterator[str]:
    """Runs Redis on the folder for the length of the block, and gives its URL."""
    # The socket lives outside the data folder, whose path may be too long for one.
    temp = tempfile.gettempdir()
    short = temp if len(os.fsencode(temp)) <= LONGEST_TEMP_PATH else "/tmp"
    scratch = Path(tempfile.mkdtemp(prefix="fraylog-", dir=short))
    address = scratch / "redis.sock"
    with watched_process_group(scratch) as group:
        keeper = _Keeper(folder, address, group)
        try:
            keeper.start()
            yield f"unix://{quote(str(address))}"
        finally:
            keeper.stop()


class _Run:
    """One Redis process."""

    def __init__(self, folder: RedisFolder, address: Path, group: int) -> None:
        # Looked up at every start, since a system upgrade may have replaced the binary.
        binary, self.engine = find_engine(folder.writer())
        folder.record_writer(self.engine)
        drop_torn_write(folder.manifest)
        address.parent.mkdir(mode=0o700, exist_ok=True)
        config = CONFIG | {"unixsocket": str(address)}
        self.process = subprocess.Popen(
            [binary, *(word for name, value in config.items() for word in (f"--{name}", value))],
            cwd=folder.path,
            # Redis 7.2 and later refuse to start in a locale that is not installed.
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            pass_fds=[folder.redis_lock],
            process_group=group,
            umask=0o077,
        )
        self._address = address
        self._said: deque[str] = deque(maxlen=4)
        self._listener = threading.Thread(target=self._listen, name="redis-output", daemon=True)
        self._listener.start()

    def wait_until_ready(self) -> bool:
        """False if it exits first. There is no deadline: a big folder takes long to load."""
        while self.process.poll() is None:
            if _answers_ping(self._address):
                return True
            time.sleep(0.01)
        return False

    def last_words(self) -> list[str]:
        """Waits for it to exit, and returns the last lines that it printed."""
        self.process.wait()
        self._listener.join()
        return list(self._said)

    def _listen(self) -> None:
        # A pipe and not a log file, since what it most needs to say is that the disk is full.
        assert self.process.stdout is not None
        with self.process.stdout as lines:
            for line in lines:
                said = line.split(" # ", 1)[-1].strip()
                log.debug("Redis says: %s", said)
                if said and "overcommit" not in said:  # Advice that it gives at every start.
                    self._said.append(said)


class _Keeper:
    """Keeps one Redis running. Redis exits when it cannot write, as on a full disk."""

    def __init__(self, folder: RedisFolder, address: Path, group: int) -> None:
        self._folder = folder
        self._address = address
        self._group = group
        self._run: _Run | None = None
        self._stopping = threading.Event()
        self._changing = threading.Lock()

    def start(self) -> None:
        run = self._run = _Run(self._folder, self._address, self._group)
        if not run.wait_until_ready():
            said = "".join(f"\n  {line}" for line in run.last_words())
            raise CannotServe(
                f"{run.engine} could not start on {self._folder.path}. It said:{said}\n"
                'See "When something goes wrong" in docs/hosting.md.'
            )
        log.info(
            "The private Redis is running",
            extra={
                "engine": str(run.engine),
                "redis_pid": run.process.pid,
                "socket": self._address,
            },
        )
        threading.Thread(target=self._keep, args=[run], name="redis-keeper", daemon=True).start()

    def stop(self) -> None:
        with self._changing:
            self._stopping.set()
        if self._run is not None:
            self._run.process.terminate()
            with suppress(subprocess.TimeoutExpired):  # The watchdog is less polite.
                self._run.process.wait(STOP_SECONDS)

    def _keep(self, run: _Run) -> None:
        pause = FIRST_PAUSE
        while True:
            started = time.monotonic()
            said = run.last_words()
            if self._stopping.is_set():
                return
            log.error(
                "The private Redis stopped. Commands get `unavailable` until it is back",
                extra={"status": run.process.returncode, "said": said, **self._room()},
            )
            lasted = time.monotonic() - started > LONGEST_PAUSE
            pause = FIRST_PAUSE if lasted else min(pause * 2, LONGEST_PAUSE)
            if (again := self._start_again(pause)) is None:
                return
            run = again
            if run.wait_until_ready():
                log.info("The private Redis is back", extra={"redis_pid": run.process.pid})

    def _start_again(self, pause: float) -> _Run | None:
        while not self._stopping.wait(pause):
            with self._changing:
                if self._stopping.is_set():
                    break
                try:
                    self._run = _Run(self._folder, self._address, self._group)
                    return self._run
                except (OSError, CannotServe) as error:
                    log.error("The private Redis could not be started again: %s", error)
            pause = LONGEST_PAUSE
        return None

    def _room(self) -> dict[str, int]:
        try:
            return {"free_bytes": shutil.disk_usage(self._folder.path).free}
        except OSError:
            return {}


def _answers_ping(address: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        try:
            probe.connect(str(address))
            probe.sendall(b"PING\r\n")
            return probe.recv(64).startswith(b"+PONG")  # It says -LOADING until it has loaded.
        except OSError:
            return False

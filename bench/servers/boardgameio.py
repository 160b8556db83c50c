"""boardgame.io, spoken to as its own client would: the lobby's routes, then Socket.IO."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bench import fight, machine
from bench.api import Api
from bench.errors import Spoiled
from bench.servers.contender import NUMBER, Contender, Table

_APP = Path(__file__).with_name("boardgameio_app")
_CONNECT, _EVENT = b"40/d26,", b"42/d26,"
_OPEN, _PING, _PONG = b"0{", b"2", b"3"  # Engine.IO's packets, which carry Socket.IO's.


def install() -> str:
    """Fetches the pinned release unless it is there. Returns Node's version."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise Spoiled("boardgame.io needs Node.js and npm. Or leave it out, with --servers")
    wanted = json.loads((_APP / "package.json").read_text())["dependencies"]["boardgame.io"]
    found = _APP / "node_modules" / "boardgame.io" / "package.json"
    if not found.exists() or json.loads(found.read_text())["version"] != wanted:
        quietly = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        npm = subprocess.run(["npm", "install", *quietly], cwd=_APP, capture_output=True, text=True)
        if npm.returncode:
            raise Spoiled(f"npm could not install boardgame.io:\n{npm.stderr}")
    return subprocess.check_output(["node", "--version"], text=True).strip()


def _event(*parts: object) -> bytes:
    return _EVENT + json.dumps(parts, separators=(",", ":")).encode()


class BoardgameIo(Contender):
    update = _EVENT + b'["update"'
    ack = None
    welcome = _EVENT + b'["sync"'
    number_format = b"%12d"
    speaks_first = True

    def new_table(self) -> Table:
        with closing(Api(self.port, "/games/d26")) as lobby:
            match = lobby.call("/create", body={"numPlayers": fight.SEATS})["matchID"]
            seats = [
                lobby.call(f"/{match}/join", body={"playerName": f"Seat {place}"})
                for place in range(fight.SEATS)
            ]
        player, credentials = seats[1]["playerID"], seats[1]["playerCredentials"]

        def attack(foe: int) -> bytes:
            move = {"type": "attack", "args": [f"foe{foe}", fight.WEAPON]}
            payload = {**move, "playerID": player, "credentials": credentials}
            action = {"type": "MAKE_MOVE", "payload": payload}
            # The number is the state's id, so a move that was refused stalls its table.
            event = _event("update", action, NUMBER.decode(), match, player)
            return event.replace(b'"%b"' % NUMBER, NUMBER)

        return Table(
            path="/socket.io/?EIO=4&transport=websocket",
            seats=[_event("sync", match, s["playerID"], s["playerCredentials"]) for s in seats],
            watcher=_event("sync", match, None),
            attacks=[attack(foe) for foe in range(fight.FOES)],
        )

    def answer(self, message: bytes, hello: bytes) -> bytes | None:
        if message == _PING:
            return _PONG
        if message.startswith(_OPEN):
            return _CONNECT
        if message.startswith(_CONNECT):
            return hello
        if message.startswith(_EVENT + b'["matchData"'):
            return None
        raise Spoiled(f"boardgame.io said {message[:400]!r}")

    def resident_bytes(self) -> int:
        """After a full collection, so that V8's garbage is not held against it."""
        with closing(Api(self.port, "")) as api:
            api.call("/collect", body={})
        return super().resident_bytes()


@contextmanager
def running(folder: Path) -> Iterator[BoardgameIo]:
    serve = ["node", "--expose-gc", str(_APP / "server.js")]
    log = folder / "boardgameio.log"
    with machine.serving(serve, log, {"NODE_ENV": "production"}) as (pid, port):
        yield BoardgameIo(pid, port)

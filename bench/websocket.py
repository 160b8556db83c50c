"""As little of a WebSocket client (RFC 6455) as will do. A library would be the bottleneck."""

import base64
import os
import socket
import struct
from typing import Self

from bench.errors import Spoiled

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 120
TEXT, PING, PONG = 0x81, 0x89, 0x8A  # A final frame with that opcode.

_NO_MASK = bytes(4)
"""A client must mask what it sends, and this key leaves the payload as it is."""


def frame(payload: bytes, kind: int = TEXT) -> bytes:
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", kind, 0x80 | size) + _NO_MASK + payload
    return struct.pack("!BBH", kind, 0x80 | 126, size) + _NO_MASK + payload


def payload_bounds(data: bytes, at: int) -> tuple[int, int]:
    """Of the server's frame that starts there. The end lies past the data until it is whole."""
    if len(data) < at + 2:
        return at + 2, at + 2
    size = data[at + 1]
    if size < 126:
        return at + 2, at + 2 + size
    start = at + (4 if size == 126 else 10)
    return start, start + int.from_bytes(data[at + 2 : start])


def ask_to_upgrade(port: int, path: str) -> socket.socket:
    sock = socket.socket()
    sock.settimeout(PATIENCE_SECONDS)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Closing with a reset keeps tens of thousands of ports out of TIME_WAIT.
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    sock.connect((LOOPBACK, port))
    sock.sendall(
        f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
    )
    return sock


def await_upgrade(sock: socket.socket) -> bytes:
    """Returns whatever followed the server's headers."""
    data = b""
    while b"\r\n\r\n" not in data:
        data += _more(sock)
    headers, _, rest = data.partition(b"\r\n\r\n")
    if not headers.startswith(b"HTTP/1.1 101"):
        raise Spoiled(f"A WebSocket was refused: {data[:400]!r}")
    return rest


def _more(sock: socket.socket) -> bytes:
    if data := sock.recv(65_536):
        return data
    raise Spoiled("The server closed a socket")


class Line:
    """One blocking client, for the work that needs to read what it is told."""

    def __init__(self, port: int, path: str) -> None:
        self._socket = ask_to_upgrade(port, path)
        self._data = await_upgrade(self._socket)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def send(self, *payloads: bytes) -> None:
        self._socket.sendall(b"".join(map(frame, payloads)))

    def receive(self) -> bytes:
        while True:
            start, end = payload_bounds(self._data, 0)
            if end > len(self._data):
                self._data += _more(self._socket)
                continue
            kind, payload, self._data = self._data[0], self._data[start:end], self._data[end:]
            if kind == TEXT:
                return payload
            if kind != PING:
                raise Spoiled(f"The server ended a socket: {payload!r}")
            self._socket.sendall(frame(payload, PONG))

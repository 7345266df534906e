"""An agent's sockets, with the options and the security of net/socket.cc."""

import ipaddress
import os
import secrets
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import zmq

from dooq.errors import DooqError

TICK_MS = 50  # No receive waits longer.
_DEFAULT_PORT = 7447
_KEY_LENGTH = 40

Socket = zmq.Socket[bytes]


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            parts = urlsplit("//" + text.strip().removeprefix("tcp://"))
            host, port = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host:
            raise DooqError(f"'{text}' is no address: write HOST:PORT, such as 127.0.0.1:7447")
        return cls("127.0.0.1" if host == "localhost" else host, port or _DEFAULT_PORT)

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return False

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _read_key(file: Path) -> bytes:
    try:
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise DooqError(f"cannot read {file}: {error}; copy it from the run's keys") from None
    words = [line.split()[0] for line in lines if line.strip()]
    keys = [word for word in words if word[0] != "#" or len(word) == _KEY_LENGTH]
    if len(keys) != 1 or len(keys[0].encode()) != _KEY_LENGTH:
        raise DooqError(f"{file} must hold exactly one key from `dooq keygen`")
    return keys[0].encode()


class Network:
    def __init__(self, keys: str | os.PathLike[str] | None) -> None:
        names = ("host.public", "agent.secret")
        self.keys = [_read_key(Path(keys, name)) for name in names] if keys else None
        self._routing_id = b"p" + secrets.token_bytes(16)
        self._context: zmq.Context[Socket] = zmq.Context()

    def open(self, kind: int, address: Address) -> Socket:
        """A socket that is ready to connect to the address."""
        if not self.keys and not address.loopback:
            raise DooqError(
                f"{address} is not a loopback address, so it needs keys: "
                "make them with `dooq keygen DIR`, and set DOOQ_KEYS=DIR"
            )
        socket = self._context.socket(kind)
        socket.linger = 0
        socket.rcvtimeo = TICK_MS
        socket.sndtimeo = 0
        socket.ipv6 = ":" in address.host
        socket.connect_timeout = 3000
        socket.tcp_maxrt = 8000
        socket.tcp_keepalive, socket.tcp_keepalive_idle, socket.tcp_keepalive_intvl = 1, 3, 1
        if self.keys:
            socket.curve_serverkey, socket.curve_secretkey = self.keys
            socket.curve_publickey = zmq.curve_public(self.keys[1])
        if kind == zmq.SUB:
            socket.subscribe(b"")
        else:
            socket.routing_id = self._routing_id
        return socket

    def connect(self, kind: int, address: Address) -> Socket:
        socket = self.open(kind, address)
        socket.connect(f"tcp://{address}")
        return socket

    def close(self) -> None:
        self._context.destroy(linger=0)


def send(socket: Socket, message: bytes) -> None:
    """Drops the message if too many are queued. Whoever needs it asks again."""
    try:
        socket.send(message)
    except zmq.Again:
        return

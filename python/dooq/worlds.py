"""Copies of one dooq world, stepped together by the dooq program."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import weakref
from collections.abc import Mapping
from typing import IO, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dooq import worlds_pb2 as wire
from dooq._channel import Channel
from dooq._version import PROTOCOL, __version__
from dooq.errors import DooqError
from dooq.seat import Seat


class Step(NamedTuple):
    """What all lanes show. The arrays are new at each step."""

    observations: NDArray[np.int32]  # [lane, seat, field], counted from each field's `min`.
    rewards: NDArray[np.float64]  # [lane, seat]
    terminated: NDArray[np.bool_]  # [lane]
    truncated: NDArray[np.bool_]  # [lane]
    legal: NDArray[np.bool_]  # [lane, seat, action]
    replaced: NDArray[np.bool_]  # [lane, seat]: the action was illegal, and the seat waited.


class Worlds:
    """A world of an experiment file, or of a shipped experiment, in any number of lanes.

    `world` and `variant` are the first by default. `trial` picks what a trial draws once, such as
    Goldmine's start. `settings` are those of `dooq run --set`. `program` is by default
    $DOOQ_PROGRAM, or `dooq` on the PATH.
    """

    def __init__(
        self,
        experiment: str | os.PathLike[str],
        lanes: int = 1,
        *,
        world: str | None = None,
        variant: str | None = None,
        trial: int = 0,
        settings: Mapping[str, Any] | None = None,
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        self._program = _find_program(program)
        options = {"lanes": lanes, "trial": trial, "world": world, "variant": variant}
        command = [self._program, "serve-world"]
        command += [f"--{name}={value}" for name, value in options.items() if value is not None]
        command += [f"--set={key}={_literal(value)}" for key, value in (settings or {}).items()]
        self._start([*command, "--", os.fspath(experiment)])
        offer = wire.Offer.FromString(bytes(self._ask(None)))
        if offer.protocol != PROTOCOL:
            self.close()
            raise DooqError(
                f"{self._program} speaks protocol version {offer.protocol}, and the Python package "
                f"dooq {__version__} speaks version {PROTOCOL}; install both from one release"
            )
        self.lanes = lanes
        self.seats = tuple(Seat(brief) for brief in offer.seats)
        self._shape = shape = (lanes, len(self.seats))
        self._counts = np.array([len(seat.actions) for seat in self.seats])
        self._seeded = False
        self._frame = np.dtype(
            [
                ("rewards", "<f8", shape),
                ("observations", "<i4", (*shape, max(len(seat.fields) for seat in self.seats))),
                ("legal", "?", (*shape, self._counts.max())),
                ("replaced", "?", shape),
                ("terminated", "?", (lanes,)),
                ("truncated", "?", (lanes,)),
            ]
        )

    def reset(self, seed: int | None = None) -> Step:
        """Starts an episode in every lane. A lane's stream depends on the seed and its index."""
        if seed is None and not self._seeded:
            seed = secrets.randbits(64)
        data = b"" if seed is None else (int(seed) % 2**64).to_bytes(8, "little")
        self._seeded = True
        return self._unpack(self._ask(b"r" + data))

    def step(self, actions: ArrayLike) -> Step:
        """Takes actions[lane, seat]. A lane whose episode is over ignores them and starts anew."""
        if not self._seeded:
            raise DooqError("call reset before step")
        joint = np.asarray(actions)
        if joint.shape != self._shape or joint.dtype.kind not in "iu":
            raise ValueError(
                f"the actions are {joint.dtype} of shape {joint.shape}, "
                f"not integers of shape {self._shape}"
            )
        frame = self._ask(b"s" + joint.astype("<i8", copy=False).tobytes())
        if not frame:
            lane, seat = np.argwhere((joint < 0) | (joint >= self._counts))[0]
            raise ValueError(
                f"seat {seat} has no action {joint[lane, seat]} (lane {lane}); "
                f"its actions are 0 to {self._counts[seat] - 1}"
            )
        return self._unpack(frame)

    def draw(self, lane: int = 0) -> str:
        """A lane's grid as text."""
        if not self._seeded:
            raise DooqError("call reset before drawing")
        return self._ask(b"d" + range(self.lanes)[lane].to_bytes(4, "little")).decode()

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, command: list[str]) -> None:
        ours, theirs = socket.socketpair()
        self._channel = Channel(ours)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  It lasts as long as the process.
        with theirs:
            # In a session of its own, Ctrl-C leaves it alone. It ends when the socket closes.
            self._process = subprocess.Popen(
                command, stdin=theirs.fileno(), stderr=self._log, start_new_session=True
            )
        self._finalizer = weakref.finalize(self, _stop, self._process, self._channel, self._log)

    def _ask(self, request: bytes | None) -> bytearray:
        try:
            if request is not None:
                self._channel.send(request)
            return self._channel.receive()
        except (EOFError, OSError):
            raise self._failure() from None
        except KeyboardInterrupt:
            self.close()  # The answer would be taken for that of the next request.
            raise

    def _failure(self) -> DooqError:
        if not self._finalizer.alive:
            return DooqError("these worlds are closed")
        status = self._process.wait()
        self._log.seek(0)
        cause = self._log.read().decode(errors="replace").strip()
        self.close()
        return DooqError(f"`{self._program} serve-world` ended with status {status}: {cause}")

    def _unpack(self, frame: bytearray) -> Step:
        parts = np.ndarray((), self._frame, frame)
        return Step._make([parts[name] for name in Step._fields])


def _stop(process: subprocess.Popen[bytes], channel: Channel, log: IO[bytes]) -> None:
    channel.close()
    log.close()
    process.kill()
    process.wait()


def _find_program(program: str | os.PathLike[str] | None) -> str:
    name = os.fspath(program or os.environ.get("DOOQ_PROGRAM") or "dooq")
    found = shutil.which(name)
    if found is None:
        raise DooqError(
            f"the program '{name}' is missing. The Python package does not include it: "
            "install dooq and put it on the PATH, or set DOOQ_PROGRAM to its path"
        )
    return found


def _literal(value: Any) -> str:
    """A value in TOML."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(k)} = {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_literal, value)) + "]"
    plain = value.item() if isinstance(value, np.generic) else value
    return json.dumps(plain, ensure_ascii=False, default=os.fspath)

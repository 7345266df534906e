"""An agent's line to the coordinator."""

import os
import sys
import time

import zmq
from zmq.utils.monitor import recv_monitor_message

from dooq import agent_pb2 as wire
from dooq._network import TICK_MS, Address, Network, send
from dooq._version import PROTOCOL
from dooq.errors import DooqError

# Docker, Slurm and systemd signal all of a run's processes at once. An agent stays this long to
# hear that the run is stopping, and then for its checkpoint.
_SECONDS_AFTER_SIGNAL = 2
_INTERRUPTED = 130


class Complete(BaseException):
    """The run is complete. Like Dismissed, it passes the handlers for faults of a user's code."""


class Dismissed(BaseException):
    """The agent's part is over, with this cause and exit status."""


class Refused(Dismissed):
    """The coordinator will not have this process in the seat."""


class Uplink:
    """Joins the run, joins again after a silence, and ends the agent's work by an exception."""

    def __init__(self, network: Network, address: Address, hello: wire.Hello, wait: float) -> None:
        self.address = address
        self.welcome: wire.Welcome | None = None
        self.heartbeat = wire.Heartbeat()
        self._hello = hello
        hello.protocol, hello.user = PROTOCOL, os.getuid()
        self._keyed = network.keys is not None
        self._socket = network.open(zmq.DEALER, address)
        self._patience = wait
        self._heard = time.monotonic()
        self._greeted = self._drained = -float("inf")
        self._signalled: float | None = None

    def join(self) -> wire.Welcome:
        failures = (
            zmq.EVENT_HANDSHAKE_FAILED_AUTH
            | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
            | zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL
        )
        monitor = self._socket.get_monitor_socket(failures)
        try:
            self._socket.connect(f"tcp://{self.address}")
        except zmq.ZMQError as error:
            raise DooqError(f"cannot connect to {self.address}: {error}") from None
        self._greet()
        doubts, warned = 0, False
        while self.welcome is None:
            self.receive(TICK_MS)
            if monitor.poll(0):
                # ZeroMQ tries again only after a failure without detail, which may be passing.
                event = recv_monitor_message(monitor)["event"]
                doubts += 1
                if event != zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL or doubts == 10:
                    raise DooqError(self._rejection(event == zmq.EVENT_HANDSHAKE_FAILED_AUTH))
            if not warned and time.monotonic() - self._heard > 3:
                warned = True
                print(f"waiting for the coordinator at {self.address}", file=sys.stderr)
        self._socket.disable_monitor()
        return self.welcome

    def _rejection(self, unknown_key: bool) -> str:
        if unknown_key:
            cause = "this agent's key is not in the file `admitted` there"
        elif self._keyed:
            cause = "the handshake fails, so these keys are not its own, or it has none"
        else:
            cause = "the handshake fails, so it needs keys (DOOQ_KEYS), or is no dooq coordinator"
        return f"cannot join the coordinator at {self.address}: {cause}"

    def interrupt(self) -> None:
        self._signalled = time.monotonic()

    @property
    def due(self) -> bool:
        """Whether a busy agent should look at this line again."""
        return time.monotonic() - self._drained >= TICK_MS / 1000

    def send(self, message: wire.ToCoordinator) -> None:
        send(self._socket, message.SerializeToString())

    def receive(self, wait_ms: int) -> wire.FromCoordinator | None:
        if not self._socket.poll(wait_ms):
            self._drained = time.monotonic()
            self._check_silence(self._drained - self._heard)
            return None
        self._heard = time.monotonic()
        message = wire.FromCoordinator.FromString(self._socket.recv())
        if message.HasField("heartbeat"):
            self.heartbeat = message.heartbeat
        elif message.HasField("welcome") and self.welcome is None:
            self.welcome = message.welcome
            self._hello.run, self._hello.seat = self.welcome.run, self.welcome.seat
            self._patience = self.welcome.grace_seconds
        elif message.HasField("end"):
            raise _ending(message.end)
        return message

    def _greet(self) -> None:
        self.send(wire.ToCoordinator(hello=self._hello))
        self._greeted = time.monotonic()

    def _check_silence(self, silence: float) -> None:
        if self._signalled is not None:
            needed = self.heartbeat.stopping and silence < 10
            overdue = self._drained - self._signalled > _SECONDS_AFTER_SIGNAL
            if self.welcome is None or (overdue and not needed):
                raise Dismissed("interrupted", _INTERRUPTED)
        if silence > self._patience:
            cause = f"the coordinator at {self.address} has not answered for {silence:.0f} s"
            raise Dismissed(cause, 1)
        if silence > 1 and self._drained - self._greeted > 1:
            self._greet()


def _ending(end: wire.End) -> BaseException:
    cause = end.cause.decode(errors="replace")
    if end.outcome == wire.End.OUTCOME_COMPLETE:
        return Complete()
    if end.outcome == wire.End.OUTCOME_REFUSED:
        return Refused(f"the coordinator refused this process: {cause}", 2)
    interrupted = end.outcome == wire.End.OUTCOME_INTERRUPTED
    return Dismissed(f"the run stopped: {cause}", _INTERRUPTED if interrupted else 1)

"""An agent's process: it joins a run and plays a seat."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import NoReturn

import zmq

from dooq import agent_pb2 as wire
from dooq._lanes import Lanes
from dooq._network import TICK_MS, Address, Network, send
from dooq._responder import Responder
from dooq._subscription import Subscription
from dooq._uplink import Complete, Dismissed, Refused, Uplink
from dooq.agent import Agent, SimpleLanes
from dooq.batch import BatchAgent, BatchLanes
from dooq.errors import DooqError


def play(
    kind: type[Agent] | type[BatchAgent],
    *,
    coordinator: str | None = None,
    seat: str | None = None,
    keys: str | os.PathLike[str] | None = None,
    wait: float = 120,
) -> None:
    """Plays a seat with agents of this class, and returns when the run is complete.

    Otherwise it prints the cause and raises SystemExit, with the status that `dooq agent` would
    have. The defaults come from DOOQ_COORDINATOR, DOOQ_SEAT and DOOQ_KEYS. `wait` is the seconds
    that the coordinator may take for its first answer.
    """
    make_lanes, saves = _form(kind)
    seat = seat or os.environ.get("DOOQ_SEAT")
    hello = wire.Hello(run=os.environ.get("DOOQ_RUN"), seat=seat, cannot_save=not saves)
    try:
        address = Address.parse(coordinator or os.environ.get("DOOQ_COORDINATOR") or "127.0.0.1")
        while True:
            with closing(Network(keys or os.environ.get("DOOQ_KEYS"))) as network:
                uplink = Uplink(network, address, hello, wait)
                try:
                    with _on_signal(uplink.interrupt):
                        subscription = Subscription(network, uplink)
                        responder = Responder(uplink.join(), make_lanes, subscription, saves)
                        _serve(network, uplink, subscription, responder)
                except Refused:
                    # A coordinator that started again may have given the seat away.
                    if uplink.welcome is None or seat:
                        raise
                    hello.seat = ""
    except Complete:
        return
    except Dismissed as end:
        _exit(*end.args)
    except DooqError as error:
        _exit(str(error), error.status)


def _form(kind: object) -> tuple[Callable[[int, int], Lanes], bool]:
    if isinstance(kind, type) and issubclass(kind, Agent):
        return partial(SimpleLanes, kind), kind.saves
    if isinstance(kind, type) and issubclass(kind, BatchAgent):
        return partial(BatchLanes, kind), kind.per_lane is not None
    raise TypeError(f"play takes a subclass of dooq.Agent or dooq.BatchAgent, not {kind!r}")


def _exit(cause: str, status: int) -> NoReturn:
    print(f"error: {cause}", file=sys.stderr)
    raise SystemExit(status) from None


@contextmanager
def _on_signal(interrupt: Callable[[], None]) -> Iterator[None]:
    """The first SIGINT or SIGTERM calls `interrupt`. A second has its usual effect."""
    main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM) if main}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def handle(*_: object) -> None:
        restore()
        interrupt()

    for number in usual:
        signal.signal(number, handle)
    try:
        yield
    finally:
        restore()


def _server_address(uplink: Uplink) -> Address:
    heartbeat = uplink.heartbeat
    return Address(heartbeat.server_host or uplink.address.host, heartbeat.server_port)


def _serve(
    network: Network, uplink: Uplink, subscription: Subscription, responder: Responder
) -> NoReturn:
    while True:
        address = _server_address(uplink)
        if address.port == 0:
            uplink.receive(TICK_MS)
            continue
        with network.connect(zmq.DEALER, address) as server:
            while _server_address(uplink) == address:
                subscription.tune()
                while not uplink.due:
                    try:
                        request = server.recv()
                    except zmq.Again:
                        break
                    if reply := responder.respond(request):
                        send(server, reply)
                while uplink.receive(0) is not None:
                    pass

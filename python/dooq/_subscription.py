"""An agent's copy of the trajectory logs of its trials."""

import time

import zmq

from dooq import agent_pb2 as wire
from dooq._network import TICK_MS, Address, Network, Socket
from dooq._uplink import Uplink

_PUBLICATION_WAIT_MS = 20
_FETCHED_ENTRIES = 256


class Subscription:
    """Pub-sub may lose or delay entries, so one that is due and missing is fetched."""

    def __init__(self, network: Network, uplink: Uplink) -> None:
        self._network = network
        self._uplink = uplink
        self._port = 0
        self._bus: Socket | None = None
        self.logs: dict[int, dict[int, wire.Publication]] = {}  # By ticket and index.

    def tune(self) -> None:
        """Connects to the bus, if the coordinator has named a new port."""
        if self._uplink.heartbeat.bus_port in (0, self._port):
            return
        self._port = self._uplink.heartbeat.bus_port
        if self._bus is not None:
            self._bus.close()
        self._bus = self._network.connect(zmq.SUB, Address(self._uplink.address.host, self._port))

    def entry(self, ticket: int, index: int, due: int) -> wire.Publication | None:
        """Waits for one of the `due` entries. None if the run has given up the trial."""
        log = self.logs[ticket]
        while index not in log and self._bus is not None and self._bus.poll(_PUBLICATION_WAIT_MS):
            self._keep(wire.Publication.FromString(self._bus.recv()))
        if index in log:
            return log[index]
        asked = -float("inf")
        # All of the answer that is due, so that later entries need no wait of their own.
        wanted = set(range(index, min(due, index + _FETCHED_ENTRIES)))
        while not wanted <= log.keys():
            if time.monotonic() - asked > 1:
                self._uplink.send(wire.ToCoordinator(fetch=wire.Fetch(ticket=ticket, first=index)))
                asked = time.monotonic()
            message = self._uplink.receive(TICK_MS) or wire.FromCoordinator()
            if message.HasField("publication"):
                self._keep(message.publication)
            elif message.HasField("gone") and message.gone.ticket == ticket:
                return None
        return log[index]

    def _keep(self, entry: wire.Publication) -> None:
        self.logs.get(entry.ticket, {})[entry.index] = entry

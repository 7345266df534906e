"""A whole agent without the kit: it needs only pyzmq and the generated messages.

    protoc --proto_path proto/dooq --python_out examples/protocol agent.proto

It learns by Q-learning. docs/protocol.md explains each message.
"""

import os
import pickle
import random
import struct
import sys
import time
from pathlib import Path
from typing import Any

import agent_pb2 as wire
import zmq

IDLE, START, RUNNING, TERMINATED, TRUNCATED = range(5)
EVALUATING, BLIND = 1 << 8, 1 << 10


class Learner:
    """The agent of one lane."""

    def __init__(self, seed: int, settings: Any) -> None:
        self.seed = seed
        self.gamma, self.epsilon = settings.gamma, settings.epsilon
        self.decay = settings.epsilon_decay
        self.training, self.evaluation = random.Random(seed), random.Random(seed + 1)
        self.episodes = 0
        self.q: dict[tuple[bytes, int], float] = {}
        self.last = (b"", 0)  # The state and the action of the last training step.
        self.heard: list[str] = []  # The trial's log. This learner makes no use of it.

    def play(self, flags: int, reward: float, mask: int, state: bytes) -> int:
        status, evaluating = flags & 0xFF, flags & EVALUATING
        legal = [action for action in range(mask.bit_length()) if mask >> action & 1]
        if status != START and not evaluating:
            future = 0 if status == TERMINATED else max(self.q.get((state, a), 0) for a in legal)
            self.q[self.last] = (self.q.get(self.last, 0) + reward + self.gamma * future) / 2
        if status >= TERMINATED:
            self.epsilon *= self.decay
            self.episodes += 1
            self.evaluation.seed(self.seed + 1 + self.episodes)
            return 0
        rng = self.evaluation if evaluating else self.training
        if not flags & BLIND and (evaluating or rng.random() >= self.epsilon):
            best = max(self.q.get((state, a), 0) for a in legal)
            legal = [a for a in legal if self.q.get((state, a), 0) == best]
        action = rng.choice(legal)
        if not evaluating:
            self.last = state, action
        return action


class Process:
    def __init__(self) -> None:
        self.context = zmq.Context()
        self.routing_id = b"a" + os.urandom(16)
        self.host, _, port = os.environ.get("DOOQ_COORDINATOR", "127.0.0.1:7447").rpartition(":")
        self.coordinator = self.connect(zmq.DEALER, self.host, int(port))
        self.hello = wire.Hello(protocol=1, user=os.getuid())
        self.hello.run, self.hello.seat = os.getenv("DOOQ_RUN", ""), os.getenv("DOOQ_SEAT", "")
        self.heard, self.greeted = time.monotonic(), 0.0
        self.welcome: Any = None
        self.server: Any = None
        self.server_address = ("", 0)
        self.bus: Any = None
        self.reply = wire.Reply()
        self.saved = b""
        self.reset(0)

    def reset(self, count: int) -> None:
        self.count = count
        self.learners: dict[int, Learner] = {}
        self.tickets: dict[int, int] = {}
        self.restored: dict[int, bytes] = {}
        self.logs: dict[int, dict[int, str]] = {}

    def connect(self, kind: int, host: str, port: int) -> Any:
        socket = self.context.socket(kind)
        socket.linger, socket.ipv6 = 0, ":" in host
        if keys := os.getenv("DOOQ_KEYS"):
            secret = Path(keys, "agent.secret").read_bytes().strip()
            socket.curve_secretkey, socket.curve_publickey = secret, zmq.curve_public(secret)
            socket.curve_serverkey = Path(keys, "host.public").read_bytes().strip()
        if kind == zmq.SUB:
            socket.subscribe(b"")
        else:
            socket.routing_id = self.routing_id
        socket.connect(f"tcp://{host}:{port}")
        return socket

    def run(self) -> None:
        while True:
            self.listen(0 if self.server else 50)
            if self.server and self.server.poll(50):
                request = wire.Request.FromString(self.server.recv())
                if request.number == self.reply.number or self.handle(request):
                    self.server.send(self.reply.SerializeToString())

    def listen(self, wait_ms: int) -> None:
        """Reads all that the coordinator has sent, and minds its silence."""
        while self.coordinator.poll(wait_ms):
            self.read(wire.FromCoordinator.FromString(self.coordinator.recv()))
            self.heard, wait_ms = time.monotonic(), 0
        now = time.monotonic()
        if now - self.heard > (self.welcome.grace_seconds if self.welcome else 120):
            sys.exit("the coordinator is silent")
        if not self.greeted or now - max(self.heard, self.greeted) > 1:
            self.coordinator.send(wire.ToCoordinator(hello=self.hello).SerializeToString())
            self.greeted = now

    def read(self, message: Any) -> None:
        kind = message.WhichOneof("body")
        if kind == "welcome" and not self.welcome:
            self.welcome = message.welcome
            self.hello.run, self.hello.seat = self.welcome.run, self.welcome.seat
        elif kind == "heartbeat" and self.welcome:
            self.follow(message.heartbeat)
        elif kind == "publication":
            self.keep(message.publication)
        elif kind == "gone":
            self.logs.pop(message.gone.ticket, None)
        elif kind == "end":
            complete = message.end.outcome == wire.End.OUTCOME_COMPLETE
            sys.exit(0 if complete else message.end.cause.decode(errors="replace"))

    def follow(self, heartbeat: Any) -> None:
        self.bus = self.bus or self.connect(zmq.SUB, self.host, heartbeat.bus_port)
        address = heartbeat.server_host or self.host, heartbeat.server_port
        if address != self.server_address:
            self.server_address = address
            if self.server:
                self.server.close()
            self.server = self.connect(zmq.DEALER, *address) if heartbeat.server_port else None

    def keep(self, entry: Any) -> None:
        self.logs.get(entry.ticket, {})[entry.index] = entry.trajectory

    def handle(self, request: Any) -> bool:
        """Makes the reply. False if the request is to be dropped."""
        reply = wire.Reply(number=request.number)
        if request.lanes:
            self.reset(request.lanes)
        for lane in request.ends:
            self.learners.pop(lane, None)
            self.logs.pop(self.tickets.pop(lane, 0), None)
        for begin in request.begins:
            self.begin(begin)
        if not all(self.catch_up(due.lane, due.count) for due in request.due):
            return False
        if request.rows:
            reply.actions = self.act(request.rows)
        if request.HasField("save"):
            if request.save.offset == 0:
                self.saved = pickle.dumps(self.learners[request.save.lane])
            reply.saved.size = len(self.saved)
            reply.saved.chunk = self.saved[request.save.offset : request.save.offset + 2**20]
        if request.HasField("restore"):
            part = request.restore
            self.restored[part.lane] = self.restored.get(part.lane, b"")[: part.offset] + part.chunk
        self.reply = reply
        return True

    def begin(self, begin: Any) -> None:
        self.tickets[begin.lane] = begin.ticket
        self.logs[begin.ticket] = {}
        if begin.restored:
            self.learners[begin.lane] = pickle.loads(self.restored.pop(begin.lane))
        else:
            (brief,) = (brief for brief in self.welcome.briefs if brief.variant == begin.variant)
            self.learners[begin.lane] = Learner(begin.seed, brief.settings)

    def catch_up(self, lane: int, count: int) -> bool:
        """Gets the first `count` entries of the lane's log. False if the trial is gone."""
        ticket, heard, asked = self.tickets[lane], self.learners[lane].heard, 0.0
        while len(heard) < count and ticket in self.logs:
            if len(heard) in self.logs[ticket]:
                heard.append(self.logs[ticket][len(heard)])
            elif self.bus.poll(20):
                self.keep(wire.Publication.FromString(self.bus.recv()))
            else:
                if time.monotonic() - asked > 1:
                    fetch = wire.Fetch(ticket=ticket, first=len(heard))
                    self.coordinator.send(wire.ToCoordinator(fetch=fetch).SerializeToString())
                    asked = time.monotonic()
                self.listen(20)
        return ticket in self.logs

    def act(self, rows: bytes) -> bytes:
        actions = [0] * self.count
        form = f"<QdQ{8 * (self.welcome.row_words - 3)}s"
        for lane, row in enumerate(struct.iter_unpack(form, rows)):
            if row[0] & 0xFF != IDLE:
                actions[lane] = self.learners[lane].play(*row)
        return struct.pack(f"<{len(actions)}i", *actions)


if __name__ == "__main__":
    Process().run()

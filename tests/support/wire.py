"""A client that speaks the wire protocol by hand, and so can also break it."""

import functools
import os
import struct
import tempfile
import time
from pathlib import Path
from subprocess import check_call

import zmq
from google.protobuf import descriptor_pb2, message_factory
from zmq.utils.monitor import recv_monitor_message

from support.driver import ROOT

DEADLINE_MS = 60_000


@functools.cache
def _classes():
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "descriptors"
        protoc = ("protoc", "--include_imports", f"--descriptor_set_out={out}")
        check_call([*protoc, "dooq/host.proto"], cwd=ROOT / "proto")
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes())
    return message_factory.GetMessages(files.file)


def encode(kind, **fields):
    return _classes()[f"dooq.wire.{kind}"](**fields).SerializeToString()


def decode(kind, data):
    return _classes()[f"dooq.wire.{kind}"].FromString(data)


class Client:
    """One identity, with a socket for each port of 127.0.0.1 that it talks to."""

    def __init__(self, port, keys=None, routing_id=None):
        self.keys = keys
        self.routing_id = routing_id or b"t" + os.urandom(16)
        self._context = zmq.Context()
        self._sockets = []
        self.coordinator = self.connect(port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._context.destroy(linger=0)

    def _open(self, kind):
        socket = self._context.socket(kind)
        self._sockets.append(socket)
        socket.rcvtimeo = DEADLINE_MS
        socket.routing_id = self.routing_id
        if self.keys:
            secret = (self.keys / "agent.secret").read_bytes().strip()
            socket.curve_serverkey = (self.keys / "host.public").read_bytes().strip()
            socket.curve_publickey = zmq.curve_public(secret)
            socket.curve_secretkey = secret
        return socket

    def connect(self, port, kind=zmq.DEALER):
        socket = self._open(kind)
        socket.connect(f"tcp://127.0.0.1:{port}")
        return socket

    def _first_event(self, events, port, kind, frame=None):
        with self._open(kind) as socket, socket.get_monitor_socket(events) as monitor:
            monitor.rcvtimeo = DEADLINE_MS
            socket.linger = 0
            socket.routing_id = b"t" + os.urandom(16)
            socket.connect(f"tcp://127.0.0.1:{port}")
            if frame:
                socket.send(frame)
            event = recv_monitor_message(monitor)["event"]
            socket.disable_monitor()
        return event

    def is_admitted(self, port, kind=zmq.DEALER):
        """Whether a handshake ends in success, and not in a refusal of the key."""
        events = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_HANDSHAKE_FAILED_AUTH
        return self._first_event(events, port, kind) == zmq.EVENT_HANDSHAKE_SUCCEEDED

    def send_too_much(self, port, kind, frame):
        """Sends a frame on a new connection, and waits until the peer has hung up."""
        self._first_event(zmq.EVENT_DISCONNECTED, port, kind, frame)

    def receive(self):
        return decode("FromCoordinator", self.coordinator.recv())

    def hello(self, **fields):
        """Returns the answer, which has a welcome or an end."""
        hello = {"protocol": 1, "user": os.getuid(), **fields}
        self.coordinator.send(encode("ToCoordinator", hello=hello))
        while (answer := self.receive()).WhichOneof("body") not in ("welcome", "end"):
            pass
        return answer

    def refusal(self, **fields):
        end = self.hello(**fields).end
        assert end.outcome == end.OUTCOME_REFUSED
        return end.cause.decode()

    def await_heartbeat(self):
        """The first that names the server."""
        while not (heartbeat := self.receive().heartbeat).server_port:
            pass
        return heartbeat


class Puppet(Client):
    """A custom agent that always takes its first legal action."""

    def join(self, **fields):
        self.welcome = self.hello(**fields).welcome
        self.heartbeat = self.await_heartbeat()
        self.server = self.connect(self.heartbeat.server_port)

    def answer(self, request):
        """The fields of the proper reply."""
        rows = struct.iter_unpack(f"<{self.welcome.row_words}Q", request.rows)
        actions = [(row[2] & -row[2]).bit_length() - 1 for row in rows]
        return {"number": request.number, "actions": struct.pack(f"<{len(actions)}i", *actions)}

    def play(self, meddle=lambda request, reply: None):
        """Plays to the run's End, and returns it. `meddle` sees each reply before it is sent."""
        poller = zmq.Poller()
        for socket in (self.server, self.coordinator):
            poller.register(socket, zmq.POLLIN)
        deadline = time.monotonic() + 300
        while time.monotonic() < deadline:
            ready = dict(poller.poll(DEADLINE_MS))
            if self.coordinator in ready and (message := self.receive()).HasField("end"):
                return message.end
            if self.server in ready:
                request = decode("Request", self.server.recv())
                reply = self.answer(request)
                meddle(request, reply)
                self.server.send(encode("Reply", **reply))
        raise TimeoutError("the run did not end")

"""An agent that writes down every message it receives, and plays from a script.

Usage: witness.py FILE ACTION...

It takes the first legal action of the script, which turns by one place with each step. FILE gets
the Welcome and each Request as a line of JSON. agent_pb2 must be on the path.
"""

import json
import os
import struct
import sys
from collections import deque

import zmq
from agent_pb2 import FromCoordinator, Hello, Reply, Request, ToCoordinator
from google.protobuf.json_format import MessageToDict


def main(file, script):
    def note(message):
        print(json.dumps(MessageToDict(message)), file=file, flush=True)

    def connect(address):
        socket = zmq.Context.instance().socket(zmq.DEALER)
        socket.routing_id, socket.linger = identity, 0
        socket.connect(f"tcp://{address}")
        poller.register(socket, zmq.POLLIN)
        return socket

    def answer(request):
        note(request)
        reply = Reply(number=request.number)
        if request.rows:
            legal = struct.unpack_from("<3Q", request.rows)[2]
            script.rotate()
            reply.actions = struct.pack("<i", next((a for a in script if legal >> a & 1), 0))
        return reply

    identity, poller = os.urandom(16).hex().encode(), zmq.Poller()
    address = os.environ["DOOQ_COORDINATOR"].removeprefix("tcp://")
    coordinator, server, welcomed, reply = connect(address), None, False, None
    run, seat = os.environ.get("DOOQ_RUN"), os.environ["DOOQ_SEAT"]
    hello = ToCoordinator(hello=Hello(protocol=1, run=run, seat=seat, user=os.getuid()))
    coordinator.send(hello.SerializeToString())
    while ready := dict(poller.poll(120_000)):
        if server in ready:
            request = Request.FromString(server.recv())
            if reply is None or reply.number != request.number:
                reply = answer(request)
            server.send(reply.SerializeToString())
            continue
        message = FromCoordinator.FromString(coordinator.recv())
        if message.HasField("end"):
            return
        if message.HasField("welcome") and not welcomed:
            note(message.welcome)
            welcomed = True
        if welcomed and server is None and message.heartbeat.server_port:
            server = connect(f"{address.rpartition(':')[0]}:{message.heartbeat.server_port}")
    sys.exit("the coordinator fell silent")


if __name__ == "__main__":
    with open(sys.argv[1], "w") as output:
        main(output, deque(int(action) for action in sys.argv[2:]))

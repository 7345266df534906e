"""Answers the calls of env_server/python/, on the socket whose descriptor is the argument."""

import socket
import sys

from dooq import worlds_pb2 as wire
from dooq._channel import Channel
from dooq._version import PROTOCOL
from dooq.errors import describe
from dooq.host.guest import Guest


def answer_call(call: wire.EnvCall, guests: dict[int, Guest]) -> wire.EnvAnswer:
    answer = wire.EnvAnswer()
    for number in call.closed:
        guests.pop(number).close()
    if call.HasField("open"):
        guests[call.env] = Guest(call.open)
        guests[call.env].describe(answer.schema)
    elif call.HasField("seed"):
        guests[call.env].reset(call.seed, answer)
    else:
        guests[call.env].step(call.actions, answer)
    return answer


def serve(channel: Channel) -> None:
    channel.send(wire.Offer(protocol=PROTOCOL).SerializeToString())
    guests: dict[int, Guest] = {}
    while True:
        try:
            call = wire.EnvCall.FromString(bytes(channel.receive()))
        except EOFError:
            return
        try:
            answer = answer_call(call, guests)
        except Exception as error:
            answer = wire.EnvAnswer(error=describe(error))
        channel.send(answer.SerializeToString())


if __name__ == "__main__":
    serve(Channel(socket.socket(fileno=int(sys.argv[1]))))

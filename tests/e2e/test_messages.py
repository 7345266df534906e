"""Malformed, oversized, stale and illegal messages crash nothing and alter no result."""

import os
import random
import socket
import struct
import time

import pytest
import zmq

from support.deployment import ONE_SEAT, Deployment, await_exit
from support.wire import Client, Puppet, encode

LIMIT = 64 << 20
BOAT = "{boat.held=no} -> {boat.held=yes}"


def play(dooq, meddler=lambda run, puppet: lambda request, reply: None, *arguments):
    """Runs the experiment with a puppet, into whose replies `meddler(run, puppet)` cuts."""
    run = Deployment(dooq, ONE_SEAT, *arguments).start("env-server")
    with Puppet(run.port) as puppet:
        puppet.join()
        puppet.play(meddler(run, puppet))
    return run


def noise(chance):
    return chance.randbytes(chance.choice([0, 1, 2, 9, 100]))


def stale_and_malformed_replies(run, puppet):
    chance = random.Random(1)

    def meddle(request, reply):
        for number in (request.number - 1, request.number + 10**6):
            puppet.server.send(encode("Reply", number=number, error="stale"))
        puppet.server.send(noise(chance))
        puppet.server.send(encode("Reply", **reply)[:5])
        puppet.server.send_multipart([encode("Reply", number=request.number, error="x"), b"more"])
        puppet.server.send(encode("Reply", **reply))  # It then comes twice.

    return meddle


def messages_that_are_not_an_agents_to_send(run, puppet):
    chance = random.Random(2)
    calls = ({"end": {"outcome": 3}}, {"finish": True}, {"publish": {"trajectory": BOAT}})
    messages = [
        *({"host": encode("ToHost", call={"number": 10**9, **call})} for call in calls),
        {"host": encode("ToHost", pulse={"port": 1})},
        {"fetch": {"ticket": 7, "first": 2**32 - 1}},
        {"hello": {"protocol": 1, "user": os.getuid(), "run": puppet.welcome.run}},
    ]

    def meddle(request, reply):
        for message in messages:
            puppet.coordinator.send(encode("ToCoordinator", **message))
        puppet.coordinator.send(noise(chance))
        puppet.coordinator.send_multipart([noise(chance), noise(chance)])

    return meddle


def once(action):
    """A meddler that acts before the first reply."""

    def meddler(run, puppet):
        pending = [action]
        return lambda request, reply: pending and pending.pop()(run, puppet)

    meddler.__name__ = action.__name__
    return meddler


@once
def an_oversized_reply(run, puppet):
    puppet.server.send(bytes(LIMIT + 1))


@once
def strangers_on_every_port(run, puppet):
    chance = random.Random(3)
    ports = (run.port, puppet.heartbeat.bus_port, puppet.heartbeat.server_port)
    for port in ports:
        for text in (b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 100, chance.randbytes(1000)):
            with socket.create_connection(("127.0.0.1", port)) as raw:
                raw.sendall(text)
    with Client(run.port) as stranger:
        sockets = (stranger.coordinator, stranger.connect(ports[2]))
        for line in sockets:
            for _ in range(200):
                line.send(noise(chance))
        assert "no seat is free" in stranger.refusal()
        stranger.send_too_much(ports[0], zmq.DEALER, bytes(LIMIT + 1))
        stranger.send_too_much(ports[1], zmq.XSUB, b"\x01" + bytes(2000))


@once
def a_pause_longer_than_the_grace(run, puppet):
    time.sleep(3)


@pytest.mark.parametrize(
    "meddler",
    [
        stale_and_malformed_replies,
        messages_that_are_not_an_agents_to_send,
        an_oversized_reply,
        strangers_on_every_port,
        a_pause_longer_than_the_grace,
    ],
    ids=lambda meddler: meddler.__name__,
)
def test_the_results_are_as_without(dooq, meddler):
    run = play(dooq, meddler, "--grace", 2)
    assert run.finish() == play(dooq).finish()
    assert "lost" not in run["coordinator"].log.read_text()


def failure(run):
    await_exit(run["env-server"], 1)
    log = await_exit(run["coordinator"], 1)
    assert run.results.info()["status"] == "failed"
    assert not (run.results.folder / "training.csv").exists()
    return log


def broadcasts(trajectory, lane=0, count=1):
    return {"broadcasts": [{"lane": lane, "trajectory": trajectory}] * count}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"actions": struct.pack("<2i", 63, 63)}, "chose the illegal action 63"),
        ({"actions": struct.pack("<2i", -(2**31), 0)}, "chose the illegal action -2147483648"),
        ({"actions": b"\0"}, "sent 1 bytes of actions"),
        ({"sizes": [{"lane": 2**32 - 1}]}, "named lane 4294967295"),
        (broadcasts(BOAT, lane=2), "named lane 2"),
        (broadcasts("a boat"), "broadcast a bad trajectory"),
        (broadcasts(BOAT + " " * 4096), "longer than 4096 bytes"),
        (broadcasts(BOAT, count=1025), "more than the limit of 1024 trajectories"),
        ({"error": "out of ideas"}, "failed: out of ideas"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegal_reply_fails_the_run_and_names_the_agent(dooq, fields, cause):
    log = failure(play(dooq, lambda run, puppet: lambda request, reply: reply.update(fields)))
    assert "agent 'river'" in log and cause in log


@pytest.mark.parametrize(
    ("saved", "cause"),
    [({"size": 2**63}, "more than twice --memory"), ({"size": 1, "chunk": b"ab"}, "do not add up")],
)
def test_an_impossible_saved_state_fails_the_run(dooq, saved, cause):
    def meddler(run, puppet):
        return lambda request, reply: request.HasField("save") and reply.update(saved=saved)

    assert cause in failure(play(dooq, meddler))


def test_an_agent_that_sends_only_garbage_is_named(dooq):
    def meddler(run, puppet):
        return lambda request, reply: [puppet.server.send(b"\xff") for _ in range(100)]

    assert "agent 'river' keeps sending malformed" in failure(play(dooq, meddler))


def test_the_wait_for_a_silent_agent_ends_and_the_run_can_go_on(dooq):
    run = Deployment(dooq, ONE_SEAT, "--patience", 2).start("env-server")
    with Puppet(run.port) as puppet:
        puppet.join()
        assert "agent 'river' has not answered a request sent" in failure(run)
    run.start_coordinator(run.results.folder)
    run.start("env-server")
    with Puppet(run.port) as puppet:
        puppet.join()
        puppet.play()
    assert run.finish() == play(dooq).finish()

"""Who may join a run, and what the others are told."""

import os
import re
import signal

import pytest

from support.deployment import RELAY, SEATS, Deployment, await_exit, await_log, free_port
from support.driver import wait_until
from support.wire import Client

BUILT_IN = {"program": "PROGRAM_DOOQ_AGENT"}


@pytest.fixture
def run(dooq):
    return Deployment(dooq, RELAY)


def test_agents_take_free_seats_or_those_they_ask_for(dooq, run):
    run.join("river")
    others = [dooq.start("agent", *run.contact) for _ in range(2)]
    assert run.start("env-server").finish() == dooq.run(RELAY).csv_bytes()
    seats = {re.search("took seat '(.*)'", await_exit(other))[1] for other in others}
    assert seats == {"both", "fire"}


def test_workers_may_start_before_the_coordinator(dooq):
    address = f"127.0.0.1:{free_port()}"
    roles = ("env-server", "agent", "agent", "agent")
    workers = [dooq.start(role, "--coordinator", address) for role in roles]
    dooq("coordinator", RELAY, "--listen", address, "--set", "episodes=2")
    for worker in workers:
        await_exit(worker)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("agent", "--seat", "river"), "seat 'river' is taken, by a process at 127.0.0.1"),
        (("agent", "--seat", "rivr"), "there is no seat 'rivr'; did you mean 'river'"),
        (("agent", "--run", "1234"), "it has the run id 1234, and this run has"),
        (("env-server",), "the place of the env server is taken"),
    ],
)
def test_a_refused_process_is_told_the_cause(dooq, run, arguments, cause):
    run.join("river")
    run.join("env-server")
    assert cause in dooq(*arguments, *run.contact, status=2).stderr
    await_log(run["coordinator"], cause)


@pytest.mark.parametrize(
    ("hello", "cause"),
    [
        ({"protocol": 2, **BUILT_IN}, "it speaks protocol version 2, and dooq"),
        ({"user": os.getuid() + 1, **BUILT_IN}, f"only processes of user {os.getuid()} may join"),
        ({"user": None, **BUILT_IN}, "no stated user"),
        ({"seat": "river"}, "has a built-in learner"),
        ({}, "no seat is free for a custom agent"),
    ],
)
def test_a_wrong_hello_is_refused_with_the_cause(run, hello, cause):
    with Client(run.port) as client:
        assert cause in client.refusal(**hello)


def test_a_routing_id_that_could_be_guessed_holds_no_seat(run):
    with Client(run.port, routing_id=b"agent-1") as client:
        assert "at least 16 bytes" in client.refusal(**BUILT_IN)


def test_a_seat_name_can_neither_forge_nor_flood_the_log(run):
    with Client(run.port) as client:
        assert "there is no seat" in client.refusal(
            seat="x\nerror: forged\x1b[2J" + "y" * 50_000_000
        )
    log = run["coordinator"].log.read_text()
    assert "\nerror" not in log and "\x1b" not in log and len(log) < 2000


def test_one_agent_too_many_is_told_the_right_number(dooq, run):
    for seat in SEATS:
        run.join(seat)
    assert "needs exactly 3 agents" in dooq("agent", *run.contact, status=2).stderr


def test_too_few_agents_stop_the_run_with_the_right_number(dooq):
    run = Deployment(dooq, RELAY, "--wait", 1)
    log = await_exit(run["coordinator"], 130)
    assert "agent 'both', agent 'river', agent 'fire', the env server" in log
    assert "0 of the 3 agents" in log
    dooq("resume", run.results.folder)
    assert run.results.csv_bytes() == dooq.run(RELAY).csv_bytes()


@pytest.mark.parametrize("command", ["agent", "env-server", "status"])
def test_the_wait_for_a_coordinator_ends(dooq, command):
    address = f"127.0.0.1:{free_port()}"
    assert address in dooq(command, "--coordinator", address, "--wait", 0.2, status=1).stderr


def test_a_port_in_use_is_refused_before_a_folder_is_made(dooq, run):
    refusal = dooq("coordinator", RELAY, "--listen", run.address, "--out", "other", status=2)
    assert f"cannot listen on {run.address}" in refusal.stderr
    assert not (dooq.folder / "other").exists()


def test_status_shows_who_has_joined_the_progress_and_the_slowest_seat(dooq):
    run = Deployment(dooq, RELAY, "--trials", 10000, "--lanes", 1)
    run.join("river")
    status = run.status()
    assert "0.0% done, 0 of 10000 trials" in status
    assert re.search(r"river +joined +127\.0\.0\.1", status)
    assert re.search(r"fire +awaited for \d+ s", status)

    run.start("both", "fire", "env-server")
    wait_until(lambda: " 0 of 10000" not in run.status())
    # It plays longest, so every round waits for it.
    run["both"].send_signal(signal.SIGSTOP)
    wait_until(lambda: re.search(r"both .* \d,\d{3} ms", run.status()))
    assert "The slowest seat is both." in run.status()
    assert "awaited" not in run.status()

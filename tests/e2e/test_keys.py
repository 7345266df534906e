"""Keys: making them, needing them, and the seats that they bind."""

import pytest
import zmq

from support.deployment import ONE_SEAT, RELAY, Deployment, await_log, free_port
from support.wire import Client, Puppet, encode


@pytest.fixture
def keys(dooq):
    dooq("keygen", "keys", "--agent", "ann", "--agent", "bob")
    return dooq.folder / "keys"


@pytest.fixture
def run(dooq, keys):
    return Deployment(dooq, RELAY, keys=keys)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def revoke(keys, name):
    lines = (keys / "admitted").read_text().splitlines(keepends=True)
    (keys / "admitted").write_text("".join(f"# {x}" if x.split()[1] == name else x for x in lines))


def test_keygen_keeps_secrets_private_and_never_replaces_a_key(dooq, keys):
    assert {file.name for file in (keys / "ann").iterdir()} == {"host.public", "agent.secret"}
    assert [file.stat().st_mode & 0o077 for file in keys.rglob("*.secret")] == [0] * 4
    before = contents(keys)
    assert "has keys already" in dooq("keygen", keys).stdout
    dooq("keygen", keys, "--agent", "ann", status=2)
    assert contents(keys) == before


def test_keygen_goes_on_after_it_was_cut_short(dooq):
    dooq("keygen", "keys")
    public = dooq.folder / "keys" / "host.public"
    key = public.read_text()
    public.unlink()
    dooq("keygen", "keys")
    assert public.read_text() == key


@pytest.mark.parametrize(
    "command",
    [
        ("coordinator", RELAY, "--listen"),
        ("run", RELAY, "--listen"),
        ("env-server", "--coordinator"),
        ("agent", "--coordinator"),
        ("status", "--coordinator"),
    ],
    ids=lambda command: command[0],
)
def test_off_loopback_a_process_needs_keys(dooq, command):
    assert "dooq keygen" in dooq(*command, f"0.0.0.0:{free_port()}", status=2).stderr
    assert not (dooq.folder / "runs").exists()


def test_a_run_with_keys_saved_on_windows_gives_the_same_bytes(dooq, keys):
    for file, text in contents(keys).items():
        file.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b" \r\n") + b"\r\n")
    run = Deployment(dooq, RELAY, keys=keys)
    run.start("river", keys=keys / "ann").start("fire", keys=keys / "bob")
    assert run.start("both", "env-server").finish() == dooq.run(RELAY).csv_bytes()


def test_a_damaged_key_is_named_by_file_and_line(dooq, keys):
    with (keys / "admitted").open("a") as file:
        file.write("cut-short carl\n")
    listen = ("--listen", f"127.0.0.1:{free_port()}")
    assert "admitted:4:" in dooq("coordinator", RELAY, *listen, "--keys", keys, status=2).stderr


def test_an_unknown_key_is_refused_from_the_moment_it_leaves_the_list(dooq, keys, run):
    revoke(keys, "ann")
    for command in ("agent", "status"):
        refusal = dooq(command, *run.contact, "--keys", keys / "ann", "--wait", 60, status=2)
        assert "unknown key" in refusal.stderr
    await_log(run["coordinator"], "refused the unknown key")
    run.join("river", keys=keys / "bob")


def test_missing_foreign_and_needless_keys_are_named(dooq, keys, run):
    assert "needs keys" in dooq("agent", *run.contact, status=2).stderr
    dooq("keygen", "foreign")
    foreign = dooq("agent", *run.contact, "--keys", "foreign", status=2)
    assert "not the coordinator's" in foreign.stderr
    without = Deployment(dooq, RELAY)
    assert "it has none" in dooq("agent", *without.contact, "--keys", keys, status=2).stderr


def test_the_server_and_the_bus_refuse_an_unknown_key_too(keys, run):
    revoke(keys, "bob")
    run.start("env-server")
    with Client(run.port, keys / "ann") as ann, Client(run.port, keys / "bob") as bob:
        ann.hello(program="PROGRAM_DOOQ_AGENT")
        heartbeat = ann.await_heartbeat()
        for port, kind in ((heartbeat.server_port, zmq.DEALER), (heartbeat.bus_port, zmq.SUB)):
            assert ann.is_admitted(port, kind)
            assert not bob.is_admitted(port, kind)


def test_an_agent_says_so_when_only_the_server_lacks_its_key(dooq, keys, run):
    copy = dooq.folder / "copy"
    for name in ("host.secret", "host.public", "admitted"):
        dooq.write(f"copy/{name}", (keys / name).read_text())
    revoke(copy, "ann")
    run.start("env-server", keys=copy).start("river", keys=keys / "ann")
    await_log(run["river"], "the env server at 127.0.0.1")
    assert "unknown key" in run["river"].log.read_text()


def test_an_agent_cannot_be_the_server(keys, run):
    with Client(run.port, keys / "ann") as client:
        assert "another key" in client.refusal(program="PROGRAM_DOOQ_SERVER")


def test_a_seat_stays_with_its_key_when_its_agent_dies(dooq, keys, run):
    run.join("river", keys=keys / "ann")
    run.kill("river")
    await_log(run["coordinator"], "lost agent 'river'")
    refusal = dooq("agent", *run.contact, "--seat", "river", "--keys", keys / "bob", status=2)
    assert "belongs to another key" in refusal.stderr
    await_log(run.start("river", keys=keys / "ann")["river"], "took seat")


def test_no_agent_acts_for_observes_or_broadcasts_as_another(dooq, keys):
    run = Deployment(dooq, ONE_SEAT, keys=keys).start("env-server")
    with Puppet(run.port, keys / "ann") as ann, Client(run.port, keys / "bob") as bob:
        ann.join()
        assert bob.is_admitted(ann.heartbeat.server_port)
        line = bob.connect(ann.heartbeat.server_port)

        def forge(request, reply):
            # Any of these would fail the run if it were taken for Ann's.
            line.send(encode("Reply", number=request.number, error="forged"))
            broadcasts = [{"lane": 99, "trajectory": "forged"}]
            line.send(encode("Reply", **reply, broadcasts=broadcasts))
            assert not line.poll(5)

        ann.play(forge)
    assert run.finish()["trajectories.csv"].count(b"\n") == 1


def test_a_routing_id_is_no_use_with_another_key(keys, run):
    with Client(run.port, keys / "ann") as ann:
        assert ann.hello(program="PROGRAM_DOOQ_AGENT").HasField("welcome")
    with Client(run.port, keys / "bob", ann.routing_id) as bob:
        assert "belongs to another key" in bob.refusal(program="PROGRAM_DOOQ_AGENT")

"""A run whose processes are started one by one, as on separate machines."""

import random
import socket
from contextlib import ExitStack
from pathlib import Path

from support.driver import ROOT, Results, wait_until

RELAY = ROOT / "tests" / "experiments" / "relay.toml"
ONE_SEAT = RELAY.with_name("one-seat.toml")
SEATS = ("both", "river", "fire")


def free_port():
    """The first of three free ports, below those that the kernel hands out."""
    while True:
        first = random.SystemRandom().randrange(10000, 32000)
        with ExitStack() as stack:
            try:
                for port in range(first, first + 3):
                    stack.enter_context(socket.create_server(("127.0.0.1", port)))
            except OSError:
                continue
        return first


def await_log(process, text):
    def found():
        ended = process.poll() is not None
        log = process.log.read_text()
        assert text in log or not ended, f"it ended without saying '{text}':\n{log}"
        return text in log

    wait_until(found, seconds=120)


def await_exit(process, status=0):
    """Returns what the process wrote."""
    assert process.wait(300) == status, f"{process.args}\n{process.log.read_text()}"
    return process.log.read_text()


def children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Deployment:
    """The processes of one run on loopback. `keys` are those of the coordinator."""

    def __init__(self, dooq, *arguments, keys=None):
        self.dooq = dooq
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.keys = ("--keys", keys) if keys else ()
        self.contact = ("--coordinator", self.address)
        self.results = Results(dooq.folder / f"out-{self.port}")
        self.processes = {}
        self.start_coordinator(*arguments, "--out", self.results.folder)
        await_log(self["coordinator"], "listening on")

    def __getitem__(self, name):
        return self.processes[name]

    def start_coordinator(self, *arguments):
        listen = ("--listen", self.address, *self.keys)
        self.processes["coordinator"] = self.dooq.start("coordinator", *arguments, *listen)

    def start(self, *names, keys=None, arguments=()):
        """Starts the env server, or the agents of these seats."""
        for name in names:
            role = ("env-server",) if name == "env-server" else ("agent", "--seat", name)
            own = ("--keys", keys) if keys else self.keys
            self.processes[name] = self.dooq.start(*role, *self.contact, *own, *arguments)
        return self

    def join(self, name, **options):
        """Starts one process, and waits until it has its place."""
        self.start(name, **options)
        title = "the env server" if name == "env-server" else f"agent '{name}'"
        await_log(self["coordinator"], f"{title} joined")

    def kill(self, name):
        self[name].kill()
        self[name].wait()

    def status(self):
        return self.dooq("status", *self.contact, *self.keys, "--wait", 60).stdout

    def finish(self):
        """Waits until every process has exited with 0, and returns the CSV files."""
        for process in self.processes.values():
            await_exit(process)
        return self.results.csv_bytes()


def await_checkpoint(folder):
    """Waits until a trial is finished and another is saved, which is well before the run's end."""
    journal = folder / "results.bin"
    wait_until(
        lambda: (
            journal.exists() and journal.stat().st_size and list(folder.glob("checkpoints/*.bin"))
        ),
        seconds=120,
    )

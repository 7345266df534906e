"""Kills a random process at a random moment. scripts/chaos runs it with more seeds."""

import itertools
import os
import random
import signal
import time
from contextlib import suppress

import pytest

from support.deployment import RELAY, SEATS, Deployment, alive, await_exit, children
from support.driver import Results, wait_until

FIRST = int(os.environ.get("DOOQ_CHAOS_SEED", "0"))
RUNS = int(os.environ.get("DOOQ_CHAOS_RUNS", "6"))

JOB = (RELAY, "--trials", 6)
MEANS = ("--lanes", 2, "--checkpoint-every", 0)
NAMES = ("coordinator", "env-server", *SEATS)


class Launched:
    """`dooq run` replaces its children, and `dooq resume` replaces it."""

    def __init__(self, dooq, attempt):
        self.dooq = dooq
        self.results = Results(dooq.folder / f"out-{attempt}")
        self.means = (*MEANS, "--mode", "processes")
        self.launcher = dooq.start("run", *JOB, *self.means, "--out", self.results.folder)
        self.family = set()
        wait_until(lambda: self._note_children() >= 4 or self.launcher.poll() is not None)

    def _note_children(self):
        with suppress(OSError):
            self.family.update(children(self.launcher.pid))
        return len(self.family)

    @property
    def coordinator(self):
        return self.launcher

    def kill(self, name):
        if name == "coordinator":
            self.launcher.kill()
            self.launcher.wait()
            self.launcher = self.dooq.start("resume", self.results.folder, *self.means)
        else:
            os.kill(children(self.launcher.pid)[NAMES.index(name) - 1], signal.SIGKILL)

    def finish(self):
        wait_until(lambda: self._note_children() and self.launcher.poll() is not None, seconds=300)
        await_exit(self.launcher)
        wait_until(lambda: not any(map(alive, self.family)))


class Supervised:
    """Processes started one by one, and started again as Compose or systemd would."""

    def __init__(self, dooq, attempt):
        self.run = Deployment(dooq, *JOB, *MEANS).start(*NAMES[1:])
        self.results = self.run.results
        self.replacement = None

    @property
    def coordinator(self):
        return self.run["coordinator"]

    def kill(self, name):
        self.run.kill(name)
        if name == "coordinator":
            self.run.start_coordinator(self.results.folder, *MEANS)
        else:
            self.run.start(name, arguments=("--wait", 20))
            self.replacement = self.run.processes.pop(name)

    def finish(self):
        self.run.finish()
        # The last cycles may not need the dead process, and then its replacement is too late.
        if self.replacement and self.replacement.wait(60) != 0:
            assert "has not answered" in self.replacement.log.read_text()


def await_moment(folder, share, journal_bytes):
    """Waits for a share of the run, by the growth of its journal and not by the clock."""
    target = int(share * 3) * journal_bytes // 4
    journal = folder / "results.bin"
    wait_until(lambda: journal.exists() and journal.stat().st_size >= target, seconds=120)
    time.sleep(share * 3 % 1 * 0.3)


@pytest.mark.parametrize("seed", range(FIRST, FIRST + RUNS))
def test_a_killed_process_changes_no_byte_and_leaves_no_orphan(dooq, seed):
    whole = dooq.run(*JOB)
    journal_bytes = (whole.folder / "results.bin").stat().st_size
    chance = random.Random(seed)
    kind = (Launched, Supervised)[seed % 2]
    victim = chance.choice(NAMES)
    share = chance.random()
    for attempt in itertools.count():
        run = kind(dooq, attempt)
        await_moment(run.results.folder, share, journal_bytes)
        # A kill counts only if it finds the run unfinished, so the run is held for that look.
        run.coordinator.send_signal(signal.SIGSTOP)
        unfinished = (run.results.folder / "results.bin").stat().st_size < journal_bytes
        if unfinished:
            run.kill(victim)
        run.coordinator.send_signal(signal.SIGCONT)
        run.finish()
        assert run.results.csv_bytes() == whole.csv_bytes()
        if unfinished:
            break
        share /= 2
    print(f"killed {victim} of a {kind.__name__.lower()} run at {share:.0%}")

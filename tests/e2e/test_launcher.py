"""A run that starts its own processes: interrupts, resumes and orphans."""

import json
import signal
from pathlib import Path

import pytest

from support.driver import Results, wait_until

# It would run for minutes, so every test finds it unfinished.
ENDLESS = ("run", "goldmine", "--variant", "dooq", "--trials", 10000, "--out", "out")
MAZES = ("maze-transfer", "--trials", 3, "--set", "episodes=60", "--set", "agent.window=2")


def descendants(pid):
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").glob("*")
        for child in (task / "children").read_text().split()
    ]
    return children + [later for child in children for later in descendants(child)]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_no_process_outlives_a_killed_launcher(dooq):
    wrapper = json.dumps(["sh", "-c", "sleep 600 & wait"])
    seat = ("--set", "world.seat.2.learner=external", "--set", f"world.seat.2.command={wrapper}")
    experiment = dooq.write("mine.toml", '[[world]]\ndomain = "goldmine"\n')
    launcher = dooq.start("run", experiment, *seat)
    # The server, two agents, the wrapper and what it started.
    wait_until(lambda: len(descendants(launcher.pid)) == 5)
    family = descendants(launcher.pid)
    launcher.kill()
    wait_until(lambda: not any(map(alive, family)), seconds=20)


@pytest.mark.parametrize("mode", ["embedded", "processes"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_the_trials_and_says_how_to_go_on(dooq, mode, stop):
    process = dooq.start(*ENDLESS, "--mode", mode, "--lanes", 3, "--checkpoint-every", 0)
    checkpoints = dooq.folder / "out" / "checkpoints"
    wait_until(lambda: list(checkpoints.glob("*.bin")))
    process.send_signal(stop)
    assert process.wait(60) == 130
    assert "dooq resume out" in process.log.read_text()
    assert Results(dooq.folder / "out").info()["status"] == "interrupted"
    assert not (dooq.folder / "out" / "training.csv").exists()


def test_a_run_resumes_in_the_other_mode_with_other_lanes(dooq):
    whole = dooq.run(*MAZES)
    means = ("--mode", "processes", "--lanes", 4, "--checkpoint-every", 0.5)
    process = dooq.start("run", *MAZES, *means, "--out", "out")
    wait_until(lambda: list((dooq.folder / "out" / "checkpoints").glob("*.bin")))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    dooq("resume", "out", "--lanes", 2)
    assert Results(dooq.folder / "out").csv_bytes() == whole.csv_bytes()
    assert not (dooq.folder / "out" / "checkpoints").exists()


def test_only_one_process_holds_a_run(dooq):
    dooq.start(*ENDLESS, "--threads", 1)
    journal = dooq.folder / "out" / "results.bin"
    wait_until(lambda: journal.exists() and journal.stat().st_size > 0)
    assert "another dooq process" in dooq("resume", "out", status=2).stderr


def test_a_run_whose_settings_changed_is_not_resumed(dooq):
    results = dooq.run("gridworld", "--trials", 1, "--set", "episodes=2")
    settings = results.folder / "experiment.toml"
    settings.write_text(settings.read_text().replace("seed = 1", "seed = 2"))
    assert "has changed" in dooq("resume", results.folder, status=2).stderr

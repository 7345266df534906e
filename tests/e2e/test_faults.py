"""Dead processes, full disks and torn files: each run ends with the bytes of an undisturbed one."""

import os
import re
import resource
import signal

import pytest

from support.containers import call, require_root
from support.deployment import (
    RELAY,
    SEATS,
    Deployment,
    await_checkpoint,
    await_exit,
    await_log,
    children,
)
from support.driver import Results, wait_until

# Long enough to be caught midway.
JOB = (RELAY, "--trials", 10)
MEANS = ("--lanes", 2, "--checkpoint-every", 0)


@pytest.fixture
def whole(dooq):
    return dooq.run(*JOB).csv_bytes()


def midway(dooq, *arguments):
    run = Deployment(dooq, *JOB, *MEANS, *arguments).start("env-server", *SEATS)
    await_checkpoint(run.results.folder)
    return run


def resume(dooq, folder, *arguments):
    log = dooq("resume", folder, *arguments).stderr
    return Results(folder).csv_bytes(), log


@pytest.mark.parametrize("name", ["both", "env-server"])
def test_a_replacement_takes_the_run_back_to_its_checkpoints(dooq, whole, name):
    run = midway(dooq)
    run.kill(name)
    assert run.start(name).finish() == whole
    assert "going back to the last checkpoints" in run["coordinator"].log.read_text()


def test_the_others_go_on_with_a_coordinator_that_comes_back(dooq, whole):
    run = midway(dooq)
    run.kill("coordinator")
    run.start_coordinator(run.results.folder)
    assert run.finish() == whole


def test_an_agent_whose_seat_a_new_coordinator_gave_away_takes_another(dooq, whole):
    run = Deployment(dooq, *JOB, *MEANS)
    survivor = dooq.start("agent", *run.contact)
    await_log(survivor, "took seat 'both'")
    survivor.send_signal(signal.SIGSTOP)
    run.kill("coordinator")
    run.start_coordinator(run.results.folder)
    run.join("both")
    run.join("fire")
    survivor.send_signal(signal.SIGCONT)
    assert run.start("env-server").finish() == whole
    assert "took seat 'river'" in await_exit(survivor)


def test_continue_finds_the_unfinished_run_of_the_same_settings(dooq):
    def stop_early(*arguments):
        listen = ("--listen", "127.0.0.1:0", "--wait", 1)
        dooq("coordinator", RELAY, "--continue", *listen, *arguments, status=130)
        return sorted((dooq.folder / "runs").iterdir())

    first = stop_early()
    assert stop_early() == first
    assert len(stop_early("--seed", 2)) == 2
    dooq("resume", first[0])
    assert len(stop_early()) == 3


def test_without_a_replacement_the_run_stops_as_resumable(dooq, whole):
    run = midway(dooq, "--grace", 3)
    run.kill("river")
    assert "agent 'river' was lost" in await_exit(run["coordinator"], 130)
    for name in ("both", "fire", "env-server"):
        await_exit(run[name], 130)
    assert resume(dooq, run.results.folder)[0] == whole


def test_workers_do_not_wait_for_ever_for_a_dead_coordinator(dooq):
    run = midway(dooq, "--grace", 3)
    run.kill("coordinator")
    for name in ("env-server", *SEATS):
        assert "has not answered for" in await_exit(run[name], 1)


def test_the_wait_for_a_server_that_hangs_ends(dooq):
    run = Deployment(dooq, RELAY, "--patience", 1, "--grace", 2)
    run.join("env-server")
    run["env-server"].send_signal(signal.SIGSTOP)
    assert "the env server has been silent for" in await_exit(run["coordinator"], 130)


def test_sigterm_to_every_process_at_once_saves_the_trials(dooq):
    job = (RELAY, "--trials", 2, "--set", "episodes=20000", "--set", "evaluate_every=0")
    run = Deployment(dooq, *job).start("env-server", *SEATS)
    wait_until(lambda: " 0.0% done" not in run.status())
    for process in run.processes.values():
        process.terminate()
    for process in run.processes.values():
        await_exit(process, 130)
    assert len(list(run.results.folder.glob("checkpoints/*.bin"))) == 2
    assert resume(dooq, run.results.folder)[0] == dooq.run(*job).csv_bytes()


def launch_and_kill_everything(dooq):
    launcher = dooq.start("run", *JOB, *MEANS, "--mode", "processes", "--out", "out")
    await_checkpoint(dooq.folder / "out")
    launcher.send_signal(signal.SIGSTOP)
    for pid in (*children(launcher.pid), launcher.pid):
        os.kill(pid, signal.SIGKILL)
    await_exit(launcher, -signal.SIGKILL)
    return dooq.folder / "out"


@pytest.mark.parametrize("mode", ["embedded", "processes"])
def test_a_run_resumes_after_sigkill_of_everything(dooq, whole, mode):
    folder = launch_and_kill_everything(dooq)
    assert Results(folder).info()["status"] == "running"
    assert resume(dooq, folder, "--mode", mode)[0] == whole


def cut(data):
    return data[: len(data) - 7]


def flip(data):
    return data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]


@pytest.mark.parametrize("damage", [cut, flip])
def test_a_run_resumes_with_torn_checkpoints_and_results(dooq, whole, damage):
    run = midway(dooq)
    run["coordinator"].terminate()
    await_exit(run["coordinator"], 130)
    folder = run.results.folder
    torn = [*folder.glob("checkpoints/*.bin"), folder / "results.bin"]
    for file in torn:
        file.write_bytes(damage(file.read_bytes()))
    files, log = resume(dooq, folder)
    assert files == whole
    assert len(torn) > 1 and all(file.name in log for file in torn)


@pytest.fixture
def small_disk(tmp_path):
    require_root("mount")
    disk = tmp_path / "disk"
    disk.mkdir()
    call("mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", disk)
    yield disk
    call("umount", "--lazy", disk)


@pytest.mark.parametrize("mode", ["embedded", "processes"])
def test_a_run_goes_on_each_time_that_a_full_disk_gets_more_room(dooq, small_disk, mode):
    job = (RELAY, "--trials", 6)
    out = small_disk / "out"
    command = ("run", *job, "--out", out)
    for kilobytes in range(80, 400, 16):
        process = dooq.start(*command, *MEANS, "--mode", mode)
        if process.wait(300) == 0:
            break
        log = await_exit(process, 1)
        assert "No space left on device" in log and re.search("dooq (resume|report)", log)
        call("mount", "-o", f"remount,size={kilobytes}k", small_disk)
        command = ("resume", out)
    assert command[0] == "resume"
    assert Results(out).csv_bytes() == dooq.run(*job).csv_bytes()


# Tables of several megabytes, which travel in chunks.
LARGE = ("goldmine", "--variant", "dooq", "--trials", 2, "--set", "evaluate_every=0")


@pytest.mark.parametrize("mode", ["embedded", "processes"])
def test_tables_that_outgrow_the_memory_stop_the_run_as_resumable(dooq, mode):
    job = (*LARGE, "--set", "episodes=200")
    stop = dooq("run", *job, "--mode", mode, "--memory", 1, "--out", "out", status=130)
    assert "outgrew their limit" in stop.stderr and "--memory" in stop.stderr
    assert list((dooq.folder / "out").glob("checkpoints/*.bin"))
    assert resume(dooq, dooq.folder / "out")[0] == dooq.run(*job).csv_bytes()


def test_trials_too_large_for_a_threads_share_go_on_with_fewer_threads(dooq):
    job = (*LARGE, "--trials", 4, "--set", "episodes=200")
    assert dooq.run(*job, "--threads", 4, "--memory", 12).csv_bytes() == dooq.run(*job).csv_bytes()
    dooq("run", *job, "--threads", 1, "--memory", 3, status=130)


def test_64_agent_processes_complete_a_run(dooq):
    world = f'domain = "maze"\nmap = "{RELAY.with_name("river.txt")}"\nmax_steps = 30\n'
    worlds = "".join(f'[[world]]\nname = "w{index}"\n{world}' for index in range(64))
    head = 'trials = 1\nepisodes = 6\n[agent]\ntrajectories = "share"\nwindow = 2\n'
    experiment = dooq.write("crowd.toml", head + worlds)

    def usual_limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))

    crowd = dooq.run(experiment, "--mode", "processes", preexec_fn=usual_limit)
    assert crowd.table("training").world.nunique() == 64
    assert len(crowd.table("trajectories")) == 2  # Nobody repeats what all have heard.
    assert crowd.csv_bytes() == dooq.run(experiment).csv_bytes()

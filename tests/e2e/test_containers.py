"""The real Dockerfile and compose file, under both generations of Compose."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.containers import base_image, call, require, succeeds
from support.deployment import RELAY, await_checkpoint, await_exit, await_log, children
from support.driver import BUILD, ROOT, Results, wait_until

# They share one image, so one worker of pytest-xdist runs them all.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("containers")]

IMAGE = os.environ.get("DOOQ_TEST_IMAGE", "dooq-test")
OWNER = 4321
LONG = "--trials 30"


@pytest.fixture(scope="module")
def variables():
    return {"DOOQ_BASE": base_image(), "DOOQ_IMAGE": IMAGE}


@pytest.fixture(scope="module")
def image(variables):
    if "DOOQ_TEST_IMAGE" not in os.environ:
        call("docker-compose", "build", cwd=ROOT, env=os.environ | variables)
    return IMAGE


def compose_program(version):
    if version == "v1":
        require(shutil.which("docker-compose"), "docker-compose")
        return ("docker-compose",)
    if succeeds("docker", "compose", "version"):
        return ("docker", "compose")
    program = BUILD / "compose-2" / "bin" / "docker-compose"
    if not program.exists():
        require(shutil.which("micromamba"), "Compose v2, or micromamba to install it")
        call(
            "micromamba",
            "create",
            "-y",
            "-p",
            program.parents[1],
            "-c",
            "conda-forge",
            "docker-compose=2",
        )
    return (program,)


class Project:
    """Compose, with a working folder of a user other than root."""

    def __init__(self, dooq, program, variables):
        self.dooq = dooq
        self.folder = dooq.folder / "work"
        shutil.copytree(RELAY.parent, self.folder)
        call("chown", "-R", f"{OWNER}:{OWNER}", self.folder)
        self.name = f"dooq-test-{os.getpid()}"
        self.command = (*program, "-f", ROOT / "docker-compose.yml", "-p", self.name)
        self.variables = os.environ | variables | {"DOOQ_FOLDER": str(self.folder)}

    def __call__(self, *arguments):
        return call(*self.command, *arguments, env=self.variables)

    def up(self, experiment="relay.toml", agents=3, options="", wait=120):
        """None leaves a variable unset."""
        chosen = {"EXPERIMENT": experiment, "AGENTS": agents, "OPTIONS": options, "WAIT": wait}
        self.variables |= {f"DOOQ_{k}": str(v) for k, v in chosen.items() if v is not None}
        program, *rest = self.command
        return self.dooq.start(
            *rest, "up", program=program, env=self.variables, stdin=subprocess.DEVNULL
        )

    def containers(self, service=None):
        labels = [f"--filter=label=com.docker.compose.project={self.name}"]
        labels += [f"--filter=label=com.docker.compose.service={service}"] if service else []
        return json.loads(call("docker", "inspect", *call("docker", "ps", "-aq", *labels).split()))

    def statuses(self, service=None):
        wait_until(lambda: not any(c["State"]["Running"] for c in self.containers(service)))
        return [container["State"]["ExitCode"] for container in self.containers(service)]

    def process(self, service):
        """The id of dooq in a container of the service, where init runs a script that runs it."""
        return children(children(self.containers(service)[0]["State"]["Pid"])[0])[0]

    def results(self):
        (folder,) = wait_until(lambda: list(self.folder.glob("runs/[!.]*")), seconds=300)
        return Results(folder)


@pytest.fixture
def project(request, dooq, variables, image):
    project = Project(dooq, compose_program(getattr(request, "param", "v1")), variables)
    yield project
    project("down", "--volumes", "--timeout", 1)


both_versions = pytest.mark.parametrize("project", ["v1", "v2"], indirect=True)


def test_the_image_has_no_root_no_keys_and_no_compiler(image):
    def shell(script):
        return call(
            "docker", "run", "--rm", "--network=none", "--entrypoint=sh", image, "-c", script
        )

    assert shell("id -u").strip() != "0"
    assert not shell("command -v g++; find / -xdev -name '*.secret' 2>/dev/null; true")
    assert "Report:" in shell("dooq run gridworld --trials 1 --set episodes=1")


@both_versions
def test_the_main_job_gives_the_embedded_bytes_in_the_users_folder(dooq, project):
    options = "--trials 2 --set episodes=4 --set world.max_steps=200"
    await_exit(project.up(experiment=None, agents=None, options=options))
    assert project.statuses() == [0] * 7
    results = project.results()
    assert results.csv_bytes() == dooq.run("maze-transfer", *options.split()).csv_bytes()
    assert {file.stat().st_uid for file in project.folder.rglob("*")} == {OWNER}


def test_whatever_dies_is_started_again(dooq, project):
    up = project.up(options=f"{LONG} --lanes 2 --checkpoint-every 0")
    results = project.results()
    await_checkpoint(results.folder)
    # Holding the server keeps the run from ending between the kills.
    server = project.process("env-server")
    os.kill(server, signal.SIGSTOP)
    agent = project.containers("agent")[0]
    secrets = call("docker", "exec", agent["Id"], "find", "/keys", "-name", "*.secret")
    assert secrets.split() == ["/keys/agent.secret"]
    os.kill(agent["State"]["Pid"], signal.SIGKILL)
    await_log(up, "is replaced")
    os.kill(project.process("coordinator"), signal.SIGKILL)
    await_log(up, "the coordinator died")
    os.kill(server, signal.SIGKILL)
    await_exit(up)
    assert project.statuses() == [0] * 5
    assert project.results().csv_bytes() == dooq.run(RELAY, *LONG.split()).csv_bytes()


@both_versions
def test_a_stop_saves_the_trials_and_the_next_up_goes_on(dooq, project):
    options = "--trials 2 --set episodes=5000 --set evaluate_every=0"
    up = project.up(options=options)
    results = project.results()
    coordinator = project.containers("coordinator")[0]["Id"]
    wait_until(lambda: " 0.0%" not in call("docker", "exec", coordinator, "dooq", "status"))
    project("stop")
    up.wait(120)
    assert sorted(project.statuses()) == [0, 0, 0, 0, 130]
    assert len(list(results.folder.glob("checkpoints/*.bin"))) == 2

    up = project.up(options=options)
    wait_until(lambda: results.info()["status"] == "running", seconds=300)
    project("stop")
    assert project.results().folder == results.folder
    dooq("resume", results.folder)
    assert results.csv_bytes() == dooq.run(RELAY, *options.split()).csv_bytes()


@both_versions
def test_a_custom_agents_container_plays_a_seat(dooq, project):
    experiment = shutil.copy(ROOT / "examples/python/doo_q.toml", project.folder)
    shutil.copy(ROOT / "examples/python/doo_q.py", project.folder)
    project.command += ("-f", ROOT / "docker/custom-agent.yml")
    options = "--trials 2 --set episodes=20"
    await_exit(project.up("doo_q.toml", agents=2, options=options))
    assert project.statuses() == [0] * 5
    python = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    local = dooq.run(experiment, *options.split(), env=python | {"PYTHONPATH": ROOT / "python"})
    assert project.results().csv_bytes() == local.csv_bytes()


def test_too_many_agents_are_told_the_right_number(project):
    assert "needs exactly 3 agents" in await_exit(project.up(agents=4))
    assert project.results().info()["status"] == "complete"


def test_too_few_agents_are_told_the_right_number(project):
    assert "of the 3 agents that the experiment needs" in await_exit(project.up(agents=2, wait=6))
    assert project.statuses("coordinator") == [130]

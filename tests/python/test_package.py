"""The Python package, installed outside the checkout."""

import os
import re
import shutil
import sys

import pytest

from dooq import PROTOCOL, __version__
from support.driver import ROOT

# The tests' own environment has the dependencies and the build backend.
PIP = ("-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")
PRINT_SEATS = "import dooq; print(dooq.__file__, len(dooq.Worlds('goldmine').seats))"


def test_the_generated_messages_are_current(dooq):
    dooq(dooq.folder, program=ROOT / "scripts" / "stubs")
    fresh = {file.name: file.read_text() for file in (dooq.folder / "dooq").iterdir()}
    shipped = {file.name: file.read_text() for file in (ROOT / "python" / "dooq").glob("*_pb2.*")}
    assert shipped == fresh, "run scripts/stubs"


def test_the_versions_are_those_of_the_program():
    header = (ROOT / "core" / "version.h").read_text()
    assert re.search(r'kVersion = "(.*)"', header)[1] == __version__
    assert int(re.search(r"kProtocolVersion = (\d+)", header)[1]) == PROTOCOL


def wheel(dooq):
    dooq(*PIP, "wheel", *OFFLINE, ROOT / "python", program=sys.executable)
    return next(dooq.folder.glob("dooq-*.whl"))


def git_url(dooq):
    shutil.copytree(ROOT / "python", dooq.folder / "repository" / "python")
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    for words in (["init"], ["add", "."], [*author, "commit", "--message=Start"]):
        dooq("-C", "repository", *words, program="git")
    return f"git+file://{dooq.folder}/repository#subdirectory=python"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_package_installs_and_works_from(dooq, monkeypatch, source):
    site = dooq.folder / "site"
    monkeypatch.setenv("PYTHONPATH", str(site))
    dooq(*PIP, "install", *OFFLINE, "--target", site, source(dooq), program=sys.executable)
    assert (site / "dooq" / "py.typed").exists()
    assert dooq("-c", PRINT_SEATS, program="python3").stdout == f"{site}/dooq/__init__.py 3\n"
    examples = ROOT / "examples"
    for file in (examples / "python" / "q_learner.toml", examples / "environments" / "relay.toml"):
        assert len(dooq.run(file, "--trials", 1, "--set", "episodes=2").table("training")) == 2

    alone = {"env": os.environ | {"PATH": str(site)}, "program": sys.executable, "status": 1}
    assert "the program 'dooq' is missing" in dooq("-c", PRINT_SEATS, **alone).stderr
    (site / "dooq" / "_version.py").write_text('__version__ = "9.0.0"\nPROTOCOL = 99\n')
    error = dooq("run", examples / "python" / "q_learner.toml", status=1).stderr
    assert "speaks protocol version 99" in error
    error = dooq("run", examples / "environments" / "relay.toml", status=2).stderr
    assert "speaks protocol version 99" in error

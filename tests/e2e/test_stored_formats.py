"""Folders that each released format wrote still open. Never write those of tests/stored again."""

import re
import shutil

import pytest

from support.driver import ROOT, Results

STORED = ROOT / "tests" / "stored"


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def stored(request, dooq):
    shutil.copytree(request.param, dooq.folder, dirs_exist_ok=True)
    return request.param


def test_the_present_format_has_its_folders():
    number = re.search(r"kFormatVersion = (\d+)", (ROOT / "core" / "version.h").read_text())[1]
    assert list((STORED / f"format-{number}" / "stopped" / "checkpoints").glob("*.bin"))


@pytest.mark.parametrize("mode", ["embedded", "processes"])
def test_a_stopped_run_goes_on_from_its_checkpoint(dooq, stored, mode):
    # A damaged checkpoint or result would be run again, with a warning.
    assert "warning" not in dooq("resume", "stopped", "--mode", mode).stderr
    assert Results(dooq.folder / "stopped").csv_bytes() == Results(stored / "complete").csv_bytes()


def test_a_complete_run_gives_its_report_and_its_policies(dooq, stored):
    summary = dooq.folder / "complete" / "summary.csv"
    summary.unlink()
    dooq("report", "complete")
    assert summary.read_bytes() == (stored / "complete" / "summary.csv").read_bytes()
    fresh = dooq.run(stored / "complete" / "experiment.toml").folder
    assert dooq("eval", "complete").stdout == dooq("eval", fresh).stdout
    for variant in set(Results(fresh).table("trials").variant):
        choice = ("--variant", variant, "--world", "goldmine")
        table = dooq("export", "complete", *choice).stdout
        assert table.count("\n") > 1
        assert table == dooq("export", fresh, *choice).stdout

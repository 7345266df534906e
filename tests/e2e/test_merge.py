"""Shards merge into the bytes of one run, and a wrong set of shards is refused by name."""

import json
import shutil

import pytest

from support.driver import EXPERIMENTS, SHORT, Dooq, Results

STUDY = ("maze-transfer", "--trials", 5, *SHORT, "--set", "keep_policies=2")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    dooq = Dooq(tmp_path_factory.mktemp("study"))
    dooq("run", *STUDY, "--out", "whole")
    for index, means in enumerate([(), ("--mode", "processes"), ("--threads", 1, "--lanes", 3)]):
        dooq("run", *STUDY, "--shard", f"{index}/3", "--out", f"part-{index}", *means)
    return dooq.folder


@pytest.fixture
def parts(study, tmp_path):
    shutil.copytree(study, tmp_path, dirs_exist_ok=True)
    return ["part-0", "part-1", "part-2"]


def contents(folder):
    """Every file but those that record times, or the order in which trials finished."""
    files = (path for path in folder.rglob("*") if path.is_file())
    varying = ("run.json", "results.bin", "report.html")
    return {str(f.relative_to(folder)): f.read_bytes() for f in files if f.name not in varying}


def refusal(dooq, *folders):
    message = dooq("merge", *folders, "--out", "merged", status=2).stderr
    assert not (dooq.folder / "merged").exists()
    return message


def edit_info(folder, **changes):
    (folder / "run.json").write_text(json.dumps(Results(folder).info() | changes))


def test_merged_shards_equal_one_run(dooq, parts, tmp_path):
    printed = dooq("merge", "part-2/", "part-0", "./part-1", "--out", "merged").stdout
    merged, whole = Results(tmp_path / "merged"), Results(tmp_path / "whole")
    assert contents(merged.folder) == contents(whole.folder)
    assert {"summary.csv", "policies/0-0.bin", "policies/2-1.bin"} <= set(contents(merged.folder))
    assert "merged/report.html" in printed
    assert (merged.folder / "report.html").exists()
    for key in ("status", "joint_steps", "shard", "experiment"):
        assert merged.info()[key] == whole.info()[key]
    spent = sum(Results(tmp_path / part).info()["wall_seconds"] for part in parts)
    assert merged.info()["wall_seconds"] >= spent


def test_a_merge_that_stopped_goes_on(dooq, parts, tmp_path):
    dooq("merge", *parts, "--out", "merged")
    journal = tmp_path / "merged/results.bin"
    journal.write_bytes(journal.read_bytes()[: journal.stat().st_size // 2])
    (tmp_path / "merged/training.csv").unlink()
    edit_info(tmp_path / "merged", status="running")
    dooq("merge", *parts, "--out", "merged")
    assert contents(tmp_path / "merged") == contents(tmp_path / "whole")


@pytest.mark.parametrize("out", ["whole", "part-1"])
def test_results_are_never_overwritten(dooq, parts, tmp_path, out):
    before = (tmp_path / out / "run.json").read_bytes()
    assert f"{out} is not empty" in dooq("merge", *parts, "--out", out, status=2).stderr
    assert (tmp_path / out / "run.json").read_bytes() == before


def test_missing_shards_are_named(dooq, parts):
    assert "missing: 1;" in refusal(dooq, parts[0], parts[2])
    assert "missing: 0-1;" in refusal(dooq, parts[2])


def test_a_repeated_shard_is_named(dooq, parts, tmp_path):
    shutil.copytree(tmp_path / "part-1", tmp_path / "copy")
    assert "shard 1/3 is given twice, as part-1 and as copy" in refusal(dooq, *parts, "copy")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--shard", "2/3", "--seed", 7), "'seed = 7', not 'seed = 1'"),
        (("--shard", "2/3", "--set", "agent.gamma=0.5"), "'gamma = 0.5', not 'gamma = 0.95'"),
        (("--shard", "2/4"), "one of 4 shards, not of 3"),
    ],
)
def test_a_shard_of_another_run_is_named(dooq, parts, options, cause):
    dooq("run", *STUDY, *options, "--out", "other")
    message = refusal(dooq, *parts[:2], "other")
    assert "other does not belong with part-0" in message
    assert cause in message


def test_a_shard_with_another_map_is_named(dooq, parts, tmp_path):
    copy = shutil.copytree(EXPERIMENTS, tmp_path / "edited")
    maze = copy / "mazes/large-3.txt"
    maze.write_text("\n".join(reversed(maze.read_text().splitlines())))
    dooq("run", copy / "maze-transfer.toml", *STUDY[1:], "--shard", "2/3", "--out", "other")
    assert "their maps differ" in refusal(dooq, *parts[:2], "other")


def test_a_shard_from_another_version_is_named(dooq, parts, tmp_path):
    edit_info(tmp_path / "part-1", version="0.0.9")
    assert "part-1 does not belong with part-0: it is from dooq 0.0.9" in refusal(dooq, *parts)


def test_a_shard_that_was_cut_short_is_refused_until_it_is_resumed(dooq, parts, tmp_path):
    journal = tmp_path / "part-1/results.bin"
    journal.write_bytes(journal.read_bytes()[:-10])
    assert "5 of its 6 trials; finish it with: dooq resume part-1" in refusal(dooq, *parts)
    dooq("resume", "part-1")
    dooq("merge", *parts, "--out", "merged")
    assert contents(tmp_path / "merged") == contents(tmp_path / "whole")


def test_a_folder_that_is_no_run_is_named(dooq, parts):
    assert "typo is not a run's folder" in refusal(dooq, *parts, "typo")
    assert "--out DIR" in dooq("merge", *parts, status=2).stderr

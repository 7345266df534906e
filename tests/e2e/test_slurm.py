"""`dooq submit`, against a real Slurm with two nodes."""

import pytest

from support.driver import SHORT, Results, wait_until
from support.slurm import start_cluster

SMALL = ("maze-transfer", "--trials", 4, *SHORT)
# One trial that lasts several times the second or two that Slurm may need to pre-empt it.
LONG = ("predator-prey", "--variant", "dooq", "--trials", 1, "--set", "episodes=70000")


@pytest.fixture(scope="module")
def started():
    with start_cluster() as cluster:
        yield cluster


@pytest.fixture
def cluster(started):
    yield started
    started.clear()


def submit(dooq, cluster, *arguments, **options):
    """Returns the ids of the jobs."""
    printed = dooq("submit", *arguments, env=cluster.environment, **options).stdout
    return [line.split()[1] for line in printed.splitlines() if line.startswith("Job ")]


@pytest.mark.slow
def test_shards_run_on_both_nodes_and_merge_into_one_run(dooq, cluster, tmp_path):
    out = tmp_path / 'it\'s "100%j" $(touch a) `touch b` *\né'
    comment = "it's $(touch c); so"
    options = ("--mode", "processes", "--", "--hold", "--comment", comment)
    jobs = submit(dooq, cluster, *SMALL, "--shards", 3, "--out", out, *options)
    assert cluster("squeue", "--noheader", "--format=%k").splitlines() == [comment] * 2
    cluster("scontrol", "release", ",".join(jobs))
    cluster.drain()
    assert Results(out).csv_bytes() == dooq.run(*SMALL).csv_bytes()
    assert (out / "report.html").exists()
    logs = "".join((out / f"slurm/shard-{index}.log").read_text() for index in range(3))
    assert "on node1" in logs
    assert "on node2" in logs
    assert not list(tmp_path.rglob("[abc]"))
    assert "is complete" in dooq("submit", out, status=2).stderr


@pytest.mark.slow
def test_a_shard_resumes_after_pre_emption_and_after_its_time_limit(dooq, cluster, tmp_path):
    shard, log = Results(tmp_path / "study/shards/0"), tmp_path / "study/slurm/shard-0.log"
    options = ("--shards", 1, "--out", "study", "--checkpoint-every", 1e6, "--", "--time=10")
    array, _ = submit(dooq, cluster, *LONG, *options)

    def stop(restarts, *command):
        wait_until(lambda: log.exists() and f"after {restarts} restarts" in log.read_text(), 120)
        wait_until(lambda: shard.info()["status"] == "running" and shard.info()["wall_seconds"] > 0)
        cluster(*command)
        wait_until(lambda: shard.info()["status"] != "running")
        assert shard.info()["status"] == "interrupted"
        return (shard.folder / "checkpoints/0-0.bin").read_bytes()

    first = stop(
        0, "sbatch", "--partition=urgent", "--nodes=2", "--output=/dev/null", "--wrap=true"
    )
    # What Slurm sends near the time limit. It checks limits only twice a minute.
    second = stop(1, "scancel", "--batch", "--signal=USR1", f"{array}_0")
    assert second != first
    whole = dooq.run(*LONG)
    cluster.drain()
    assert "after 2 restarts" in log.read_text()
    assert Results(tmp_path / "study").csv_bytes() == whole.csv_bytes()


@pytest.mark.slow
def test_a_second_submit_runs_only_what_is_left(dooq, cluster, tmp_path):
    array, _ = submit(
        dooq, cluster, *SMALL, "--shards", 4, "--out", "study", "--", "--begin=now+999"
    )
    cluster("scancel", array)
    cluster.drain()  # The merge goes with the shards.
    dooq("resume", "study/shards/1")
    assert "--seed cannot change" in dooq("submit", "study", "--seed", 2, status=2).stderr
    submit(dooq, cluster, "study", "--at-once", 2)
    cluster.drain()
    logs = sorted(log.stem for log in tmp_path.glob("study/slurm/*.log"))
    assert logs == ["merge", "shard-0", "shard-2", "shard-3"]
    assert Results(tmp_path / "study").csv_bytes() == dooq.run(*SMALL).csv_bytes()


@pytest.mark.slow
def test_a_job_that_slurm_refuses_leaves_nothing(dooq, cluster, tmp_path):
    arguments = (*SMALL, "--shards", 2, "--out", "study", "--", "--partition=none")
    message = dooq("submit", *arguments, env=cluster.environment, status=2).stderr
    assert "invalid partition" in message.lower()
    assert not (tmp_path / "study").exists()
    assert not cluster.jobs()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "--shards N"),
        (("--shards", 5), "from 1 to 4"),
        (("--shards", 2, "--mode", "proceses"), "processes"),
        (("--shards", 2, "--at-once", 0), "--at-once 0"),
        (("--shards", 2, "--", "--array=0-9"), "--array=0-9: dooq makes the array"),
        (("--shards", 2, "other.toml"), "unexpected argument 'other.toml'"),
        (("--shards", 2, "--out", "a\\b"), "backslash"),
        (("--shards", 2), "sbatch is not on the PATH"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(dooq, tmp_path, arguments, cause):
    process = dooq("submit", *SMALL, *arguments, env={"PATH": str(tmp_path)}, status=2)
    assert cause in process.stderr
    assert {path.name for path in tmp_path.rglob("*")} <= {"runs"}

"""One seed, one result: the mode, threads, lanes and evaluations change nothing."""

import pytest

from support.driver import EXPERIMENTS

MAIN_JOB = EXPERIMENTS / "maze-transfer.toml"
# Long enough for every agent to discover trajectories and for its peers to use them.
SMALL = ("--trials", 2, "--set", "episodes=90", "--set", "evaluate_every=30")
SHORT_EPISODES = ("--set", "world.max_steps=200", "--set", "agent.window=3")


def run(dooq, *arguments):
    return dooq.run(MAIN_JOB, *SMALL, *SHORT_EPISODES, *arguments)


@pytest.mark.parametrize(
    "means",
    [
        ("--threads", 2),
        ("--threads", 1, "--lanes", 4),
        ("--threads", 2, "--lanes", 2),
        ("--mode", "processes"),
        ("--mode", "processes", "--lanes", 4, "--checkpoint-every", 0),
    ],
    ids=lambda means: " ".join(map(str, means)),
)
def test_csv_files_do_not_depend_on_the_means(dooq, means):
    plain = run(dooq, "--threads", 1, "--lanes", 1)
    assert set(plain.table("trajectories").variant) == {"share"}
    other = run(dooq, *means)
    assert other.csv_bytes() == plain.csv_bytes()
    assert other.info()["joint_steps"] == plain.info()["joint_steps"]


def test_training_does_not_depend_on_evaluations(dooq):
    runs = [run(dooq, "--set", f"evaluate_every={every}").csv_bytes() for every in (0, 1, 7)]
    for name in ("training.csv", "trajectories.csv"):
        assert runs[0][name] == runs[1][name] == runs[2][name]
    assert len({files["evaluation.csv"] for files in runs}) == 3


def test_an_evaluation_does_not_depend_on_the_others(dooq):
    often = run(dooq, "--set", "evaluate_every=1").table("evaluation")
    seldom = run(dooq).table("evaluation")
    assert often[often.episode % 30 == 0].reset_index(drop=True).equals(seldom)


def test_a_variant_does_not_depend_on_the_others_but_on_the_seed(dooq):
    everything = run(dooq).table("training")
    own = everything[everything.variant == "own"].reset_index(drop=True)
    assert run(dooq, "--variant", "own").table("training").equals(own)
    assert not run(dooq, "--variant", "own", "--seed", 2).table("training").equals(own)


def test_the_settings_in_the_folder_repeat_the_run(dooq):
    first = run(dooq)
    assert dooq.run(first.folder / "experiment.toml").csv_bytes() == first.csv_bytes()


def test_joint_steps_count_training_and_evaluation(dooq):
    results = run(dooq)
    steps = results.table("training").steps.sum() + results.table("evaluation").steps.sum()
    assert results.info()["joint_steps"] == steps


def test_a_run_never_overwrites_results(dooq):
    first = run(dooq)
    before = first.csv_bytes()
    refusal = dooq("run", MAIN_JOB, "--out", first.folder, status=2)
    assert "never overwrites" in refusal.stderr
    assert first.csv_bytes() == before

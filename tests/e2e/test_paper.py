"""The experiments of the MOO-MDP paper, at sizes that take seconds."""

import re
import sys

import pytest

from support.driver import BUILD, EXPERIMENTS, ROOT

GOLDMINE = EXPERIMENTS / "goldmine.toml"
GRIDWORLD = EXPERIMENTS / "gridworld.toml"
PREDATOR_PREY = EXPERIMENTS / "predator-prey.toml"


def variants(*names):
    return [part for name in names for part in ("--variant", name)]


def final(results, column):
    table = results.table("evaluation")
    return table[table.episode == table.episode.max()].groupby("variant")[column].mean()


def check_bands(dooq, results, status=0):
    return dooq(ROOT / "bench/paper.py", results.folder, program=sys.executable, status=status)


def test_gridworld_is_inside_its_bands_at_full_size(dooq):
    results = dooq.run(GRIDWORLD, *variants("dooq", "dql", "maql"))
    assert check_bands(dooq, results).stdout.count("| 800 |") == 5
    assert results.table("evaluation").discounted_return.max() <= 1.9027 + 1e-4


def test_counting_evaluated_states_changes_only_that_count(dooq):
    def run(count, every):
        settings = (f"agent.count_evaluated={count}", f"evaluate_every={every}", "episodes=20")
        options = [part for setting in settings for part in ("--set", setting)]
        return dooq.run(GRIDWORLD, "--trials", 2, *options)

    plain, counted = run("false", 2).table("evaluation"), run("true", 2).table("evaluation")
    assert plain.drop(columns="q_entries").equals(counted.drop(columns="q_entries"))
    assert (counted.q_entries >= plain.q_entries).all()
    assert counted.q_entries.sum() > plain.q_entries.sum()
    # With no evaluation before the last, the two counts agree for every learner.
    assert final(run("true", 20), "q_entries").equals(final(run("false", 2), "q_entries"))


def test_a_figure_outside_its_band_is_reported(dooq):
    results = dooq.run(GRIDWORLD, *variants("dooq"), "--trials", 2, "--set", "agent.gamma=0.5")
    assert "MISSED" in check_bands(dooq, results, status=1).stdout


def test_goldmine_after_700_episodes(dooq):
    chosen = variants("dooq", "dql", "maql", "saql")
    results = dooq.run(GOLDMINE, *chosen, "--trials", 8, "--set", "episodes=700")
    table = results.table("evaluation")
    returns = table[table.episode >= 500].groupby("variant").discounted_return.mean()
    # The published mean over these episodes is 313, and eight trials stray by about 20.
    assert 250 < returns["dooq"] < 380
    assert returns["dql"] < min(returns["maql"], returns["saql"])
    assert max(returns["maql"], returns["saql"]) < returns["dooq"]
    entries = final(results, "q_entries")
    assert entries["dooq"] < entries["dql"] < entries["saql"] < entries["maql"]


def test_predator_prey_with_one_evaluation(dooq):
    chosen = variants("dooq", "dql", "maql", "saql", "q", "q-hidden", "random")
    results = dooq.run(PREDATOR_PREY, *chosen, "--trials", 20, "--set", "evaluate_every=1500")
    steps = final(results, "steps")
    # The full-size bands, widened by 3 for the smaller number of trials.
    assert 55 < steps["dooq"] < min(71, steps["dql"])
    assert 63 < steps["dql"] < 80
    assert 94 < steps["random"] < 110
    assert max(steps["maql"], steps["saql"]) < 94
    assert steps["q-hidden"] < min(32, steps["q"])
    assert steps["q"] < 45


@pytest.mark.parametrize(
    ("experiment", "sizes"),
    [
        (GOLDMINE, {"saql": 1.7e11, "maql": 7.4e11, "dql": 2.4e13, "dooq": 2.9e10}),
        (GRIDWORLD, {"maql": 8.25e4, "dql": 6.6e3, "dooq": 3.3e3}),
        # By the formulas of Section VI-C, whose worked example differs from them.
        (PREDATOR_PREY, {"saql": 5.41e9, "maql": 1.04e8, "dql": 2.5e7, "dooq": 6.5e6}),
    ],
)
def test_describe_prints_the_table_sizes_of_section_six(dooq, experiment, sizes):
    printed = re.findall(r"^  (\w+) +(\d+) ", dooq("describe", experiment).stdout, re.MULTILINE)
    assert {name: int(size) for name, size in printed} == pytest.approx(sizes, rel=0.04)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("domain = 'goldmine'\nnorth_walls = [[5, 0]]", "[5, 0] is outside the grid"),
        ("domain = 'goldmine'\ngold = 65", "64"),
        ("domain = 'goldmine'\nagent.hide = ['Golf']", "Gold"),
        ("domain = 'gridworld'\nagents = 4", "cannot exceed width"),
        ("domain = 'gridworld'\nheight = 1", "at least 2"),
        ("domain = 'predator-prey'\npreys = 4\nwidth = 2\nheight = 2", "more cells than preys"),
        ("domain = 'predator-prey'\nagent.learner = 'maql'\npredators = 11", "4194304 joint"),
        ("domain = 'goldmine'\nagent.learner = 'saql'\nminers = 12", "joint actions"),
        ("domain = 'goldmine'\nseat.1.learner = 'saql'", "all must name it"),
    ],
)
def test_refusals_name_the_line_and_the_cause(dooq, keys, cause):
    error = dooq("run", dooq.write("bad.toml", f"[[world]]\n{keys}\n"), status=2).stderr
    assert "bad.toml:3" in error
    assert cause in error


@pytest.mark.parametrize(
    "keys",
    [
        "domain = 'goldmine'\nminers = 64\ngold = 64",
        "domain = 'goldmine'\nminers = 11\nagent.learner = 'saql'",
        "domain = 'gridworld'\nagents = 64",
        "domain = 'predator-prey'\npredators = 64\npreys = 64\ndepth = 1000",
        "domain = 'predator-prey'\npredators = 10\nagent.learner = 'maql'",
    ],
)
def test_the_largest_worlds_run(dooq, keys):
    sizes = "width = 1000\nheight = 1000\nmax_steps = 20\nevaluation_max_steps = 1"
    file = dooq.write("large.toml", f"trials = 1\nepisodes = 2\n[[world]]\n{keys}\n{sizes}\n")
    assert list(dooq.run(file).table("training").steps) == [20, 20]


def test_the_documented_example_is_the_one_that_is_built(dooq):
    page = (ROOT / "docs/adding-a-domain.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    assert blocks["cpp"] == (ROOT / "tests/example/cat_and_mouse.cc").read_text()
    file = dooq.write("ring.toml", blocks["toml"])
    results = dooq.run(file, "--trials", 2, program=BUILD / "dooq_example")
    assert len(results.table("trials")) == 2
    described = dooq("describe", file, program=BUILD / "dooq_example").stdout
    assert "actions of seat 1: Left, Right, Nibble" in described

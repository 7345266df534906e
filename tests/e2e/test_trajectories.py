"""Discovery, options and sharing, with the bands of the results page at fewer trials."""

import pytest

from support.driver import EXPERIMENTS
from support.mazes import MAZES, maze_experiment, means, settings

TRANSFER = EXPERIMENTS / "maze-transfer.toml"
RIVER = (MAZES / "river.txt").read_text()
BOAT = "{boat.held=no} -> {boat.held=yes}"
CROSSED = "{river.cleared=no} -> {river.cleared=yes}"


def test_table_1_is_in_the_order_of_the_paper(dooq):
    results = dooq.run(EXPERIMENTS / "trajectories-table1.toml", "--trials", 30)
    episodes = means(results, "river", "converged_episode")
    assert list(episodes.sort_values().index) == ["options", "given", "own", "off"]
    assert 104 <= episodes["options"] <= 128
    assert 159 <= episodes["off"] <= 188


def test_table_2_is_in_the_order_of_the_paper(dooq):
    chosen = [part for mode in ("share", "own", "off") for part in ("--variant", f"{mode}-3")]
    results = dooq.run(EXPERIMENTS / "trajectories-table2.toml", "--trials", 8, *chosen)
    episodes = means(results, "large", "converged_episode")
    assert 128 <= episodes["share-3"] <= 158
    assert 188 <= episodes["own-3"] <= 221
    assert 333 <= episodes["off-3"] <= 396


def test_sharing_brings_dooq_to_the_optimal_policy_sooner(dooq):
    results = dooq.run(TRANSFER, "--trials", 10, *settings("evaluate_every=1"))
    steps = means(results, "large", "steps_to_optimal")
    assert 50_000 < steps["share"] < 70_000 < steps["own"] < 105_000
    assert means(results, "large", "ends_optimal")["off"] == 0
    assert set(results.table("trajectories").variant) == {"share"}


def test_what_every_success_needs_is_broadcast_once(dooq):
    file = maze_experiment(dooq, RIVER, 'trajectories = "share"', top="episodes = 150")
    for _, sent in dooq.run(file, "--trials", 3).table("trajectories").groupby("trial"):
        assert {BOAT, CROSSED} <= set(sent.trajectory)
        assert sent.trajectory.is_unique


@pytest.mark.parametrize("window", [1, 7])
def test_discovery_waits_for_a_full_window(dooq, window):
    file = maze_experiment(dooq, "SkDE", f'trajectories = "share"\nwindow = {window}')
    results = dooq.run(file, "--trials", 1, *settings("episodes=20"))
    assert set(results.table("trajectories").cycle) == {
        results.table("training").steps[:window].sum()
    }


@pytest.mark.parametrize(
    "saved",
    [
        f"variant,trial,cycle,world,seat,trajectory\nshare,0,9,a,0,{BOAT}\nshare,0,9,a,0,{CROSSED}\n",
        f'\ufeffMy run;;\r\n"Trajectory";trial\r\n"{BOAT}";0\r\n;\r\n{CROSSED};0\r\n{BOAT};1',
    ],
    ids=["as written", "from a spreadsheet"],
)
def test_a_run_starts_from_the_trajectories_of_another(dooq, saved):
    def run(given):
        agent = f'trajectories = "given"\n{given}'
        return dooq.run(maze_experiment(dooq, RIVER, agent, top="trials = 2\nepisodes = 80"))

    file = dooq.write("earlier.csv", saved)
    results = run('given_from = "earlier.csv"')
    assert results.csv_bytes() == run(f'given = ["{BOAT}", "{CROSSED}"]').csv_bytes()
    assert results.csv_bytes() != run("given = []").csv_bytes()
    file.unlink()
    assert dooq.run(results.folder / "experiment.toml").csv_bytes() == results.csv_bytes()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("variant,trial\nshare,0\n", "no column 'trajectory'"),
        ("trajectory\n{a=no} -> {a=maybe}\n", "earlier.csv:2: bad trajectory"),
    ],
)
def test_a_file_without_trajectories_is_refused(dooq, saved, cause):
    dooq.write("earlier.csv", saved)
    file = maze_experiment(dooq, RIVER, 'trajectories = "own"\ngiven_from = "earlier.csv"')
    assert cause in dooq("describe", file, status=2).stderr


def test_a_world_that_joins_late_has_all_that_was_broadcast(dooq):
    def large(cycle):
        late = settings(f"world.large.first_cycle={cycle}", "episodes=200")
        training = dooq.run(TRANSFER, "--trials", 2, "--variant", "share", *late).table("training")
        return list(training[training.world == "large"].steps)

    # By either late cycle the other worlds have finished, so the large one has heard the same.
    assert large(300_000) == large(400_000) != large(1)


def test_a_misspelt_property_is_named(dooq):
    def warnings(trajectory):
        file = maze_experiment(dooq, RIVER, f'trajectories = "given"\ngiven = ["{trajectory}"]')
        return dooq("describe", file).stderr

    assert warnings(BOAT) == ""
    assert "did you mean 'boat.held'?" in warnings(BOAT.replace("boat", "baot"))


def test_options_cannot_be_given_to_a_team(dooq):
    file = maze_experiment(dooq, "k.S.SDE", 'trajectories = "options"')
    assert "one seat" in dooq("describe", file, status=2).stderr


@pytest.mark.parametrize("learner", ["dooq", "q", "dooq-plan"])
def test_evaluation_leaves_training_as_it_was(dooq, learner):
    def training(every):
        changes = settings(f"agent.learner={learner}", f"evaluate_every={every}", "episodes=120")
        results = dooq.run(TRANSFER, "--trials", 1, "--variant", "share", *changes)
        return results.csv_bytes()["training.csv"]

    assert training(1) == training(0)


@pytest.mark.parametrize("name", ["trajectories-table1", "maze-plan", "team-mazes"])
def test_processes_give_the_same_bytes(dooq, name):
    short = settings("episodes=10", "evaluate_every=5", "world.max_steps=80")
    early = settings("agent.window=2", "agent.stable_after=2")
    options = (EXPERIMENTS / f"{name}.toml", "--trials", 2, *short, *early)
    assert dooq.run(*options, "--mode", "processes").csv_bytes() == dooq.run(*options).csv_bytes()

"""dooq-plan alone and in teams, and where its assumptions do not hold."""

import pytest

from support.driver import EXPERIMENTS
from support.mazes import maze_experiment, means, settings

PLAN = 'learner = "dooq-plan"\n'


def all_optimal(dooq, rows, agent="", world="", episodes=80):
    file = maze_experiment(dooq, rows, PLAN + agent, world, f"trials = 4\nepisodes = {episodes}")
    return dooq.run(file).table("trials").ends_optimal.all()


def test_the_large_maze_takes_hundreds_of_steps_and_sharing_saves_some(dooq):
    results = dooq.run(EXPERIMENTS / "maze-plan.toml", "--trials", 20, *settings("episodes=40"))
    assert results.table("trials").ends_optimal.all()
    steps = means(results, "large", "steps_to_optimal")
    assert steps["share"] < steps["off"] < steps["wrong"] < 400
    assert means(results, "large", "converged_episode").max() <= 11
    told = "{boat.held=no, river.cleared=no} -> {boat.held=yes} -> {river.cleared=yes}"
    assert told in set(results.table("trajectories").trajectory)


@pytest.mark.parametrize("mode", ["off", "wrong"])
@pytest.mark.parametrize("seed", range(5))
def test_generated_mazes_end_optimal(dooq, seed, mode):
    options = ("--size", 16, "--obstacles", 5, "--shortcuts", 2, "--irrelevant", 6, "--petrol")
    rows = dooq("generate-maze", "--seed", seed, *options).stdout
    assert all_optimal(dooq, rows, f'trajectories = "{mode}"')


@pytest.mark.parametrize(
    "rows",
    [
        "k.S.k/##D##/.D.../##D##/..E..",  # Objects of one kind look alike.
        "SfFpk/#D###/#E###",  # The way back crosses a fire that is out, with petrol.
        "S.p.F.E/.f..#../....F..",  # The petrol lies on the shortest line.
        "S.D.E/k.#../..#../.....",  # The door is only a shortcut.
        "S.M.E/..#../.....",  # There is no sword.
    ],
)
def test_awkward_mazes_end_optimal(dooq, rows):
    assert all_optimal(dooq, rows)


def test_it_keeps_to_a_short_step_cap(dooq):
    assert all_optimal(dooq, "1...S...2/...k.#.../####D####/....E....", world="max_steps = 9")


def test_it_falls_back_where_a_hidden_item_breaks_its_model(dooq):
    file = maze_experiment(dooq, "k.SDE", PLAN + 'hide = ["Key"]', top="trials = 4\nepisodes = 50")
    training = dooq.run(file).table("training")
    assert training[training.episode > 40]["return"].mean() > 0.9


def test_it_learns_a_world_whose_rewards_come_on_the_way(dooq):
    changes = settings("world.miners=1", "world.gold=2", "episodes=200")
    chosen = ("--variant", "random", "--variant", "dooq-plan")
    results = dooq.run(EXPERIMENTS / "goldmine.toml", "--trials", 5, *chosen, *changes)
    returns = results.table("evaluation").groupby("variant").discounted_return.mean()
    assert returns["dooq-plan"] > 2 * returns["random"] > 0


@pytest.mark.parametrize(
    ("rows", "agent", "world", "cause"),
    [
        ("S.E", "", 'reward = "points"', "less than zero"),
        ("S.SE", 'trajectories = "share"', "", "only alone"),
        ("S.E", 'trajectories = "options"', "", "no options"),
    ],
)
def test_it_refuses_what_it_cannot_do(dooq, rows, agent, world, cause):
    file = maze_experiment(dooq, rows, PLAN + agent, world)
    assert cause in dooq("describe", file, status=2).stderr


def test_a_team_reaches_the_joint_optimum_by_splitting_up(dooq):
    chosen = ("--variant", "off", "--variant", "dooq-plan")
    results = dooq.run(EXPERIMENTS / "team-mazes.toml", "--trials", 10, *chosen)
    assert means(results, "door", "ends_optimal").min() >= 0.9
    evaluations = results.table("evaluation")
    # Either member alone would need 10 steps.
    assert evaluations[evaluations.world == "door"].steps.min() == 5

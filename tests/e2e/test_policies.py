"""Saved policies and recorded episodes: eval, replay and export."""

import io
import re

import pandas as pd
import pytest

from support.driver import EXPERIMENTS


def last_evaluation(results, variant, trial=0):
    table = results.table("evaluation")
    return table[(table.variant == variant) & (table.trial == trial)].groupby("world").last()


@pytest.mark.parametrize("name", sorted(path.stem for path in EXPERIMENTS.glob("*.toml")))
def test_replays_are_the_episodes_of_the_run(dooq, name):
    results = dooq.run(name, "--trials=1", "--set=episodes=8", "--set=world.evaluation_episodes=1")
    first = results.table("training").groupby(["variant", "world"]).first()
    final = results.table("evaluation").groupby(["variant", "world"]).last()
    for variant in first.index.unique("variant"):
        world = first.loc[variant].index[-1]
        for table, flags in ((first, ["--first"]), (final, [])):
            options = ("--variant", variant, "--world", world, *flags)
            out = dooq("replay", results.folder, *options).stdout
            steps, total = re.search(r"After (\d+) steps: .*, return (\S+)\n$", out).groups()
            row = table.loc[variant, world]
            assert int(steps) == row.steps == out.count("\nstep ") - 1
            assert float(total.replace(",", "")) == pytest.approx(row["return"], rel=0.006)
            assert "\x1b" not in out


def test_eval_repeats_the_last_evaluation_of_any_kept_trial(dooq):
    options = ("--trials=3", "--variant=q", "--set=episodes=50", "--set=keep_policies=2")
    results = dooq.run("predator-prey", *options)

    def steps(*more):
        return float(dooq("eval", results.folder, *more).stdout.splitlines()[1].split()[3])

    for trial in (0, 1):
        expected = last_evaluation(results, "q", trial).steps.item()
        assert steps("--trial", trial) == pytest.approx(expected, rel=0.006)
    assert steps("--seed", 5) != steps()
    assert "keep_policies=3" in dooq("eval", results.folder, "--trial", 2, status=2).stderr
    assert "did you mean 'q'" in dooq("eval", results.folder, "--variant", "Q", status=2).stderr


def test_policies_and_replays_are_the_same_in_every_mode(dooq):
    options = ("gridworld", "--trials", 2, "--set", "episodes=20")
    one = dooq.run(*options, "--threads", 1)
    other = dooq.run(*options, "--mode", "processes")
    for command in (["export"], ["eval"], ["replay", "--first"]):
        assert dooq(*command, one.folder).stdout == dooq(*command, other.folder).stdout
    assert one.page_data()["films"] == other.page_data()["films"] != []
    assert not (dooq.run(*options, "--set", "keep_policies=0").folder / "policies").exists()


def test_export_lists_the_learned_table(dooq):
    dooq.write("line.txt", "S..E\n")
    file = dooq.write("line.toml", '[[world]]\ndomain = "maze"\nmap = "line.txt"\n')
    results = dooq.run(file, "--trials", 1, "--set", "agent.gamma=0.5")
    table = pd.read_csv(io.StringIO(dooq("export", results.folder).stdout))
    policy = table[table.policy.eq(True)].set_index("state")
    assert dict(policy.value) == {f"self(x={x}, y=0)": 0.5 ** (2 - x) for x in range(3)}
    assert set(policy.action) == {"East"}


def test_replay_names_the_running_option(dooq):
    results = dooq.run("trajectories-table1", "--trials", 1, "--variant", "options")
    assert re.search(
        r"takes \w+ in the option \S", dooq("replay", results.folder, "--first").stdout
    )

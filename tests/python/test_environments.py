"""The built-in learners in environments of Gymnasium and PettingZoo."""

import signal

import gymnasium
import numpy as np
import pytest

from support.driver import ROOT, Results, wait_until

EXAMPLES = ROOT / "examples" / "environments"
GYMNASIUM = """import os, time, gymnasium
class Mine(gymnasium.Env):
    observation_space, action_space = gymnasium.spaces.Discrete(2**30), gymnasium.spaces.Discrete(2)
    def reset(self, seed=None, options=None):
        return 0, dict()
    def step(self, action):
        return {}, False, False, dict()
"""


def final(results):
    table = results.table("evaluation")
    return table[table.episode == table.episode.max()]


def test_dooq_finds_the_14_steps_of_frozen_lake(dooq):
    last = final(dooq.run(EXAMPLES / "frozen-lake.toml", "--trials", 1))
    assert (last.steps.item(), last["return"].item()) == (14, 1)


def test_q_solves_taxi(dooq):
    taxi = gymnasium.make("Taxi-v4").unwrapped
    moves = np.array([[taxi.P[s][a][0] for a in range(6)] for s in range(500)])
    values = np.zeros(500)
    for _ in range(100):
        values = (moves[..., 2] + (1 - moves[..., 3]) * values[moves[..., 1].astype(int)]).max(1)
    best = values @ taxi.initial_state_distrib
    # The mean of 200 starts strays by 0.18, and one failure would cost more than 1.
    last = final(dooq.run(EXAMPLES / "taxi.toml", "--trials", 1))
    assert last["return"].item() == pytest.approx(best, abs=0.7)


def test_a_team_learns_to_forage_together(dooq):
    job = (EXAMPLES / "foraging.toml", "--trials", 1, "--set", "evaluate_every=100000")
    team = dooq.run(*job, "--variant", "dooq")
    chance = dooq.run(*job, "--variant", "random", "--set", "episodes=1")
    assert final(team).steps.item() < final(chance).steps.item() / 3


def test_a_pettingzoo_environment_gives_one_result_in_every_mode(dooq):
    run = (EXAMPLES / "relay.toml", "--trials", 2, "--set", "episodes=400")
    whole = dooq.run(*run)
    assert set(final(whole).steps) == {5}
    means = ("--mode", "processes", "--checkpoint-every", 0)
    process = dooq.start("run", *run, *means, "--out", "out")
    wait_until(lambda: list((dooq.folder / "out" / "checkpoints").glob("*.bin")))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    dooq("resume", "out", "--threads", 1, "--lanes", 2)
    assert Results(dooq.folder / "out").csv_bytes() == whole.csv_bytes()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('env = "CartPole-v1"', "is not discrete"),
        ('env = "FrozenLak-v1"', "FrozenLake"),
        ('env = "absent.py:make"', "absent.py"),
        ('env = "Taxi-v4"\npython = "false"', "install the Python package dooq"),
    ],
)
def test_refusals_name_the_line_and_the_cause(dooq, keys, cause):
    file = dooq.write("bad.toml", f'[[world]]\ndomain = "python"\n{keys}\n')
    error = dooq("run", file, status=2).stderr
    assert "bad.toml:3" in error
    assert cause in error


def world(dooq, step):
    dooq.write("mine.py", GYMNASIUM.format(step))
    return dooq.write("mine.toml", 'trials = 1\n[[world]]\ndomain = "python"\nenv = "mine.py:Mine"')


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("0, 1 / 0", "ZeroDivisionError"),
        ("0, -1", "choose the learner q"),
        ("0.5, 0", "obs = 0.5, which is no whole number"),
        ("0, os._exit(3)", "has ended"),
    ],
)
def test_a_fault_of_the_environment_ends_the_run_with_its_cause(dooq, step, cause):
    error = dooq("run", world(dooq, step), status=1).stderr
    assert "mine.py:Mine' failed" in error
    assert cause in error


def test_an_environment_that_hangs_is_not_awaited_for_ever(dooq):
    file = world(dooq, "0, time.sleep(600)")
    assert "not answered for 5 s" in dooq("run", file, "--set", "world.patience=5", status=1).stderr


def test_an_episode_that_does_not_repeat_is_not_resumed(dooq):
    file = world(dooq, "os.getpid(), 0")
    endless = ("--set", "episodes=1000000", "--set", "world.max_steps=100000")
    process = dooq.start("run", file, *endless, "--checkpoint-every", 0, "--out", "out")
    wait_until(lambda: list((dooq.folder / "out" / "checkpoints").glob("*.bin")))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert "does not repeat" in dooq("resume", "out", status=1).stderr

"""dooq's worlds as arrays, and as environments of PettingZoo and Gymnasium."""

from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import dooq.worlds
from dooq import DooqError, Worlds
from dooq.gymnasium import Env, VectorEnv
from dooq.pettingzoo import ParallelEnv

# Each domain, and the settings that leave it one seat.
DOMAINS = {
    "goldmine": {"world.miners": 1},
    "gridworld": {"world.agents": 1},
    "predator-prey": {"world.predators": 1},
    "maze-transfer": {},
}


@pytest.mark.parametrize("name", DOMAINS)
def test_pettingzoos_checks_pass(name):
    with closing(ParallelEnv(name)) as env:
        parallel_api_test(env, num_cycles=1000)
    parallel_seed_test(lambda: ParallelEnv(name))


@pytest.mark.parametrize("name", DOMAINS)
def test_gymnasiums_check_passes(name):
    with gymnasium.make("dooq/World-v0", experiment=name, settings=DOMAINS[name]) as env:
        check_env(env.unwrapped)


def test_a_walk_to_the_exit_terminates_and_a_long_one_is_truncated(tmp_path):
    (tmp_path / "line.txt").write_text("S.E\n")
    (tmp_path / "line.toml").write_text('[[world]]\ndomain = "maze"\nmap = "line.txt"')
    with Env(tmp_path / "line.toml", "ansi", settings={"world.max_steps": 3}) as env:
        east, west = map(env.seat.actions.index, ("East", "West"))
        assert env.reset(seed=0)[0].tolist() == [0, 0]
        assert "S" in env.render()
        steps = [env.step(east) for _ in range(2)]
        assert [(seen[0], *rest) for seen, *rest, _ in steps] == [
            (1, 0, False, False),
            (2, 1, True, False),
        ]
        env.reset()
        assert [env.step(west)[3] for _ in range(3)] == [False, False, True]


def test_a_vector_environment_is_its_lanes_side_by_side():
    options = {"settings": DOMAINS["predator-prey"] | {"world.max_steps": 5}}
    many = gymnasium.make_vec("dooq/World-v0", 8, experiment="predator-prey", **options)
    assert isinstance(many, VectorEnv)
    with closing(many), Env("predator-prey", **options) as one:
        seen, _ = many.reset(seed=3)
        assert seen[0].tolist() == one.reset(seed=3)[0].tolist()
        many.action_space.seed(0)
        over, all_seen = False, []
        for _ in range(200):
            actions = many.action_space.sample()
            seen, rewards, terminated, truncated, _ = many.step(actions)
            expected = (one.reset()[0], 0) if over else one.step(actions[0])[:2]
            assert (seen[0].tolist(), rewards[0]) == (expected[0].tolist(), expected[1])
            assert seen in many.observation_space
            over = terminated[0] or truncated[0]
            all_seen.append(seen)
        assert len({lane.tobytes() for lane in np.stack(all_seen, axis=1)}) == 8


def test_an_illegal_action_is_flagged_and_an_unknown_one_refused():
    with Worlds("goldmine", 2, variant="saql") as worlds:
        take = worlds.seats[0].actions.index("GetGold")
        legal = worlds.reset(1).legal[:, :, take]
        assert not legal.all()
        with pytest.raises(ValueError, match=r"seat 2 has no action -1 \(lane 1\)"):
            worlds.step([[0, 0, 0], [0, 0, -1]])
        with pytest.raises(ValueError, match="shape"):
            worlds.step([0, 0, 0])
        assert (worlds.step(np.full((2, 3), take)).replaced == ~legal).all()
    with pytest.raises(DooqError, match="closed"):
        worlds.reset()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "has 3 seats"),
        ({"world": "goldmien"}, "goldmine"),
        ({"settings": {"world.gold": 65}}, "64"),
        ({"program": "absent"}, "the program 'absent' is missing"),
    ],
)
def test_refusals_say_why(options, cause):
    with pytest.raises(DooqError, match=cause):
        Env("goldmine", **options)


def test_a_program_of_another_protocol_is_named(monkeypatch):
    monkeypatch.setattr(dooq.worlds, "PROTOCOL", 99)
    with pytest.raises(DooqError, match=r"dooq speaks protocol version 1, and .* version 99"):
        Worlds("goldmine")

"""Sets dooq beside libraries that do one of its jobs. docs/performance.md says how jobs differ."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import envpool
import grpc
import numpy as np
from dm_env_rpc.v1 import connection, dm_env_rpc_pb2, tensor_utils
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import tabular_qlearner
from pettingzoo.sisl import pursuit_v6

from dooq.pettingzoo import ParallelEnv
from dooq.worlds import Worlds
from timing import DOOQ, MAZES, print_header, print_ratio, run, side_by_side, write

MAZE = write("maze.toml", f"[[world]]\ndomain = 'maze'\nmap = '{MAZES / 'large-3.txt'}'\n")
RANDOM = np.random.default_rng(1)


def rate(step: Callable[[], object], lanes: int = 1) -> float:
    """Calls `step` for a second."""
    start, calls = time.perf_counter(), 0
    while (taken := time.perf_counter() - start) < 1:
        step()
        calls += 1
    return lanes * calls / taken


def remote_dooq(lanes: int) -> float:
    size = f"--trials={lanes}", f"--lanes={lanes}", "--set=episodes=20", "--set=evaluate_every=0"
    return run(MAZE, "--mode=processes", "--set=agent.learner=random", *size).rate


def remote_peer(lanes: int) -> float:
    command = [sys.executable, str(Path(__file__).with_name("remote_grid.py"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        address = f"127.0.0.1:{int(server.stdout.readline())}"
        try:
            with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
                line = connection.Connection(channel)
                actions = tensor_utils.pack_tensor(RANDOM.integers(4, size=lanes, dtype=np.int8))
                request = dm_env_rpc_pb2.StepRequest(actions={1: actions})
                return rate(
                    lambda: tensor_utils.unpack_tensor(line.send(request).observations[1]), lanes
                )
        finally:
            server.kill()


def learning_peer() -> float:
    env = rl_environment.Environment("cliff_walking")
    agent = tabular_qlearner.QLearner(0, env.action_spec()["num_actions"])
    seen = env.reset()

    def step() -> None:
        nonlocal seen
        chosen = agent.step(seen)
        seen = env.reset() if seen.last() else env.step([chosen.action])

    return rate(step)


def stepping_dooq(lanes: int) -> float:
    with Worlds(MAZE, lanes, program=DOOQ) as worlds:
        worlds.reset(1)
        return rate(lambda: worlds.step(RANDOM.integers(4, size=(lanes, 1))), lanes)


def stepping_peer(lanes: int, threads: int) -> float:
    envs = envpool.make_gymnasium("FrozenLake8x8-v1", num_envs=lanes, num_threads=threads)
    envs.reset()
    return rate(lambda: envs.step(RANDOM.integers(4, size=lanes, dtype=np.int32)), lanes)


def hunt(env: ParallelEnv) -> float:
    env.reset(seed=1)

    def step() -> None:
        if not env.agents:
            env.reset()
        env.step(dict(zip(env.agents, RANDOM.integers(4, size=3).tolist(), strict=False)))

    try:
        return rate(step)
    finally:
        env.close()


def main() -> None:
    pursuit = {"x_size": 10, "y_size": 10, "n_pursuers": 3, "n_evaders": 2, "obs_range": 7}
    print_header("Job", "dooq, steps a second", "Peer", "Ratio", "Aim")
    for job, ours, theirs in [
        ("Remote agent, one world: dm_env_rpc", lambda: remote_dooq(1), lambda: remote_peer(1)),
        (
            "Remote agent, 256 worlds: dm_env_rpc",
            lambda: remote_dooq(256),
            lambda: remote_peer(256),
        ),
        (
            "Tabular Q-learning: OpenSpiel",
            lambda: run(MAZE, "--set=agent.learner=q", "--trials=40", "--threads=1").rate,
            learning_peer,
        ),
        (
            "1,024 worlds from Python: EnvPool",
            lambda: stepping_dooq(1024),
            lambda: max(stepping_peer(1024, threads) for threads in (1, 2)),
        ),
        (
            "One world of three agents from Python: PettingZoo's Pursuit",
            lambda: hunt(ParallelEnv("predator-prey", program=DOOQ)),
            lambda: hunt(pursuit_v6.parallel_env(**pursuit)),
        ),
    ]:
        print_ratio(job, side_by_side(ours, theirs), 2)


if __name__ == "__main__":
    main()

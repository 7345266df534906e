"""Several agent processes acting jointly in one world."""

import base64
import json
import os
import struct
import sys

import pytest

from support.driver import BUILD, EXPERIMENTS, ROOT

EXAMPLE = BUILD / "dooq_example"
NORTH, SOUTH, EAST, WEST = range(4)


def assert_same_in_processes(dooq, file, *arguments, **options):
    embedded = dooq.run(file, *arguments, **options)
    processes = dooq.run(file, *arguments, "--mode", "processes", "--lanes", 12, **options)
    assert processes.csv_bytes() == embedded.csv_bytes()
    return embedded


@pytest.mark.parametrize("domain", ["goldmine", "gridworld", "predator-prey"])
def test_every_learner_gives_the_same_files_in_processes(dooq, domain):
    settings = ["trials=2", "episodes=12", "evaluate_every=6", "world.max_steps=100"]
    settings += ["world.evaluation_episodes=2", "world.evaluation_max_steps=50"]
    options = [part for setting in settings for part in ("--set", setting)]
    results = assert_same_in_processes(dooq, EXPERIMENTS / f"{domain}.toml", *options)
    learners = {"dooq", "dql", "maql", "saql", "q", "random"}
    assert learners <= set(results.table("evaluation").variant)


def test_the_seats_of_a_world_may_use_different_learners(dooq):
    file = dooq.write(
        "mixed.toml",
        """
        trials = 2
        episodes = 20
        evaluate_every = 10
        [[world]]
        domain = "gridworld"
        max_steps = 150
        [[variant]]
        name = "alike"
        [[variant]]
        name = "mixed"
        world.seat.1.learner = "maql"
        world.seat.2.learner = "random"
        """,
    )
    entries = assert_same_in_processes(dooq, file).table("evaluation").groupby("variant").q_entries
    # One table over 125 joint actions outweighs three over 5.
    assert entries.mean()["mixed"] > 3 * entries.mean()["alike"]


def test_a_general_sum_world_gives_the_same_files_in_processes(dooq):
    text = "trials = 2\nepisodes = 30\n[[world]]\ndomain = 'cat-and-mouse'\n"
    for learner in ("dooq", "maql", "saql", "q"):
        text += f"[[variant]]\nname = '{learner}'\nagent.learner = '{learner}'\n"
    assert_same_in_processes(dooq, dooq.write("ring.toml", text), program=EXAMPLE)


@pytest.fixture
def witness(dooq):
    """Runs a world with scripted custom agents. Returns the results and what each seat received."""
    dooq("--python_out=.", f"-I{ROOT}/proto/dooq", "agent.proto", program="protoc")

    def run(keys, scripts):
        text = f"trials = 1\nepisodes = 20\n[[world]]\nagent.learner = 'external'\n{keys}\n"
        notes = [dooq.folder / f"seat-{seat}.jsonl" for seat in range(len(scripts))]
        for seat, script in enumerate(scripts):
            command = [sys.executable, ROOT / "tests/support/witness.py", notes[seat], *script]
            text += f"seat.{seat}.command = {json.dumps([str(part) for part in command])}\n"
        results = dooq.run(
            dooq.write("witnessed.toml", text),
            *("--mode", "processes", "--set", "evaluate_every=0"),
            program=EXAMPLE,
            env=os.environ | {"PYTHONPATH": str(dooq.folder)},
        )
        return results, [list(map(json.loads, file.read_text().splitlines())) for file in notes]

    return run


def rows(messages):
    """The status, reward and legal actions of each observation."""
    return [
        struct.unpack_from("<QdQ", base64.b64decode(m["rows"])) for m in messages if "rows" in m
    ]


def test_each_seat_has_its_own_class_actions_and_reward(witness):
    results, (cat, mouse) = witness("domain = 'cat-and-mouse'", [[0], [2, 2, 2, 0]])
    for messages, kind, actions, rewards in (
        (cat, "Cat", ["Left", "Right"], {0, 10}),
        (mouse, "Mouse", ["Left", "Right", "Nibble"], {0, 1}),
    ):
        brief = messages[0]["briefs"][0]
        assert brief["actions"] == actions
        assert brief["layout"]["fields"][0]["className"] == kind
        assert {reward for _, reward, _ in rows(messages)} == rewards
    paid = sum(reward for _, reward, _ in rows(cat) + rows(mouse))
    assert results.table("training")["return"].sum() == paid / 2


def test_nothing_hidden_reaches_an_agents_process(witness):
    """Seat 0 gets the same messages in two mines that differ in walls and in the other miner."""

    def received(hide, walls, teammate):
        keys = f"domain = 'goldmine'\nminers = 2\nmax_steps = 6\nnorth_walls = {walls}\n"
        _, seats = witness(keys + f"agent.hide = {hide}", [[EAST, EAST, WEST], teammate])
        welcome, *requests = seats[0]
        # These name the run and the attempt, and are drawn anew each time.
        del welcome["run"]
        for request in requests:
            del request["number"]
            for begin in request.get("begins", []):
                del begin["ticket"]
        assert len(rows(requests)) == 20 * 7
        return welcome, [request for request in requests if request.keys() - {"save"}]

    mines = [([[0, 0]], [NORTH, EAST]), ([[2, 2], [4, 1]], [SOUTH, WEST])]
    first, second = (received(["Miner"], *mine) for mine in mines)
    assert first == second
    first, second = (received([], *mine) for mine in mines)
    assert first != second

"""Agents written with the kits, in real runs."""

import json
import re
import signal
import socket

import pytest

from dooq import Change, Trajectory
from support.driver import BUILD, EXPERIMENTS, ROOT, Results, wait_until

EXAMPLES = ROOT / "examples" / "python"
RIVER = f'[[world]]\ndomain = "maze"\nmap = "{EXPERIMENTS / "mazes" / "river.txt"}"\n'


def command(*words):
    return "--set", f"agent.command={json.dumps([str(word) for word in words])}"


def custom(dooq, body, base="Agent", world=RIVER):
    """An experiment whose seats a class with this body plays."""
    dooq.write("agent.py", f"import dooq\nclass Mine(dooq.{base}):{body}\ndooq.play(Mine)\n")
    head = 'trials = 1\nepisodes = 3\n[agent]\nlearner = "external"\n'
    return dooq.write("mine.toml", f'{head}command = ["python3", "agent.py"]\n{world}')


def test_the_manual_prints_the_q_learner_in_30_lines():
    source = (EXAMPLES / "q_learner.py").read_text()
    assert len(source.splitlines()) <= 30
    assert f"```python\n{source}```" in (ROOT / "docs" / "custom-agents.md").read_text()


@pytest.mark.parametrize("agent", ["q_learner.py", "batch_q.py"])
def test_an_example_learns_the_shortest_way_through_a_maze(dooq, agent):
    results = dooq.run(EXAMPLES / "q_learner.toml", *command("python3", agent), "--trials", 2)
    assert results.table("trials").ends_optimal.all()


def test_the_cpp_example_learns_a_short_way(dooq):
    file = ROOT / "examples" / "cpp" / "sarsa.toml"
    table = dooq.run(file, *command(BUILD / "sarsa"), "--trials", 5).table("evaluation")
    # SARSA values its own exploring, so it may keep a detour round the river. The shortest is 23.
    assert table[table.episode == table.episode.max()].steps.median() <= 25


def test_a_python_doo_q_learns_goldmine_beside_two_built_in_ones(dooq):
    results = dooq.run(EXAMPLES / "doo_q.toml", "--trials", 8, "--set", "episodes=700")
    table = results.table("evaluation")
    # The band of three built-in agents in tests/e2e/test_paper.py.
    assert 250 < table[table.episode >= 500].discounted_return.mean() < 380


def test_a_python_agent_speeds_up_a_built_in_peer_and_hears_it(dooq):
    results = dooq.run(EXAMPLES / "herald.toml", "--trials", 3)
    sent = results.table("trajectories")
    assert "{boat.held=no} -> {boat.held=yes}" in set(sent[sent.world == "herald"].trajectory)
    heard = re.findall("herald heard (.*)", results.process.stderr)
    assert heard
    assert set(heard) <= set(sent[sent.world != "herald"].trajectory)
    steps = results.table("trials").query("world == 'large'").groupby("variant").training_steps
    assert steps.mean()["share"] < 0.8 * steps.mean()["own"]


def test_batched_agents_broadcast_and_hear(dooq):
    body = """
    def begin(self, lane, rng):
        self.broadcast(lane, dooq.Trajectory([(self.seat.world + ".seen", 0, 2)]))
    def hear(self, lane, trajectory):
        print(f"{self.seat.world} heard {trajectory[0].property} in lane {lane}", flush=True)
    def act(self, batch):
        return batch.choose(batch.legal)"""
    worlds = f'trajectories = "share"\n{RIVER}name = "a"\nevaluate_first = true\n{RIVER}name = "b"'
    results = dooq.run(custom(dooq, body, "BatchAgent", worlds), "--trials", 2)
    assert sorted(re.findall(r"(\w) heard (\w).seen in lane (\d)", results.process.stderr)) == [
        (hearer, sender, lane) for hearer, sender in ("ab", "ba") for lane in "01"
    ]
    assert "cannot save" in results.process.stderr


def test_both_forms_see_objects_properties_and_settings_by_name(dooq):
    simple = """
    def act(self, seen):
        if seen.starts:
            print(seen.objects["self"], seen.properties["boat.held"], self.seat.settings["a"])
        return 0
    def entries(self):
        return 7"""
    results = dooq.run(custom(dooq, simple), "--set", "agent.settings.a={ b = [1, 'é'] }")
    assert "{'x': 0, 'y': 10} 0 {'b': [1, 'é']}" in results.process.stderr
    assert set(results.table("evaluation").q_entries) == {7}
    batched = """
    def act(self, batch):
        if batch.starts[0]:
            print(self.seat.fields[1].attribute, batch.observations[0, :3], batch.legal[0])
        return [0]"""
    log = dooq.run(custom(dooq, batched, "BatchAgent")).process.stderr
    assert "y [ 0 10  0] [ True  True  True  True]" in log


@pytest.mark.parametrize("agent", ["q_learner.py", "batch_q.py"])
def test_lanes_and_a_resume_change_no_result(dooq, agent):
    variants = '[[variant]]\nsweep = { "agent.gamma" = [0.5, 0.9] }'
    head = f'trials = 2\nepisodes = 30\nagent.learner = "external"\n{RIVER}reward = "points"\n'
    run = (dooq.write("two.toml", head + variants), *command("python3", EXAMPLES / agent))
    whole = dooq.run(*run)
    process = dooq.start("run", *run, "--lanes", 3, "--checkpoint-every", 0, "--out", "out")
    wait_until(lambda: list((dooq.folder / "out" / "checkpoints").glob("*.bin")))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    dooq("resume", "out")
    assert Results(dooq.folder / "out").csv_bytes() == whole.csv_bytes()


@pytest.mark.parametrize(
    ("base", "act", "causes"),
    [
        ("Agent", "1 / 0", ["failed: ZeroDivisionError: division by zero", 'agent.py", line 4']),
        ("Agent", "None", ["act returned None, not one of (0, 1, 2, 3)"]),
        ("Agent", "9", ["illegal action 9"]),
        ("BatchAgent", "[0.5]", ["not an integer for each of 1 lanes"]),
    ],
)
def test_a_fault_of_the_agent_ends_the_run_with_its_cause_and_seat(dooq, base, act, causes):
    file = custom(dooq, f"\n    def act(self, seen):\n        return {act}", base)
    error = dooq("run", file, status=1).stderr
    assert all(cause in error for cause in ["agent 'maze'", *causes]), error


def test_an_agent_that_cannot_be_pickled_says_so_and_plays(dooq):
    body = "\n    def begin(self): self.f = lambda: 0\n    def act(self, seen): return self.f()"
    assert dooq.run(custom(dooq, body)).process.stderr.count("agent 'maze' cannot save") == 1


def test_an_agent_joins_a_waiting_run_only_with_an_admitted_key(dooq, monkeypatch):
    dooq("keygen", "keys")
    dooq("keygen", "other")
    (dooq.folder / "other" / "host.public").write_text(
        (dooq.folder / "keys" / "host.public").read_text()
    )
    file = dooq.write("wait.toml", f'episodes = 3\nagent.learner = "external"\n{RIVER}')
    run = dooq.start("run", file, "--keys", "keys")
    found = wait_until(lambda: re.search(r"DOOQ_COORDINATOR=([\d.:]+)", run.log.read_text()))
    monkeypatch.setenv("DOOQ_COORDINATOR", found[1])

    def agent(keys, status, seat=""):
        monkeypatch.setenv("DOOQ_KEYS", keys)
        monkeypatch.setenv("DOOQ_SEAT", seat)
        return dooq(EXAMPLES / "q_learner.py", program="python3", status=status).stderr

    assert "needs keys" in agent("", 2)
    assert "`admitted`" in agent("other", 2)
    assert "cannot read nowhere/host.public" in agent("nowhere", 2)
    assert "there is no seat 'mace'" in agent("keys", 2, "mace")
    agent("keys", 0)
    assert run.wait(60) == 0


def test_an_agent_gives_up_on_an_absent_coordinator(dooq):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        call = f"dooq.play(dooq.Agent, coordinator='127.0.0.1:{deaf.getsockname()[1]}', wait=0.2)"
        error = dooq("-c", f"import dooq; {call}", program="python3", status=1).stderr
    assert "has not answered" in error


def test_a_trajectory_reads_and_writes_the_protocols_form():
    text = "{boat.held=no, gold.taken=0} -> {gold.taken=1} -> {boat.held=yes} -> {gold.taken=2}"
    trajectory = Trajectory.parse(text)
    assert trajectory == (("gold.taken", 0, 1), Change("boat.held"), ("gold.taken", 1, 2))
    assert Trajectory.parse(str(trajectory)) == trajectory


def test_an_agent_that_outgrows_the_memory_stops_the_run_as_resumable(dooq):
    body = """
    saves = False
    hoard = []
    def act(self, seen):
        self.hoard.append(b"x" * 10_000)
        return 0"""
    stop = dooq("run", custom(dooq, body), "--set", "episodes=30", "--memory", 50, status=130)
    assert "outgrew their limit of 50 MB" in stop.stderr

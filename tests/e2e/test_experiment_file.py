"""The experiment file: as people write it, with their mistakes, and at its limits."""

import pytest

from support.driver import EXPERIMENTS

CLEAN = """\
name = "clean"
trials = 2
episodes = 20

[agent]
learner = "dooq"
epsilon = 1.0

[[world]]
domain = "maze"
map = "maps/river.txt"

[[variant]]
name = "a"
agent.trajectories = "own"
"""
GRID = '[[world]]\ndomain = "gridworld"\n'


def save(dooq, text, folder="."):
    dooq.write(f"{folder}/maps/river.txt", (EXPERIMENTS / "mazes/river.txt").read_text())
    path = dooq.folder / folder / "x.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "blank lines and spaces": CLEAN.replace("\n", " \t\n\n  "),
    "no last newline": CLEAN.rstrip(),
    "numbers": CLEAN.replace("1.0", "1").replace("= 20", "= 20.0"),
    "letter case": CLEAN.replace("dooq", "DOOQ").replace("maze", "Maze").replace("own", " Own"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "curly quotes": CLEAN.replace(' "', " \u201c").replace('"', "\u201d"),
    "code fence": f"```toml\n{CLEAN}```\n",
    "windows path": CLEAN.replace('"maps/river.txt"', r"'maps\river.txt'"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_same_result(dooq, form):
    clean = dooq.run(save(dooq, CLEAN))
    other = dooq.run(save(dooq, FORMS[form], "mes données"))
    assert other.csv_bytes() == clean.csv_bytes()


def test_what_stands_in_quotes_is_not_tidied(dooq):
    name = "\u201cl\u2019été\u00a0\u201d"
    results = dooq.run(save(dooq, CLEAN.replace('"a"', f'"{name}"')))
    assert set(results.table("trials").variant) == {name}


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("trials", "trails", 2, "unknown key 'trails'; did you mean 'trials'?"),
        ("epsilon", "Epsilon", 7, "did you mean 'epsilon'?"),
        ("[agent]", "[agents]", 5, "did you mean 'agent'?"),
        ("agent.traj", "traj", 15, "unknown key 'trajectories'"),
        ("domain", "domian", 10, "'domain' is missing; is 'domian' meant to be it?"),
        ("[[world]]", "[world]", 9, "each headed [[world]]"),
        ("trials = 2", "trials = 0", 2, "trials must be a whole number from 1 to 1000000, not 0"),
        ("trials = 2", "trials = 2.5", 2, "not 2.5"),
        ("trials = 2", "trials = true", 2, "not true"),
        ("trials = 2", 'trials = "2"', 2, 'not the text "2"'),
        ("trials = 2", "trials: 2", 2, "with an equals sign"),
        ("trials = 2", "trials = 2\ntrials = 3", 3, "redefine"),
        ("1.0", "1.5", 7, "epsilon must be a number from 0 to 1, not 1.5"),
        ("1.0", "nan", 7, "not nan"),
        ("1.0", "0,5", 7, "write a number as in 0.95"),
        ('"dooq"', "dooq", 6, 'put text in quotes: "dooq"'),
        ('"dooq"', '"doq"', 6, "did you mean 'dooq'?"),
        ("maps/river", r"maps\maze", 11, "write a path with forward slashes"),
        ("maps/river", "maps/rivr", 11, "cannot read"),
        ('name = "a"', 'name = "a\\nb"', 14, "a name is one line"),
        ('name = "a"', 'name = "a"\n[[variant]]\nname = "a"', 16, "'a' is used twice"),
        ('name = "a"', "sweep.agent.gamma = 0.5", 14, "a list of values"),
        ('name = "a"', "sweep.agent.gamma = [\n0.5,\n2]", 16, "from 0 to 1, not 2"),
        ('name = "a"', "sweep.agent.gama = [0.5]", 14, "did you mean 'gamma'?"),
        ('name = "a"', "sweep.agnet.gamma = [0.5]", 14, "did you mean 'agent'?"),
    ],
)
def test_a_mistake_is_named_by_file_line_and_cause(dooq, old, new, line, cause):
    path = save(dooq, CLEAN.replace(old, new))
    error = dooq("run", path, "--out", "out", status=2).stderr
    assert f"{path}:{line}:" in error
    assert cause in error
    assert not (dooq.folder / "out").exists()


def test_other_encodings_and_wrong_options_are_named(dooq):
    assert "not UTF-8" in dooq("run", save(dooq, CLEAN.encode("utf-16")), status=2).stderr
    error = dooq("run", save(dooq, CLEAN), "--set", "agent.gama=1", status=2).stderr
    assert "--set agent.gama=1: unknown key 'gama'; did you mean 'gamma'?" in error


def test_a_sweep_is_the_variants_that_it_stands_for(dooq):
    top = "trials = 2\nepisodes = 20\n" + GRID
    swept = top + '[[variant]]\nname = "q"\nagent.learner = "q"\n'
    swept += "sweep.agent.gamma = [0.5, 0.9]\nsweep.world.agents = [1, 2]\n"
    written = top + "".join(
        f'[[variant]]\nname = "q gamma={gamma} agents={agents}"\nagent.learner = "q"\n'
        f"agent.gamma = {gamma}\nworld.agents = {agents}\n"
        for gamma in (0.5, 0.9)
        for agents in (1, 2)
    )
    results = dooq.run(dooq.write("swept.toml", swept))
    assert results.csv_bytes() == dooq.run(dooq.write("written.toml", written)).csv_bytes()
    assert results.csv_bytes() == dooq.run(results.folder / "experiment.toml").csv_bytes()


def worlds(count, more=""):
    return "".join(f'{GRID}name = "w{i}"\n{more}' for i in range(count))


def sweep(key, count):
    return f"sweep.agent.{key} = {[i / count for i in range(count)]}\n"


LIMITS = {
    "from 1 to 1000000, not": "trials = 1000001\n" + GRID,
    "from 1 to 10000000, not": "episodes = 10000001\n" + GRID,
    "worlds is more than 10000000": "episodes = 6000000\n" + worlds(2),
    "more than 256 [[world]]": worlds(257),
    "more than 256 seats": worlds(86),
    "from 1 to 64, not": GRID + "width = 99\nagents = 65\n",
    "from 1 to 1000, not": GRID + "width = 1001\n",
    "more than 256 combinations": GRID + "[[variant]]\n" + sweep("gamma", 17) + sweep("alpha", 16),
    "worlds is more than 4096": worlds(17) + "[[variant]]\n" + sweep("gamma", 256),
    "worlds is more than 32000000": worlds(33, "width = 1000\nheight = 1000\n"),
    "the limit is 4194304": GRID + "#" * (4 << 20),
    "more than 1000 dots": "a." * 100_000 + "a = 1\n",
    "nested": "a = " + "[" * 100_000,
}


@pytest.mark.parametrize("message", LIMITS)
def test_input_past_a_limit_is_refused(dooq, message):
    assert message in dooq("run", dooq.write("big.toml", LIMITS[message]), status=2).stderr


def test_tables_past_the_memory_limit_stop_a_run_that_can_go_on(dooq):
    options = ("goldmine", "--trials", 1, "--variant", "dql", "--set", "episodes=300")
    stopped = dooq.run(*options, "--memory", 1, status=130)
    assert "--memory" in stopped.process.stderr
    dooq("resume", stopped.folder)
    assert stopped.csv_bytes() == dooq.run(*options).csv_bytes()

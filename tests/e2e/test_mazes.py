"""The maze domain: its physics, its maps, declared kinds and the generator."""

import re

import pytest

from support.mazes import MAZES, maze_experiment

DRAGON = """
[[world.item]]
name = "lance"
symbol = "l"
[[world.item]]
name = "gold"
symbol = "g"
[[world.obstacle]]
name = "dragon"
symbol = "X"
needs = ["lance", "key"]
without = "death"
deadly_with = ["gold"]
"""


def optimal_steps(dooq, rows, world=""):
    text = dooq("describe", maze_experiment(dooq, rows, world=world)).stdout
    return int(re.search(r"optimal steps:\s+(\d+)", text)[1])


@pytest.mark.parametrize(
    ("name", "states", "steps"),
    [("river", 1408, 23), ("fire", 1408, 23), ("large-1", 12800, 29), ("large-3", 51200, 29)],
)
def test_the_shipped_maps_have_the_sizes_of_the_paper(dooq, name, states, steps):
    rows = (MAZES / f"{name}.txt").read_text()
    text = dooq("describe", maze_experiment(dooq, rows)).stdout
    assert re.search(rf"states:\s+{states}\b", text.replace(",", ""))
    assert optimal_steps(dooq, rows) == steps


@pytest.mark.parametrize(
    ("rows", "steps"),
    [
        ("k.SDE", 6),
        ("kSDDDE", 6),  # A key is not used up.
        ("m.SME", 6),
        ("Sfp.FE/#...##", 7),  # Around the petrol.
        ("SfpFE", None),
        ("SfFpk/#D###/#E###", 9),  # A fire that is out is safe to cross with petrol.
        ("k.S.SDE", 4),  # One fetches the key while the other waits.
    ],
)
def test_the_shortest_way_follows_the_rules(dooq, rows, steps):
    if steps is None:
        refusal = dooq("describe", maze_experiment(dooq, rows), status=2)
        assert "exit cannot be reached" in refusal.stderr
    else:
        assert optimal_steps(dooq, rows) == steps


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffS.k\r\n#D#\r\n..E\r\n",
        "S.k\r#D#\r..E",
        "\n  S.k \t\n\n  #D#\n  ..E\n\n\n",
        "#####\n#S.k#\n##D##\n#..E#\n#####\n",
        "+---+\n|S.k|\n|#D#|\n|..E|\n+---+\n",
    ],
)
def test_a_map_as_people_save_it_is_the_clean_map(dooq, saved):
    clean = dooq("describe", maze_experiment(dooq, "S.k/#D#/..E")).stdout
    assert dooq("describe", maze_experiment(dooq, saved)).stdout == clean


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("S../.?./..E", "maze.txt: row 2, column 2: unknown symbol '?'"),
        ("/S../../..E", "row 3, column 3: this row has 2 cells, but the first has 3"),
        ("S E", "row 1, column 2: a row cannot hold a space"),
        ("..E", "no start"),
        ("S..", "exit cannot be reached"),
        ("S#E", "exit cannot be reached"),
        ("SDkE", "exit cannot be reached"),
        ("", "the map is empty"),
        ("S" + "." * 999 + "E", "at most 1000 rows and 1000 columns"),
        ("S" + "k" * 257 + "E", "column 258: more than 256 items and obstacles"),
    ],
    ids=range(10),
)
def test_a_bad_map_is_refused_with_its_cause(dooq, rows, cause):
    assert cause in dooq("describe", maze_experiment(dooq, rows), status=2).stderr


def test_declared_kinds_are_learned_and_survive_in_the_run_folder(dooq):
    rows = "l.S.k/.g.g./##X##/..E.."
    assert optimal_steps(dooq, rows, DRAGON) == 11
    file = maze_experiment(dooq, rows, 'learner = "dooq-plan"', DRAGON, "episodes = 60")
    results = dooq.run(file)
    assert results.table("trials").ends_optimal.all()
    assert dooq.run(results.folder / "experiment.toml").csv_bytes() == results.csv_bytes()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"X"', '"E"', "symbol must be one visible ASCII character"),
        ('"X"', '"l"', "'l' is already the symbol of 'lance'"),
        ('"lance", "key"', '"lanse"', "did you mean 'lance'"),
        ('name = "gold"', 'name = "lance"', "declared twice"),
        ("without", "withuot", "withuot"),
    ],
)
def test_a_bad_kind_is_refused_at_its_line(dooq, old, new, cause):
    file = maze_experiment(dooq, "S.E", world=DRAGON.replace(old, new))
    error = dooq("describe", file, status=2).stderr
    assert cause in error
    assert re.search(r"maze\.toml:\d+", error)


def test_a_property_counts_the_objects_of_its_kind(dooq):
    file = maze_experiment(dooq, "SkkDDDE", 'trajectories = "share"', top="episodes = 60")
    found = set(dooq.run(file, "--trials", 1).table("trajectories").trajectory)
    assert len(found) == 5
    assert {"{key.held=1} -> {key.held=2}", "{door.cleared=2} -> {door.cleared=3}"} < found


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_maze_holds_what_was_asked_and_can_be_solved(dooq, seed):
    options = ("--size", "17x12", "--obstacles", 5, "--shortcuts", 2, "--irrelevant", 11)
    rows = dooq("generate-maze", "--seed", seed, *options, "--petrol").stdout
    assert [len(row) for row in rows.splitlines()] == [17] * 12
    assert [len(re.findall(kind, rows)) for kind in ("[RBDMF]", r"\d", "p")] == [7, 11, 1]
    assert optimal_steps(dooq, rows) > 10
    assert dooq("generate-maze", "--seed", seed, *options, "--petrol").stdout == rows
    assert dooq("generate-maze", "--seed", seed + 8, *options, "--petrol").stdout != rows


def test_a_maze_too_small_for_its_contents_is_refused(dooq):
    assert "make it larger" in dooq("generate-maze", "--size", 3, "--obstacles", 9, status=2).stderr

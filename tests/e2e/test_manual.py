"""The commands, examples and tables of the pages about using dooq."""

import os
import re

import pytest

from support.driver import BUILD, ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def table_rows(text):
    """The words in backticks of each table row, by column."""
    rows = [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("| ")]
    return [[re.findall("`([^`]+)`", cell) for cell in row] for row in rows]


@pytest.mark.parametrize("name", ["first-experiment", "experiment-file", "commands"])
def test_the_examples_run_and_print_what_the_page_shows(dooq, name):
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.M | re.S)
    assert blocks
    printed = None
    for language, block in blocks:
        if language == "sh":
            printed = dooq("-ec", block, program="bash", env=environment).stdout
        elif language == "toml":
            dooq("describe", dooq.write("example.toml", block))
        else:
            assert block == printed


@pytest.mark.parametrize("table", ["", "[agent]", "[[variant]]\nname = 'v'"])
def test_the_page_names_every_key(dooq, table):
    file = dooq.write("x.toml", f"{table}\nzzzzzz = 1\n[[world]]\ndomain = 'gridworld'\n")
    keys = dooq("describe", file, status=2).stderr.split("choose from: ")[1].strip().split(", ")
    words = set(re.findall(r"`\[*(\w+)\]*`", page("experiment-file")))
    assert set(keys) <= words


def test_the_columns_are_as_documented(dooq):
    results = dooq.run("gridworld", "--trials", 2, "--set", "episodes=2")
    rows = table_rows(page("output"))
    columns = {row[0][0]: row[1] for row in rows if len(row[0]) == 1 and row[0][0].endswith(".csv")}
    assert columns == {
        path.name: list(results.table(path.stem)) for path in results.folder.glob("*.csv")
    }
    assert set(results.info()) <= {word for row in rows for word in row[0]}

"""Experiments in mazes, written by tests."""

from support.driver import EXPERIMENTS

MAZES = EXPERIMENTS / "mazes"


def maze_experiment(dooq, rows, agent="", world="", top=""):
    """Writes a map, with "/" between its rows, and an experiment in it."""
    dooq.write("maze.txt", rows.replace("/", "\n"))
    text = f"evaluate_every = 1\n{top}\n[agent]\n{agent}\n"
    return dooq.write("maze.toml", f'{text}[[world]]\ndomain = "maze"\nmap = "maze.txt"\n{world}')


def settings(*assignments):
    return [part for assignment in assignments for part in ("--set", assignment)]


def means(results, world, column):
    """The mean of a column of trials.csv in one world, by variant."""
    trials = results.table("trials")
    return trials[trials.world == world].groupby("variant")[column].mean()

#!/usr/bin/env python3
"""Measures dooq-plan on generated mazes, alone and with trajectories, and beside its baseline.

Needs `ninja -C build dooq_plain_planner`. docs/results-mazes.md has the figures.
"""

import argparse
import csv
import math
import random
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PEERS = ("river", "roadblock", "monster", "fire", "door")
# By name: the learner, its mode, and the cycle in which the measured world starts.
VARIANTS = {
    "off": ("dooq-plan", "off", 1),
    "plain": ("plain-plan", "off", 1),
    "wrong": ("dooq-plan", "wrong", 1),
    "given": ("dooq-plan", "given", 1),
    "share": ("dooq-plan", "share", 1),
    "late": ("dooq-plan", "share", 2000),
}


Trial = dict[str, str]


def maze_options(seed: int, options: argparse.Namespace) -> list[str]:
    draw = random.Random(seed)
    size = f"{draw.randint(*options.sides)}x{draw.randint(*options.sides)}"
    counts = {
        "--seed": seed,
        "--size": size,
        "--obstacles": draw.randint(*options.obstacles),
        "--shortcuts": draw.randint(0, 2),
        "--irrelevant": draw.randint(*options.irrelevant),
    }
    petrol = ["--petrol"] if draw.random() < 0.5 else []
    return [str(part) for pair in counts.items() for part in pair] + petrol


def run_variant(maze: Path, variant: str, options: argparse.Namespace) -> list[Trial]:
    learner, mode, first_cycle = VARIANTS[variant]
    text = f"evaluate_every = 1\nepisodes = {options.episodes}\n"
    text += f'[agent]\nlearner = "{learner}"\ntrajectories = "{mode}"\n'
    text += f'[[world]]\nname = "target"\ndomain = "maze"\nmap = "{maze}"\n'
    text += f"first_cycle = {first_cycle}\n"
    for peer in PEERS if mode == "share" else ():
        text += f'[[world]]\nname = "{peer}"\ndomain = "maze"\n'
        text += f'map = "{ROOT}/experiments/mazes/{peer}.txt"\n'
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "maze.toml"), Path(folder, "run")
        file.write_text(text)
        command = [options.program, "run", file, "--out", out, "--trials", str(options.trials)]
        subprocess.run([*command, "--threads", "1"], check=True, capture_output=True)
        with (out / "trials.csv").open() as rows:
            return [row for row in csv.DictReader(rows) if row["world"] == "target"]


def mean_of(trials: list[Trial], column: str) -> float:
    return statistics.mean(int(trial[column]) for trial in trials)


def report(results: dict[str, list[list[Trial]]]) -> None:
    """Intervals are over mazes, and ratios are to the first variant."""
    print("variant  ends optimal  steps_to_optimal  ratio  mazes worse  converged_episode")
    first: list[float] = []
    for variant, mazes in results.items():
        trials = [trial for maze in mazes for trial in maze]
        steps = [mean_of(maze, "steps_to_optimal") for maze in mazes]
        first = first or steps
        optimal = statistics.mean(trial["ends_optimal"] == "true" for trial in trials)
        interval = 1.96 * statistics.stdev(steps) / math.sqrt(len(steps))
        worse = sum(own > other for own, other in zip(steps, first, strict=True))
        print(
            f"{variant:7}  {optimal:12.1%}  {statistics.mean(steps):8,.0f} ± {interval:5,.0f}"
            f"  {sum(steps) / sum(first):5.2f}  {worse:11}"
            f"  {mean_of(trials, 'converged_episode'):17.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/dooq_plain_planner")
    parser.add_argument("--mazes", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--trials", type=int, default=3, help="in each maze")
    parser.add_argument("--episodes", type=int, default=60)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    for name, span in {"sides": (12, 30), "obstacles": (1, 5), "irrelevant": (0, 9)}.items():
        parser.add_argument(f"--{name}", type=int, nargs=2, default=span, metavar=("MIN", "MAX"))
    options = parser.parse_args()

    results: dict[str, list[list[Trial]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        maze = Path(folder, "maze.txt")
        for seed in range(options.first_seed, options.first_seed + options.mazes):
            arguments = ["generate-maze", *maze_options(seed, options)]
            maze.write_bytes(subprocess.check_output([options.program, *arguments]))
            for variant in options.variants:
                trials = run_variant(maze, variant, options)
                results[variant].append(trials)
                if missed := sum(trial["ends_optimal"] != "true" for trial in trials):
                    print(f"{variant}: {missed} not optimal in: dooq", *arguments)
    report(results)


if __name__ == "__main__":
    main()

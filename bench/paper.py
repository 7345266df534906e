"""Sets runs of the MOO-MDP paper's experiments beside its published figures.

Usage: python3 bench/paper.py RUN_FOLDER...

Prints the tables of docs/results.md, and exits with 1 if a figure is outside its band.
"""

import csv
import math
import statistics
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

RETURN, STEPS, ENTRIES = "discounted_return", "steps", "q_entries"


class Figure(NamedTuple):
    """The mean over trials of one column of evaluation.csv.

    A bound of its band is a number, or the name of the variant whose figure it must not pass.
    """

    variant: str
    episode: int
    column: str
    published: str = ""
    low: float | str | None = None
    high: float | str | None = None


# The published figures are means of the result files that the paper's authors released. A band is
# what a correct implementation gives at the paper's number of trials, whatever the seed.
FIGURES = {
    "goldmine": [
        Figure("dooq", 700, RETURN, "325 ± 16", 300, 355),
        Figure("dooq", 5000, RETURN, "394 ± 12", 374, 420),
        Figure("dql", 5000, RETURN, "120 ± 19", 80, 140),
        Figure("maql", 700, RETURN, "175 ± 15", "dql", "dooq"),
        Figure("maql", 5000, RETURN, "ran out of time", "dql", "dooq"),
        Figure("saql", 5000, RETURN, "219 ± 8", "dql", "dooq"),
        Figure("dooq-plan", 500, RETURN, low=380),
        Figure("dooq-plan", 5000, RETURN, low=418),
        Figure("q", 5000, RETURN),
        Figure("random", 5000, RETURN),
        Figure("dooq", 5000, ENTRIES, "500,718", 420_000, 560_000),
        Figure("dql", 5000, ENTRIES, "3,132,368", 2_900_000, 3_600_000),
        Figure("maql", 700, ENTRIES, "8,559,958"),
        Figure("saql", 5000, ENTRIES, "1,748,762"),
    ],
    "gridworld": [
        Figure("dooq", 800, RETURN, "1.531 ± 0.025", 1.49, 1.57),
        Figure("dql", 800, RETURN, "1.543 ± 0.020", 1.49, 1.57),
        Figure("maql", 800, RETURN, "1.490 ± 0.019", 1.41, 1.53),
        Figure("saql", 800, RETURN),
        Figure("dooq-plan", 800, RETURN, low=1.67),
        Figure("q", 800, RETURN),
        Figure("random", 800, RETURN),
        Figure("dooq", 800, ENTRIES, "1,682", 1500, 1900),
        Figure("maql", 800, ENTRIES, "31,963", 26_000, 35_000),
    ],
    "predator-prey": [
        Figure("dooq", 200, STEPS, "80.4 ± 1.5"),
        Figure("dooq", 600, STEPS, "68.4 ± 1.1"),
        Figure("dooq", 1500, STEPS, "63.1 ± 1.1", 58, 68),
        Figure("dql", 200, STEPS, "90.9 ± 1.6"),
        Figure("dql", 600, STEPS, "78.6 ± 1.2"),
        Figure("dql", 1500, STEPS, "70.0 ± 1.0", 66, 77),
        Figure("maql", 1500, STEPS, "84.6 ± 1.0", high="random"),
        Figure("saql", 1500, STEPS, "72.4 ± 1.0", high="random"),
        Figure("dooq-plan", 1500, STEPS),
        Figure("q", 1500, STEPS, high=42),
        Figure("q-hidden", 1500, STEPS, high=29),
        Figure("random", 1500, STEPS, "102.6 ± 1.0", 97, 107),
        Figure("dooq", 1500, ENTRIES, "11,964 updated"),
        Figure("dql", 1500, ENTRIES, "15,671 updated"),
    ],
}

Samples = dict[tuple[str, int, str], list[float]]


def read_run(folder: Path) -> tuple[str, Samples]:
    """The name of a run's world, and each trial's values by variant, episode and column."""
    if not (folder / "evaluation.csv").is_file():
        sys.exit(f"{folder} has no evaluation.csv; name the folder of a finished run")
    world = ""
    samples: Samples = defaultdict(list)
    with (folder / "evaluation.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            world = row["world"]
            for column in (RETURN, STEPS, ENTRIES):
                samples[row["variant"], int(row["episode"]), column].append(float(row[column] or 0))
    return world, samples


def format_mean(values: list[float]) -> str:
    """The mean with its 95% confidence interval, by the normal approximation."""
    mean = statistics.fmean(values)
    digits = 3 if mean < 10 else 1 if mean < 1000 else 0
    if len(values) == 1:
        return f"{mean:,.{digits}f}"
    half = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{mean:,.{digits}f} ± {half:,.{digits}f}"


def format_band(figure: Figure) -> str:
    low, high = (
        f"`{bound}`" if isinstance(bound, str) else bound and f"{bound:,}"
        for bound in (figure.low, figure.high)
    )
    if low and high:
        return f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}" if high else ""


def is_inside(figure: Figure, samples: Samples) -> bool:
    def mean(variant: str) -> float:
        return statistics.fmean(samples[variant, figure.episode, figure.column])

    def value(bound: float | str | None, otherwise: float) -> float:
        if isinstance(bound, str):
            return mean(bound) if samples[bound, figure.episode, figure.column] else otherwise
        return otherwise if bound is None else bound

    return value(figure.low, -math.inf) <= mean(figure.variant) <= value(figure.high, math.inf)


def report(folder: Path) -> bool:
    """Prints the figures that a run has. True if all are inside their bands."""
    world, samples = read_run(folder)
    figures = [f for f in FIGURES.get(world, []) if samples[f.variant, f.episode, f.column]]
    if not figures:
        sys.exit(f"{folder} has no figure of the experiments {', '.join(FIGURES)}")
    print(f"{world}\n\n| Variant | Episode | Measure | Published | Measured | Band |")
    print("| --- | ---: | --- | ---: | ---: | --- |")
    for figure in figures:
        measured = format_mean(samples[figure.variant, figure.episode, figure.column])
        band = format_band(figure) + ("" if is_inside(figure, samples) else ": MISSED")
        print(
            f"| `{figure.variant}` | {figure.episode:,} | {figure.column} | {figure.published} "
            f"| {measured} | {band} |"
        )
    print()
    return all(is_inside(figure, samples) for figure in figures)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    verdicts = [report(Path(name)) for name in sys.argv[1:]]
    sys.exit(0 if all(verdicts) else 1)

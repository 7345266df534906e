"""Times each feature as a user calls it, on a small and a large input."""

import secrets
from collections.abc import Callable

from timing import DOOQ, new_folder, print_header, print_row, run, seconds

SIZES = 2, 20


def learning() -> None:
    print_header("Embedded, one thread", "Steps a second", "Peak MB")
    jobs = [("maze-transfer", variant, 4) for variant in ("off", "share")]
    jobs += [("trajectories-table2", "", 1), ("maze-plan", "", 20), ("gridworld", "dooq", 50)]
    jobs += [("goldmine", name, 1) for name in ("dql", "q", "maql", "saql", "dooq-plan")]
    jobs += [("predator-prey", name, 1) for name in ("q", "maql", "saql", "random")]
    for experiment, variant, trials in jobs:
        only = [f"--variant={variant}"] if variant else []
        seed = f"--seed={secrets.randbelow(10**9)}"
        result = run(experiment, *only, seed, f"--trials={trials}", "--threads=1")
        name = f"`{experiment}`" + (f", `{variant}`" if variant else "")
        print_row([name, f"{result.rate:,.0f}", f"{result.megabytes:,.0f}"])


def commands() -> None:
    print_header("Seconds, on Goldmine with `dooq`", *(f"{size} trials" for size in SIZES))
    job = {size: ("goldmine", "--variant=dooq", f"--trials={size}") for size in SIZES}
    whole = {size: run(*job[size]) for size in SIZES}

    def merge(size: int) -> float:
        shards = [run(*job[size], f"--shard={index}/2").folder for index in range(2)]
        return seconds(DOOQ, "merge", *shards, "--out", new_folder(), "--quiet")

    def command(name: str) -> Callable[[int], float]:
        return lambda size: seconds(DOOQ, name, whole[size].folder, "--quiet")

    timings: dict[str, Callable[[int], float]] = {
        "`run`": lambda size: whole[size].seconds,
        "`run`, checkpoints as often as allowed": lambda size: (
            run(*job[size], "--checkpoint-every=0").seconds
        ),
        "`resume`, reading every result and writing the files again": command("resume"),
        "`report`": command("report"),
        "`eval`": command("eval"),
        "`export`": command("export"),
        "`merge` of two shards": merge,
    }
    for name, timing in timings.items():
        print_row([name, *(f"{timing(size):.2f}" for size in SIZES)])


if __name__ == "__main__":
    learning()
    commands()

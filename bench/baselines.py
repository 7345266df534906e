"""Sets whole runs of dooq beside the yardsticks and the bare wire."""

from concurrent.futures import ThreadPoolExecutor

from timing import (
    DOOQ,
    new_folder,
    output,
    print_header,
    print_ratio,
    run,
    side_by_side,
    yardstick,
)


def embedded(experiment: str, trials: int, threads: int = 1) -> float:
    return run(experiment, "--variant=dooq", f"--trials={trials}", f"--threads={threads}").rate


def predators(lanes: int, episodes: int, *more: object) -> float:
    size = f"--trials={lanes}", f"--lanes={lanes}", f"--set=episodes={episodes}"
    return run("predator-prey", "--variant=dooq", "--mode=processes", *size, *more).rate


def five_mazes() -> float:
    """Cycles a second. A random walk cut off this early leaves every world busy in every cycle."""
    settings = "episodes=20", "evaluate_every=0", "world.max_steps=1000", "agent.epsilon_decay=1"
    maps = "--set=world.map=mazes/large-3.txt"
    size = "--variant=share", "--trials=1", maps, *(f"--set={setting}" for setting in settings)
    return run("maze-transfer", "--mode=processes", *size).rate / 5


def two_yardsticks(name: str, trials: int) -> float:
    """What two cores give when they share nothing. As in a run, the slower one sets the time."""
    with ThreadPoolExecutor() as pool:
        return 2 * min(pool.map(yardstick, [name] * 2, [trials] * 2))


def main() -> None:
    keys = new_folder()
    output(DOOQ, "keygen", keys)
    print_header("Job", "dooq, steps a second", "Baseline", "Ratio", "Aim")
    for job, ours, theirs, least in [
        (
            "Goldmine, embedded, against its yardstick",
            lambda: embedded("goldmine", 20),
            lambda: yardstick("goldmine", 20),
            0.6,
        ),
        (
            "Predator-Prey, embedded, against its yardstick",
            lambda: embedded("predator-prey", 8),
            lambda: yardstick("predator_prey", 8),
            0.5,
        ),
        (
            "Predator-Prey, two threads against one",
            lambda: embedded("predator-prey", 16, 2),
            lambda: embedded("predator-prey", 16),
            1.8,
        ),
        (
            "Goldmine, two threads against one",
            lambda: embedded("goldmine", 40, 2),
            lambda: embedded("goldmine", 40),
            1.8,
        ),
        (
            "The machine itself: two Goldmine yardsticks against one",
            lambda: two_yardsticks("goldmine", 20),
            lambda: yardstick("goldmine", 20),
            1.8,
        ),
        (
            "Three agent processes, one lane, against the wire",
            lambda: predators(1, 10),
            lambda: yardstick("wire", 3, 1, 20_000),
            0.8,
        ),
        (
            "Three agent processes, 250 lanes, against the wire",
            lambda: predators(250, 10),
            lambda: yardstick("wire", 3, 250, 20_000),
            0.5,
        ),
        (
            "Five agent processes, one lane, cycles against the wire",
            five_mazes,
            lambda: yardstick("wire", 5, 1, 20_000),
            0.67,
        ),
        (
            "Keys against none, one lane",
            lambda: predators(1, 5, "--keys", keys),
            lambda: predators(1, 5),
            0.85,
        ),
        (
            "Keys against none, 250 lanes",
            lambda: predators(250, 5, "--keys", keys),
            lambda: predators(250, 5),
            0.85,
        ),
    ]:
        print_ratio(job, side_by_side(ours, theirs), least)


if __name__ == "__main__":
    main()

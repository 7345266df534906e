"""Shows how time and memory grow at ten times the usual size."""

import csv
import secrets
from pathlib import Path

from timing import DOOQ, Run, output, print_header, print_row, run, write, yardstick

GOLDMINE = "goldmine", "--variant=dooq", "--threads=1"


def generate(count: int, side: int) -> list[Path]:
    """Mazes that nothing was tuned to."""
    seeds = [f"--seed={secrets.randbelow(10**9)}" for _ in range(count)]
    return [write("maze.txt", output(DOOQ, "generate-maze", s, f"--size={side}")) for s in seeds]


def experiment(mazes: list[Path], episodes: int = 200) -> Path:
    text = f"episodes = {episodes}\nagent.trajectories = 'share'\n"
    for world, maze in enumerate(mazes):
        text += f"[[world]]\nname = 'maze {world}'\ndomain = 'maze'\nmap = '{maze}'\n"
    return write("mazes.toml", text)


def in_groups(mazes: list[Path], size: int) -> Run:
    """All the mazes, `size` to a run. Mazes differ in cost, so sizes are compared on the same."""
    groups = [mazes[first : first + size] for first in range(0, len(mazes), size)]
    runs = [run(experiment(group), "--trials=3", "--threads=1") for group in groups]
    steps, seconds = sum(r.steps for r in runs), sum(r.seconds for r in runs)
    return Run(runs[0].folder, steps, seconds, max(r.megabytes for r in runs))


def entries(result: Run) -> float:
    """Of the last trial's three miners."""
    with (result.folder / "evaluation.csv").open() as file:
        return 3 * float(list(csv.DictReader(file))[-1]["q_entries"])


def compare(what: str, usual: Run, large: Run) -> None:
    times = [f"{1e9 / result.rate:,.0f}" for result in (usual, large)]
    peaks = [f"{result.megabytes:,.0f}" for result in (usual, large)]
    print_row([what, *times, f"{usual.rate / large.rate:.2f}", *peaks])


def main() -> None:
    print_header("Ten times the", "Usual, ns a step", "Large", "Ratio", "Usual, MB", "Large")
    full = run(*GOLDMINE, "--trials=70")
    compare("trials (Goldmine, 7 and 70)", run(*GOLDMINE, "--trials=7"), full)
    lengths = [
        run(*GOLDMINE, "--trials=2", "--set=keep_policies=0", f"--set=episodes={episodes}")
        for episodes in (5_000, 50_000)
    ]
    compare("episodes (Goldmine, 5,000 and 50,000)", *lengths)
    small = generate(50, 12)
    usual = in_groups(small, 5)
    compare("maze area (12² and 38²)", usual, in_groups(generate(25, 38), 5))
    compare("worlds (5 and 50)", usual, in_groups(small, 50))

    print_header("Agent processes", "µs a cycle", "Bare wire", "Ratio")
    for agents, episodes in ((5, 10), (50, 2)):
        size = "--trials=1", "--set=evaluate_every=0", "--mode=processes"
        cycle = 1e6 * agents / run(experiment(generate(agents, 38), episodes), *size).rate
        wire = 1e6 / yardstick("wire", agents, 1, 1000 * episodes)
        print_row([agents, f"{cycle:,.0f}", f"{wire:,.0f}", f"{cycle / wire:.2f}"])

    print_header("Goldmine episodes", "Entries", "Peak bytes an entry")
    idle = run(*GOLDMINE, "--trials=1", "--set=episodes=1").megabytes
    for episodes in (5_000, 50_000):
        result = run(*GOLDMINE, "--trials=1", "--set=keep_policies=0", f"--set=episodes={episodes}")
        each = (result.megabytes - idle) * 2**20 / entries(result)
        print_row([f"{episodes:,}", f"{entries(result):,.0f}", f"{each:.1f}"])


if __name__ == "__main__":
    main()

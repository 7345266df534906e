"""Runs dooq and the yardsticks for the benchmarks, and prints their tables."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
DOOQ = BUILD / "dooq"
MAZES = ROOT / "experiments" / "mazes"
REPEATS = int(os.environ.get("REPEATS", "3"))

_scratch = tempfile.TemporaryDirectory(prefix="dooq-bench-")
SCRATCH = Path(_scratch.name)


class Run(NamedTuple):
    """A whole `dooq run`."""

    folder: Path
    steps: int
    seconds: float
    megabytes: float  # The peak of the largest process.

    @property
    def rate(self) -> float:
        return self.steps / self.seconds


def output(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE).stdout


def seconds(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return time.perf_counter() - start


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH))


def write(name: str, text: str) -> Path:
    path = new_folder() / name
    path.write_text(text)
    return path


def read_run(folder: Path, megabytes: float = 0) -> Run:
    info = json.loads((folder / "run.json").read_text())
    return Run(folder, info["joint_steps"], info["wall_seconds"], megabytes)


def run(*arguments: object) -> Run:
    folder, peak = new_folder(), SCRATCH / "peak"
    output("time", "-f%M", "-o", peak, DOOQ, "run", *arguments, "--out", folder, "--quiet")
    return read_run(folder, int(peak.read_text()) / 1024)


def yardstick(name: str, *arguments: int) -> float:
    """Joint steps a second."""
    return float(output(BUILD / "bench" / f"yardstick_{name}", *arguments).split()[-1])


def side_by_side(ours: Callable[[], float], theirs: Callable[[], float]) -> tuple[float, float]:
    """The medians of two rates, measured in turns so that both meet the same machine."""
    pairs = [(ours(), theirs()) for _ in range(REPEATS)]
    return statistics.median(p[0] for p in pairs), statistics.median(p[1] for p in pairs)


def print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(names)
    print_row(["---"] + ["---:"] * (len(names) - 1))


def print_ratio(job: str, rates: tuple[float, float], least: float) -> None:
    ours, theirs = rates
    verdict = "" if ours / theirs >= least else ", missed"
    print_row([job, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:,.2f}", f"{least}{verdict}"])

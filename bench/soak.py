#!/usr/bin/env python3
"""Runs trials in separate processes for ten minutes, and checks that nothing leaks.

The trials are short, so tables are made, saved and dropped all the time and their sum stops
growing at once. Each process's memory and descriptors at the end are set against those after the
first fifth of the time.
"""

import argparse
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = 50
# The coordinator keeps 8 bytes for each finished trial.
ALLOWED_GROWTH = 1.05


@dataclass
class Usage:
    kilobytes: int
    descriptors: int


def measure(pid: int) -> Usage:
    process = Path(f"/proc/{pid}")
    kilobytes = (process / "status").read_text().partition("VmRSS:")[2].split()[0]
    return Usage(int(kilobytes), len(list((process / "fd").iterdir())))


def family(launcher: int) -> dict[str, int]:
    children = Path(f"/proc/{launcher}/task/{launcher}/children").read_text().split()
    names = [" ".join(Path(f"/proc/{c}/cmdline").read_text().split("\0")[1:]) for c in children]
    return {"coordinator": launcher, **dict(zip(names, map(int, children), strict=True))}


def watch(launcher: int, seconds: float) -> dict[str, tuple[Usage, Usage]]:
    """Each process's least usage over a few samples, early and late. One that dies is an error."""

    def least() -> dict[str, Usage]:
        samples: dict[str, list[Usage]] = {name: [] for name in processes}
        for _ in range(SAMPLES // 10):
            time.sleep(seconds / SAMPLES)
            for name, pid in processes.items():
                samples[name].append(measure(pid))
        return {
            name: Usage(min(u.kilobytes for u in usages), min(u.descriptors for u in usages))
            for name, usages in samples.items()
        }

    time.sleep(0.1 * seconds)
    processes = family(launcher)
    early = least()
    time.sleep(0.7 * seconds)
    late = least()
    return {name: (early[name], late[name]) for name in processes}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--dooq", type=Path, default=ROOT / "build" / "dooq")
    arguments = parser.parse_args()
    command = [arguments.dooq, "run", ROOT / "tests/experiments/relay.toml", "--mode=processes"]
    command += ["--trials=1000000", "--lanes=8", "--checkpoint-every=2"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as launcher,
    ):
        try:
            usages = watch(launcher.pid, arguments.seconds)
        finally:
            launcher.send_signal(signal.SIGINT)
            print(launcher.communicate()[1].splitlines()[-1])
    flat = True
    print(f"{'process':20} {'memory, kB':>16} {'descriptors':>12}")
    for name, (early, late) in usages.items():
        memory = f"{early.kilobytes} -> {late.kilobytes}"
        print(f"{name:20} {memory:>16} {f'{early.descriptors} -> {late.descriptors}':>12}")
        flat &= late.kilobytes <= ALLOWED_GROWTH * early.kilobytes
        flat &= late.descriptors <= early.descriptors
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())

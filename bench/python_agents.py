"""Measures agent steps a second of the Python kit's two forms, with trivial policies.

    PYTHONPATH=python .venv/bin/python bench/python_agents.py [PROGRAM]

Each figure is the median of three whole runs with 256 lanes, the start of all processes included.
Exits with 1 if a form misses its target.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

import dooq

ROOT = Path(__file__).resolve().parents[1]
LANES = 256


class Simple(dooq.Agent):
    def act(self, seen: dooq.Observation) -> int:
        return seen.legal[0]


class Batched(dooq.BatchAgent):
    per_lane = ()

    def act(self, batch: dooq.Batch) -> ArrayLike:
        return np.asarray(batch.legal.argmax(axis=1))


# The agent, the episodes of 1,000 steps in each lane, and the target.
FORMS: dict[str, tuple[type[dooq.Agent] | type[dooq.BatchAgent], int, int]] = {
    "batched": (Batched, 20, 500_000),
    "simple": (Simple, 8, 100_000),
}


def measure(program: str, form: str, episodes: int) -> float:
    experiment = f"""
        trials = {LANES}
        episodes = {episodes}
        evaluate_every = 0
        [agent]
        learner = "external"
        command = {json.dumps([sys.executable, str(Path(__file__).resolve()), "--play", form])}
        directory = {json.dumps(str(Path.cwd()))}
        [[world]]
        domain = "maze"
        map = {json.dumps(str(ROOT / "experiments" / "mazes" / "river.txt"))}
        """
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "bench.toml"), Path(folder, "out")
        file.write_text(experiment)
        command = [program, "run", str(file), "--quiet", f"--lanes={LANES}", f"--out={out}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        info = json.loads((out / "run.json").read_text())
    return float(info["joint_steps"] / info["wall_seconds"])


def main(program: str = str(ROOT / "build" / "dooq")) -> int:
    print("\n| Form | Agent steps a second | Target |\n| --- | ---: | ---: |")
    missed = False
    for form, (_, episodes, target) in FORMS.items():
        rate = statistics.median(measure(program, form, episodes) for _ in range(3))
        missed |= rate < target
        print(f"| {form} | {rate:,.0f} | {target:,}{': MISSED' if rate < target else ''} |")
    return int(missed)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--play"]:
        dooq.play(FORMS[sys.argv[2]][0])
    else:
        sys.exit(main(*sys.argv[1:]))

"""Drives the dooq program as a user does."""

import json
import os
import subprocess
import time
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DOOQ_BUILD", ROOT / "build")).resolve()
DOOQ = BUILD / "dooq"
EXPERIMENTS = ROOT / "experiments"
CSV_FILES = ("training.csv", "evaluation.csv", "trials.csv", "trajectories.csv")
# Keeps the main job to about a second in separate processes.
SHORT = ("--set", "episodes=12", "--set", "world.max_steps=300")


class Results:
    """A run's folder."""

    def __init__(self, folder, process=None):
        self.folder = Path(folder)
        self.process = process

    def table(self, name):
        return pd.read_csv(self.folder / f"{name}.csv")

    def info(self):
        return json.loads((self.folder / "run.json").read_text())

    def page_data(self):
        html = (self.folder / "report.html").read_text()
        return json.loads(html.split('id="data">')[1].split("</script>")[0])

    def csv_bytes(self):
        return {name: (self.folder / name).read_bytes() for name in CSV_FILES}


class Dooq:
    """Runs commands in one folder, and ends those that a test leaves running."""

    def __init__(self, folder):
        self.folder = folder
        self._runs = 0
        self._started = []

    def __call__(self, *arguments, status=0, program=DOOQ, timeout=600, **options):
        """Runs a command to its end, and checks its exit status."""
        options.setdefault("cwd", self.folder)
        command = [str(part) for part in (program, *arguments)]
        process = subprocess.run(
            command, capture_output=True, text=True, timeout=timeout, check=False, **options
        )
        assert process.returncode == status, f"{command}\n{process.stdout}\n{process.stderr}"
        return process

    def run(self, experiment, *arguments, **options):
        """`dooq run` into a new folder."""
        self._runs += 1
        out = self.folder / f"run-{self._runs}"
        return Results(out, self("run", experiment, "--out", out, *arguments, **options))

    def start(self, *arguments, program=DOOQ, **options):
        """Starts a command. The process's `log` is the file with all its output."""
        options.setdefault("cwd", self.folder)
        log = self.folder / f"process-{len(self._started)}.log"
        with log.open("w") as file:
            command = [str(part) for part in (program, *arguments)]
            process = subprocess.Popen(command, stdout=file, stderr=file, **options)
        process.log = log
        self._started.append(process)
        return process

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()


def wait_until(condition, seconds=60, pause=0.02):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(pause)
    return value

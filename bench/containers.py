"""Sets a run in containers beside the same run in processes. Needs `docker-compose build`."""

import os
import subprocess

from timing import (
    DOOQ,
    ROOT,
    new_folder,
    output,
    print_header,
    print_row,
    read_run,
    run,
    side_by_side,
)

COMPOSE = (
    "docker-compose",
    "-f",
    str(ROOT / "docker-compose.yml"),
    "-p",
    f"dooq-bench-{os.getpid()}",
)


def in_containers(options: list[str]) -> float:
    folder = new_folder()
    variables = os.environ | {
        "DOOQ_EXPERIMENT": "predator-prey",
        "DOOQ_AGENTS": "3",
        "DOOQ_OPTIONS": " ".join([*options, "--out=out"]),
        "DOOQ_FOLDER": str(folder),
    }
    for words in (["up", "--no-build"], ["down", "--volumes"]):
        subprocess.run([*COMPOSE, *words], env=variables, check=True, capture_output=True)
    return read_run(folder / "out").rate


def main() -> None:
    keys = new_folder()
    output(DOOQ, "keygen", keys)

    def compare(lanes: int, episodes: int) -> None:
        options = ["--variant=dooq", f"--trials={lanes}", f"--lanes={lanes}"]
        options += [f"--set=episodes={episodes}"]
        ours, theirs = side_by_side(
            lambda: in_containers(options),
            lambda: run("predator-prey", *options, "--mode=processes", "--keys", keys).rate,
        )
        print_row([lanes, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"])

    print_header("Lanes", "Containers, steps a second", "Processes with keys", "Ratio")
    compare(1, 10)
    compare(250, 10)


if __name__ == "__main__":
    main()

"""The memory that a user's agents hold, for the run's limit."""

import mmap
import time
from pathlib import Path


def _resident() -> int:
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
    except FileNotFoundError:  # Not Linux.
        return 0


class Growth:
    """How much this process has grown. Python cannot tell what one object holds."""

    def __init__(self) -> None:
        self._start = self._latest = _resident()
        self._read = time.monotonic()

    def bytes(self) -> int:
        if time.monotonic() - self._read > 0.01:
            self._latest, self._read = _resident(), time.monotonic()
        return max(0, self._latest - self._start)

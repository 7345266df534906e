import os
import sys
from pathlib import Path

import pytest

from support.driver import BUILD, ROOT


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """As after an install: `dooq` is on the PATH, and `python3` has the package."""
    folders = (Path(sys.executable).parent, BUILD, os.environ["PATH"])
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

"""Agents that play a seat in a dooq run, and dooq's worlds as arrays.

`dooq.gymnasium` and `dooq.pettingzoo` offer the worlds as those libraries' environments.
"""

from dooq._version import PROTOCOL, __version__
from dooq.agent import Agent, Observation
from dooq.batch import Batch, BatchAgent
from dooq.errors import DooqError
from dooq.process import play
from dooq.seat import Field, Seat
from dooq.trajectory import Change, Trajectory
from dooq.worlds import Step, Worlds

__all__ = [
    "PROTOCOL",
    "Agent",
    "Batch",
    "BatchAgent",
    "Change",
    "DooqError",
    "Field",
    "Observation",
    "Seat",
    "Step",
    "Trajectory",
    "Worlds",
    "__version__",
    "play",
]

"""What the two forms of an agent have in common."""

from abc import ABC, abstractmethod
from typing import Any

from dooq import agent_pb2 as wire
from dooq.seat import Seat
from dooq.trajectory import Trajectory

# The first word of a row, as agent.proto gives it.
STATUS = 0xFF
START, RUNNING, TERMINATED, TRUNCATED = 1, 2, 3, 4
EVALUATING, SUCCEEDED, BLIND = 1 << 8, 1 << 9, 1 << 10


class Lanes(ABC):
    """A user's agents in all the lanes of a seat."""

    def __init__(self, count: int, row_words: int) -> None:
        self.count = count
        self.row_words = row_words
        # By lane, the trajectories that `step` is to hand over before the next training action.
        self.due: dict[int, list[Trajectory]] = {}

    @abstractmethod
    def begin(self, lane: int, seat: Seat, seed: int) -> None:
        """A trial starts."""

    @abstractmethod
    def restore(self, lane: int, seat: Seat, seed: int, state: Any) -> None:
        """A trial goes on from what `save` returned."""

    @abstractmethod
    def end(self, lane: int) -> None:
        """The lane is empty again."""

    @abstractmethod
    def step(self, rows: bytes, reply: wire.Reply) -> None:
        """Fills in the actions, broadcasts and sizes."""

    @abstractmethod
    def save(self, lane: int) -> Any:
        """The lane's state, to be pickled at once."""

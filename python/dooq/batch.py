"""The batched form of an agent: one object for all lanes, with NumPy arrays."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dooq import agent_pb2 as wire
from dooq._lanes import (
    BLIND,
    EVALUATING,
    START,
    STATUS,
    SUCCEEDED,
    TERMINATED,
    TRUNCATED,
    Lanes,
)
from dooq.errors import DooqError
from dooq.seat import Seat
from dooq.trajectory import Trajectory

Flags = NDArray[np.bool_]
Words = NDArray[np.uint64]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _mix(x: Words) -> Words:
    """The output function of SplitMix64."""
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


class Batch:
    """One step of every lane. Each array has a row for each lane, and may be kept."""

    def __init__(self, group: "_Group", rows: Words) -> None:
        self._group = group
        self._rows = rows
        self._flags = flags = rows[:, 0].astype(np.int32) * group.occupied
        self._status = status = flags & STATUS
        self.evaluating: Flags = flags & EVALUATING != 0
        self.active: Flags = status != 0  # The rows of the other lanes mean nothing.
        self.acting: Flags = self.active & (status < TERMINATED)  # An action is awaited.
        self.learning: Flags = (status > START) & ~self.evaluating  # A training action's result.
        self.rewards: NDArray[np.float64] = rows[:, 1].view(np.float64)
        self.keys: Words = rows[:, 3 : 3 + group.seat.words]  # Equal states have equal rows.

    @cached_property
    def observations(self) -> NDArray[np.int64]:
        """A column for each of `seat.fields`, counted from the field's `min`."""
        words, shifts, masks = self._group.places
        values: Words = self.keys[:, words] >> shifts & masks
        return values.view(np.int64) * self.active[:, None]

    @cached_property
    def legal(self) -> Flags:
        """A column for each of `seat.actions`."""
        bits = self._rows[:, 2:3].view(np.uint8)
        count = len(self._group.seat.actions)
        return np.unpackbits(bits, axis=1, count=count, bitorder="little").view(np.bool_)

    @cached_property
    def epsilon(self) -> NDArray[np.float64]:
        """The chance to explore: decayed, 0 in evaluation, 1 when blind."""
        return np.where(self._flags & BLIND, 1.0, self._group.epsilon * ~self.evaluating)

    @property
    def starts(self) -> Flags:
        return self._has_status(START)

    @property
    def terminated(self) -> Flags:
        return self._has_status(TERMINATED)

    @property
    def truncated(self) -> Flags:
        return self._has_status(TRUNCATED)

    @property
    def succeeded(self) -> Flags:
        return (self._flags & SUCCEEDED).astype(np.bool_)

    def _has_status(self, status: int) -> Flags:
        matches: Flags = self._status == status
        return matches

    def random(self) -> NDArray[np.float64]:
        """A number in [0, 1) from each active lane's own training or evaluation stream."""
        streams = self._group.streams
        streams[0] += (self.active & ~self.evaluating) * _GOLDEN
        streams[1] += self.evaluating * _GOLDEN
        return (_mix(np.where(self.evaluating, streams[1], streams[0])) >> np.uint64(11)) * 2.0**-53

    def choose(self, among: Flags) -> NDArray[np.intp]:
        """For each lane, one of the true columns of `among`, drawn with `random`."""
        counts = among.cumsum(axis=1)
        chosen: NDArray[np.intp] = (counts > self.random()[:, None] * counts[:, -1:]).argmax(axis=1)
        return chosen


class BatchAgent(ABC):
    """One seat in all the trials of one variant that run side by side."""

    # The attributes that hold the agent's state, each indexed by lane. A checkpoint pickles a
    # lane's items. None says that the agent cannot save.
    per_lane: ClassVar[tuple[str, ...] | None] = None

    def __init__(self, seat: Seat, lanes: int) -> None:
        self.seat = seat
        self.lanes = lanes

    def begin(self, lane: int, rng: np.random.Generator) -> None:  # noqa: B027
        """A trial enters a lane: forget the one before. `rng` is seeded for this trial."""

    @abstractmethod
    def act(self, batch: Batch) -> ArrayLike:
        """An action for each lane. Only those of `batch.acting` are read."""

    def learn(self, batch: Batch) -> None:  # noqa: B027
        """Comes before each `act`. Only the lanes of `batch.learning` may learn."""

    def hear(self, lane: int, trajectory: Trajectory) -> None:  # noqa: B027
        """Takes a trajectory of a peer or of `agent.given`, between `learn` and `act`."""

    def entries(self, lane: int) -> int:
        """The size of a lane's table, for the column q_entries."""
        return 0

    def broadcast(self, lane: int, trajectory: Trajectory | str) -> None:
        """Tells the other agents of a lane's trial, with the lane's next row of training."""
        self._outbox.setdefault(int(lane), []).append(str(trajectory))

    @cached_property
    def _outbox(self) -> dict[int, list[str]]:
        return {}


class _Group:
    """The agent of one variant, with what the kit keeps for each lane."""

    def __init__(self, kind: type[BatchAgent], seat: Seat, lanes: int) -> None:
        self.seat = seat
        self.agent = kind(seat, lanes)
        self.occupied = np.zeros(lanes, np.bool_)
        self.epsilon = np.zeros(lanes)
        self.streams = np.zeros((2, lanes), np.uint64)  # Of training, and of evaluation.
        self.places = (
            np.array([field.shift // 64 for field in seat.fields], np.intp),
            np.array([field.shift % 64 for field in seat.fields], np.uint64),
            np.array([(1 << field.bits) - 1 for field in seat.fields], np.uint64),
        )

    def begin(self, lane: int, seed: int) -> None:
        self.occupied[lane] = True
        self.epsilon[lane] = self.seat.epsilon
        self.streams[:, lane] = np.random.SeedSequence([seed, 1]).generate_state(2, np.uint64)
        self.agent.begin(lane, np.random.default_rng(seed))

    def step(self, rows: Words, due: dict[int, list[Trajectory]], reply: wire.Reply) -> Any:
        """The actions of this variant's acting lanes, and 0 for the others."""
        agent, batch = self.agent, Batch(self, rows)
        agent.learn(batch)
        for lane in [lane for lane in due if batch.acting[lane] and not batch.evaluating[lane]]:
            for trajectory in due.pop(lane):
                agent.hear(lane, trajectory)
        actions = np.asarray(agent.act(batch))
        if actions.shape != batch.acting.shape or actions.dtype.kind not in "iu":
            raise DooqError(
                f"act returned {actions.dtype} of shape {actions.shape}, "
                f"not an integer for each of {len(rows)} lanes"
            )
        outbox = agent._outbox
        for lane in [lane for lane in outbox if batch.active[lane] and not batch.evaluating[lane]]:
            for text in outbox.pop(lane):
                reply.broadcasts.add(lane=lane, trajectory=text)
        ended = np.flatnonzero(batch.active & ~batch.acting)
        if len(ended):
            self.epsilon[ended] *= self.seat.epsilon_decay
            # An evaluation draws the same numbers however many others came before it.
            self.streams[1, ended] = _mix(~self.streams[0, ended])
            for lane in ended.tolist():
                reply.sizes.add(lane=lane, entries=agent.entries(lane))
        return actions.astype(np.int32) * batch.acting


class BatchLanes(Lanes):
    def __init__(self, kind: type[BatchAgent], count: int, row_words: int) -> None:
        super().__init__(count, row_words)
        self._kind = kind
        self._groups: dict[Seat, _Group] = {}
        self._of_lane: dict[int, _Group] = {}

    def begin(self, lane: int, seat: Seat, seed: int) -> None:
        if seat not in self._groups:
            self._groups = {g.seat: g for g in self._groups.values() if g.occupied.any()}
            self._groups[seat] = _Group(self._kind, seat, self.count)
        self._of_lane[lane] = self._groups[seat]
        self._groups[seat].begin(lane, seed)

    def restore(self, lane: int, seat: Seat, seed: int, state: Any) -> None:
        self.begin(lane, seat, seed)
        group = self._of_lane[lane]
        group.epsilon[lane], group.streams[:, lane], group.agent._outbox[lane], items = state
        for name, item in items.items():
            getattr(group.agent, name)[lane] = item

    def end(self, lane: int) -> None:
        if group := self._of_lane.pop(lane, None):
            group.occupied[lane] = False
            group.agent._outbox.pop(lane, None)

    def save(self, lane: int) -> Any:
        group = self._of_lane[lane]
        items = {name: getattr(group.agent, name)[lane] for name in self._kind.per_lane or ()}
        return group.epsilon[lane], group.streams[:, lane], group.agent._outbox.get(lane, []), items

    def step(self, rows: bytes, reply: wire.Reply) -> None:
        table = np.frombuffer(rows, np.uint64).reshape(self.count, self.row_words)
        actions = np.zeros(self.count, np.int32)
        for group in self._groups.values():
            actions += group.step(table, self.due, reply)
        reply.actions = actions.tobytes()

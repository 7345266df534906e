"""The simple form of an agent: one object for each trial."""

import struct
from abc import ABC, abstractmethod
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

from dooq import agent_pb2 as wire
from dooq._lanes import BLIND, EVALUATING, START, STATUS, SUCCEEDED, TERMINATED, TRUNCATED, Lanes
from dooq.errors import DooqError
from dooq.seat import Seat
from dooq.trajectory import Trajectory


class Observation:
    """All that a seat sees of its world at one step."""

    __slots__ = ("_flags", "_seat", "epsilon", "key", "legal")

    def __init__(
        self, seat: Seat, flags: int, key: int, legal: tuple[int, ...], epsilon: float
    ) -> None:
        self._seat = seat
        self._flags = flags
        self.key = key  # Equal abstract states have equal keys.
        self.legal = legal  # Indices into Seat.actions.
        self.epsilon = epsilon  # The chance to explore: decayed, 0 in evaluation, 1 when blind.

    @property
    def objects(self) -> dict[str, dict[str, int]]:
        """Such as {"self": {"x": 1, "y": 2}, "boat": {"held": 0}}."""
        return self._seat.objects_of(self.key)

    @property
    def properties(self) -> dict[str, int]:
        """Such as {"boat.held": 0}."""
        return self._seat.properties_of(self.key)

    @property
    def starts(self) -> bool:
        return self._flags & STATUS == START

    @property
    def terminated(self) -> bool:
        """The episode is over, and this state is worth 0."""
        return self._flags & STATUS == TERMINATED

    @property
    def truncated(self) -> bool:
        """The episode was cut off, and this state keeps its value."""
        return self._flags & STATUS == TRUNCATED

    @property
    def succeeded(self) -> bool:
        return bool(self._flags & SUCCEEDED)

    @property
    def evaluating(self) -> bool:
        return bool(self._flags & EVALUATING)

    def __repr__(self) -> str:
        return f"Observation({self.objects}, legal={self.legal})"


class Agent(ABC):
    """One seat in one trial. A checkpoint pickles the object, unless `saves` is false."""

    saves: ClassVar[bool] = True
    seat: Seat
    rng: Random  # Seeded for this trial. In evaluation it is another stream.
    _outbox: list[str]

    def begin(self) -> None:  # noqa: B027
        """Sets up what the trial needs. `seat` and `rng` are there, also in `__init__`."""

    @abstractmethod
    def act(self, seen: Observation) -> int:
        """Chooses one of `seen.legal`. In evaluation it must change nothing."""

    def learn(self, seen: Observation, action: int, reward: float, after: Observation) -> None:  # noqa: B027
        """Takes the result of each training action."""

    def hear(self, trajectory: Trajectory) -> None:  # noqa: B027
        """Takes a trajectory of a peer or of `agent.given`, between `learn` and `act`."""

    def entries(self) -> int:
        """The size of the agent's table, for the column q_entries."""
        return 0

    def broadcast(self, trajectory: Trajectory | str) -> None:
        """Tells the trial's other agents. Not in evaluation."""
        self._outbox.append(str(trajectory))


class _Player:
    """An agent with what the kit keeps for it."""

    def __init__(self, kind: type[Agent], seat: Seat, seed: int) -> None:
        self.seat = seat
        self.seed = seed
        self.training = Random(seed)
        self.evaluation: Random | None = None
        self.epsilon = seat.epsilon
        self.episodes = 0
        self.seen: Observation | None = None
        self.action = 0
        self.outbox: list[str] = []
        self.agent = kind.__new__(kind)
        self.agent.seat, self.agent.rng, self.agent._outbox = seat, self.training, self.outbox
        kind.__init__(self.agent)
        self.agent.begin()

    def evaluate(self, seen: Observation) -> int:
        # An evaluation draws the same numbers however many others came before it.
        if self.evaluation is None:
            self.evaluation = Random(f"{self.seed} {self.episodes}")
        self.agent.rng = self.evaluation
        action = self.agent.act(seen)
        self.agent.rng = self.training
        return action

    def close_episode(self) -> None:
        self.epsilon *= self.seat.epsilon_decay
        self.episodes += 1
        self.evaluation = self.seen = None


@lru_cache(maxsize=4096)
def _members(mask: int) -> tuple[int, ...]:
    return tuple(action for action in range(mask.bit_length()) if mask >> action & 1)


class SimpleLanes(Lanes):
    def __init__(self, kind: type[Agent], count: int, row_words: int) -> None:
        super().__init__(count, row_words)
        self._kind = kind
        self._players: dict[int, _Player] = {}
        self._row = struct.Struct(f"<QdQ{8 * (row_words - 3)}s")
        self._action = struct.Struct("<i")

    def begin(self, lane: int, seat: Seat, seed: int) -> None:
        self._players[lane] = _Player(self._kind, seat, seed)

    def restore(self, lane: int, seat: Seat, seed: int, state: Any) -> None:
        self._players[lane] = state

    def end(self, lane: int) -> None:
        self._players.pop(lane, None)

    def save(self, lane: int) -> Any:
        return self._players[lane]

    def step(self, rows: bytes, reply: wire.Reply) -> None:
        actions = bytearray(4 * self.count)
        for lane, (flags, reward, legal, state) in enumerate(self._row.iter_unpack(rows)):
            if not flags & STATUS:
                continue
            player = self._players[lane]
            epsilon = 1.0 if flags & BLIND else 0.0 if flags & EVALUATING else player.epsilon
            key = int.from_bytes(state, "little")
            seen = Observation(player.seat, flags, key, _members(legal), epsilon)
            if flags & EVALUATING:
                action = player.evaluate(seen)
            else:
                action = self._train(lane, player, seen, reward, reply)
            try:
                self._action.pack_into(actions, 4 * lane, action)
            except struct.error:
                raise DooqError(f"act returned {action!r}, not one of {seen.legal}") from None
            # What the agent said in `begin` waits for its first row of training.
            if player.outbox and not (flags & EVALUATING and player.episodes == 0):
                for text in player.outbox:
                    reply.broadcasts.add(lane=lane, trajectory=text)
                player.outbox.clear()
        reply.actions = bytes(actions)

    def _train(
        self, lane: int, player: _Player, seen: Observation, reward: float, reply: wire.Reply
    ) -> int:
        agent = player.agent
        if player.seen is not None:
            agent.learn(player.seen, player.action, reward, seen)
        if seen._flags & STATUS >= TERMINATED:
            player.close_episode()
            reply.sizes.add(lane=lane, entries=agent.entries())
            return 0
        if self.due:
            for trajectory in self.due.pop(lane, ()):
                agent.hear(trajectory)
        player.seen = seen
        player.action = agent.act(seen)
        return player.action

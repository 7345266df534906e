"""Q-learning in all lanes at once, with a dense table. It suits worlds of few states."""

import numpy as np
from numpy.typing import ArrayLike

import dooq


class BatchQ(dooq.BatchAgent):
    per_lane = ("q", "state", "action")

    def __init__(self, seat: dooq.Seat, lanes: int) -> None:
        super().__init__(seat, lanes)
        self.alpha = seat.settings.get("alpha", 0.5)
        # A world with more states than this shares rows of the table between them.
        self.rows = seat.settings.get("rows", 4093)
        self.q = np.zeros((lanes, self.rows, len(seat.actions)), np.float32)
        self.state = np.zeros(lanes, np.intp)  # Of the last training action.
        self.action = np.zeros(lanes, np.intp)

    def begin(self, lane: int, rng: np.random.Generator) -> None:
        self.q[lane] = 0

    def look_up(self, batch: dooq.Batch) -> tuple[np.ndarray, np.ndarray]:
        """Each lane's row of the table, and the values of its legal actions."""
        state = (batch.keys.sum(axis=1) % self.rows).astype(np.intp)
        return state, np.where(batch.legal, self.q[np.arange(self.lanes), state], -np.inf)

    def learn(self, batch: dooq.Batch) -> None:
        lanes = np.flatnonzero(batch.learning)
        future = np.where(batch.terminated, 0, self.look_up(batch)[1].max(axis=1))
        target = batch.rewards[lanes] + self.seat.gamma * future[lanes]
        entries = lanes, self.state[lanes], self.action[lanes]
        self.q[entries] += self.alpha * (target - self.q[entries])

    def act(self, batch: dooq.Batch) -> ArrayLike:
        state, values = self.look_up(batch)
        explore = batch.random() < batch.epsilon
        best = values == values.max(axis=1, keepdims=True)
        action = batch.choose(np.where(explore[:, None], batch.legal, best))
        training = batch.acting & ~batch.evaluating
        self.state[training], self.action[training] = state[training], action[training]
        return action


if __name__ == "__main__":
    dooq.play(BatchQ)

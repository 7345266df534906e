"""DOO-Q, Algorithm 1 of the MOO-MDP paper. It can share a world with the built-in `dooq`."""

import dooq


class DooQ(dooq.Agent):
    def begin(self) -> None:
        # By state, V = max Q and the policy. Eq. 2 and Eq. 5 need no more of the Q-table.
        self.best: dict[int, tuple[float, int]] = {}

    def act(self, seen: dooq.Observation) -> int:
        _, policy = self.best.get(seen.key, (0, -1))
        if policy not in seen.legal or self.rng.random() < seen.epsilon:
            return self.rng.choice(seen.legal)
        return policy

    def learn(
        self, seen: dooq.Observation, action: int, reward: float, after: dooq.Observation
    ) -> None:
        target = reward + (0 if after.terminated else self.seat.gamma * self.value(after))
        # Only a strict rise moves the policy, which keeps the team coordinated.
        if target > self.value(seen):
            self.best[seen.key] = target, action

    def value(self, seen: dooq.Observation) -> float:
        return self.best.get(seen.key, (0, -1))[0]


if __name__ == "__main__":
    dooq.play(DooQ)

import dooq


class QLearner(dooq.Agent):
    def begin(self) -> None:
        self.q: dict[tuple[int, int], float] = {}
        self.alpha = self.seat.settings.get("alpha", 0.5)

    def value(self, seen: dooq.Observation) -> float:
        return max(self.q.get((seen.key, a), 0) for a in seen.legal)

    def act(self, seen: dooq.Observation) -> int:
        if self.rng.random() < seen.epsilon:
            return self.rng.choice(seen.legal)
        best = self.value(seen)
        return self.rng.choice([a for a in seen.legal if self.q.get((seen.key, a), 0) == best])

    def learn(
        self, seen: dooq.Observation, action: int, reward: float, after: dooq.Observation
    ) -> None:
        target = reward + (0 if after.terminated else self.seat.gamma * self.value(after))
        old = self.q.get((seen.key, action), 0)
        self.q[seen.key, action] = old + self.alpha * (target - old)


if __name__ == "__main__":
    dooq.play(QLearner)

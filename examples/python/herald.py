"""A DOO-Q agent that tells its peers what its way to the exit takes, and prints what they say."""

from doo_q import DooQ

import dooq


class Herald(DooQ):
    def begin(self) -> None:
        super().begin()
        self.changes: list[dooq.Change] = []  # Of this episode.
        self.successes: list[list[dooq.Change]] = []

    def learn(
        self, seen: dooq.Observation, action: int, reward: float, after: dooq.Observation
    ) -> None:
        super().learn(seen, action, reward, after)
        before = seen.properties
        if seen.starts:
            self.changes = []
        for name, value in after.properties.items():
            if value != before[name]:
                self.changes.append(dooq.Change(name, before[name], value))
        if after.succeeded:
            self.successes.append(self.changes)
            if len(self.successes) == self.seat.settings.get("successes", 10):
                self.tell()

    def tell(self) -> None:
        """What every success had in common is probably needed."""
        for change in self.changes:
            if all(change in success for success in self.successes):
                self.broadcast(dooq.Trajectory([change]))

    def hear(self, trajectory: dooq.Trajectory) -> None:
        print(f"{self.seat.world} heard {trajectory}", flush=True)


if __name__ == "__main__":
    dooq.play(Herald)

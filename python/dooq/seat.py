"""What an agent is told about its seat."""

import tomllib
from typing import Any, NamedTuple

from dooq import agent_pb2 as wire
from dooq.trajectory import Trajectory


class Field(NamedTuple):
    """One attribute of one observed object, and its place among the bits of a state's key."""

    object: str
    attribute: str
    class_name: str
    min: int
    max: int
    shift: int
    bits: int

    @property
    def size(self) -> int:
        """The number of values."""
        return self.max - self.min + 1


class Seat:
    """One seat in one variant of an experiment. It never includes the map."""

    def __init__(self, brief: wire.Brief) -> None:
        self.variant: str = brief.variant_name
        self.world: str = brief.world
        self.domain: str = brief.domain
        self.index: int = brief.seat
        self.seats: int = brief.seats
        self.actions: tuple[str, ...] = tuple(brief.actions)
        self.episodes: int = brief.episodes
        self.max_steps: int = brief.max_steps
        self.deterministic: bool = brief.deterministic
        self.fixed_start: bool = brief.fixed_start
        self.negative_rewards: bool = brief.negative_rewards

        settings = brief.settings
        self.gamma: float = settings.gamma
        self.epsilon: float = settings.epsilon
        self.epsilon_decay: float = settings.epsilon_decay
        self.alpha: float | None = settings.alpha if settings.HasField("alpha") else None
        self.given = tuple(Trajectory.parse(text) for text in settings.given)
        self.settings: dict[str, Any] = tomllib.loads(settings.custom)

        self.words: int = brief.layout.words
        self.fields = tuple(
            Field(f.object, f.attribute, f.class_name, f.min, f.max, 64 * f.word + f.shift, f.bits)
            for f in brief.layout.fields
        )
        # By name, the bits of a key that the property counts.
        self.properties: dict[str, int] = {
            item.name: sum(word << 64 * index for index, word in enumerate(item.mask))
            for item in brief.layout.properties
        }

    def objects_of(self, key: int) -> dict[str, dict[str, int]]:
        """The attributes of each object in a state, by name."""
        objects: dict[str, dict[str, int]] = {}
        for name, attribute, _, least, _, shift, bits in self.fields:
            objects.setdefault(name, {})[attribute] = least + (key >> shift & (1 << bits) - 1)
        return objects

    def properties_of(self, key: int) -> dict[str, int]:
        """For each property, the number of objects of which it is true in a state."""
        return {name: (key & mask).bit_count() for name, mask in self.properties.items()}

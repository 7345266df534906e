"""Discrete spaces of Gymnasium as lists of whole numbers."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from dooq.errors import DooqError

MASK = "action_mask"
MOST_COMPONENTS = 1024
_LARGEST = 2**30 - 1


class Component(NamedTuple):
    """One number of an observation."""

    name: str
    min: int
    max: int


Reader = Callable[[Any], list[Any]]


def flatten(space: spaces.Space[Any], name: str = "obs") -> tuple[list[Component], Reader]:
    """The components of a space, and a function that lists them in an observation."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        items = space.items() if isinstance(space, spaces.Dict) else enumerate(space)
        parts = {key: flatten(part, f"{name}_{key}") for key, part in items if key != MASK}
        components = [component for own, _ in parts.values() for component in own]
        return components, lambda x: [n for key, (_, read) in parts.items() for n in read(x[key])]
    low, high = (np.ravel(bound).tolist() for bound in _bounds(space))
    if len(low) > MOST_COMPONENTS:
        raise DooqError(f"an observation has {len(low)} numbers; the limit is {MOST_COMPONENTS}")
    if not all(abs(bound) <= _LARGEST and bound == int(bound) for bound in low + high):
        raise DooqError(
            f"the observation space {space} is not discrete: its bounds must be whole numbers "
            f"within ±{_LARGEST}; wrap the environment so that they are"
        )
    name = re.sub(r"[^a-z0-9]", "_", name.lower())
    names = [name] if len(low) == 1 else [f"{name}_{index}" for index in range(len(low))]
    components = list(map(Component, names, map(int, low), map(int, high)))
    return components, lambda x: [x] if type(x) is int else np.ravel(x).tolist()


def _bounds(space: spaces.Space[Any]) -> tuple[Any, Any]:
    if isinstance(space, spaces.Discrete):
        return space.start, space.start + space.n - 1
    if isinstance(space, spaces.MultiDiscrete):
        return space.start, space.start + space.nvec - 1
    if isinstance(space, spaces.MultiBinary):
        return np.zeros(space.shape), np.ones(space.shape)
    if isinstance(space, spaces.Box):
        return space.low, space.high
    raise DooqError(f"the observation space {space} is not discrete")


def action_range(space: spaces.Space[Any]) -> range:
    if not isinstance(space, spaces.Discrete) or space.n > 64:
        raise DooqError(f"the action space {space} is not Discrete with at most 64 actions")
    return range(int(space.start), int(space.start + space.n))

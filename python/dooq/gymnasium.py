"""A dooq world of one seat as a Gymnasium environment. Importing this registers "dooq/World-v0"."""

import os
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from dooq.errors import DooqError
from dooq.seat import Seat
from dooq.worlds import Step, Worlds

Values = NDArray[np.int32]
Info = dict[str, Any]

METADATA = {"render_modes": ["ansi"], "render_fps": 4}


def spaces_of(seat: Seat) -> tuple[spaces.Space[Values], spaces.Space[Any]]:
    """The seat's observation space and action space."""
    sizes = [field.size for field in seat.fields]
    seen: spaces.Space[Any] = spaces.MultiDiscrete(sizes, dtype=np.int32)
    return seen, spaces.Discrete(len(seat.actions))


def _open_alone(experiment: str | os.PathLike[str], lanes: int, options: Info) -> Worlds:
    worlds = Worlds(experiment, lanes, **options)
    if len(worlds.seats) > 1:
        worlds.close()
        raise DooqError(
            f"world '{worlds.seats[0].world}' has {len(worlds.seats)} seats, and a Gymnasium "
            "environment has one; use dooq.pettingzoo.ParallelEnv"
        )
    return worlds


def _info(step: Step, lanes: int | slice) -> Info:
    return {"action_mask": step.legal[lanes, 0].view(np.int8), "replaced": step.replaced[lanes, 0]}


class Env(gymnasium.Env[Values, Any]):
    """`options` are those of dooq.Worlds."""

    metadata = METADATA

    def __init__(
        self, experiment: str | os.PathLike[str], render_mode: str | None = None, **options: Any
    ) -> None:
        self._worlds = _open_alone(experiment, 1, options)
        self.seat = self._worlds.seats[0]
        self.observation_space, self.action_space = spaces_of(self.seat)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Values, Info]:
        super().reset(seed=seed)
        step = self._worlds.reset(seed)
        return step.observations[0, 0], _info(step, 0)

    def step(self, action: Any) -> tuple[Values, float, bool, bool, Info]:
        step = self._worlds.step([[action]])
        ends = step.terminated.item(), step.truncated.item()
        return step.observations[0, 0], step.rewards.item(), *ends, _info(step, 0)

    def render(self) -> Any:
        return self._worlds.draw() if self.render_mode else None

    def close(self) -> None:
        self._worlds.close()


class VectorEnv(gymnasium.vector.VectorEnv[Values, Any, Any]):
    """Many copies in one process of the dooq program. `options` are those of dooq.Worlds."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        experiment: str | os.PathLike[str],
        num_envs: int,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._worlds = _open_alone(experiment, num_envs, options)
        self.seat = self._worlds.seats[0]
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = spaces_of(self.seat)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Values, Info]:
        super().reset(seed=seed)
        step = self._worlds.reset(seed)
        return step.observations[:, 0], _info(step, slice(None))

    def step(self, actions: Any) -> tuple[Values, Any, Any, Any, Info]:
        step = self._worlds.step(np.asarray(actions)[..., None])
        info = _info(step, slice(None))
        return step.observations[:, 0], step.rewards[:, 0], step.terminated, step.truncated, info

    def render(self) -> Any:
        return tuple(map(self._worlds.draw, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        self._worlds.close()


gymnasium.register("dooq/World-v0", f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")

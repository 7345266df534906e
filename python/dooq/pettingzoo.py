"""A dooq world as a PettingZoo parallel environment."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces

from dooq.errors import DooqError
from dooq.gymnasium import METADATA, Info, Values, spaces_of
from dooq.worlds import Step, Worlds


class ParallelEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The agents are "seat_0", "seat_1" and so on. `options` are those of dooq.Worlds."""

    metadata = METADATA | {"name": "dooq_v0", "is_parallelizable": True}

    def __init__(
        self, experiment: str | os.PathLike[str], render_mode: str | None = None, **options: Any
    ) -> None:
        self._worlds = Worlds(experiment, 1, **options)
        self.seats = {f"seat_{seat.index}": seat for seat in self._worlds.seats}
        self.possible_agents = list(self.seats)
        self.agents: list[str] = []
        self.render_mode = render_mode
        self._spaces = {agent: spaces_of(seat) for agent, seat in self.seats.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._spaces[agent][1]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Values], dict[str, Info]]:
        self.agents = self.possible_agents.copy()
        return self._share_out(self._worlds.reset(seed))

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[
        dict[str, Values], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        agents = self.agents
        if not agents:
            raise DooqError("no episode is running; call reset")
        step = self._worlds.step([[actions[agent] for agent in agents]])
        terminated, truncated = step.terminated.item(), step.truncated.item()
        if terminated or truncated:
            self.agents = []
        observations, infos = self._share_out(step)
        rewards = dict(zip(agents, step.rewards[0].tolist(), strict=True))
        ends = dict.fromkeys(agents, terminated), dict.fromkeys(agents, truncated)
        return observations, rewards, *ends, infos

    def render(self) -> str | None:
        return self._worlds.draw() if self.render_mode else None

    def close(self) -> None:
        self._worlds.close()

    def _share_out(self, step: Step) -> tuple[dict[str, Values], dict[str, Info]]:
        masks, replaced = step.legal.view(np.int8), step.replaced[0].tolist()
        observations, infos = {}, {}
        for index, (agent, seat) in enumerate(self.seats.items()):
            observations[agent] = step.observations[0, index, : len(seat.fields)]
            mask = masks[0, index, : len(seat.actions)]
            infos[agent] = {"action_mask": mask, "replaced": replaced[index]}
        return observations, infos

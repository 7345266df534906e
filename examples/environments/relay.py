"""A small PettingZoo environment. Each runner leaves when it reaches the end of its track."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv


class Relay(ParallelEnv):  # type: ignore[misc]
    def __init__(self, length: int = 4) -> None:
        self.metadata = {"name": "relay"}
        self.possible_agents = ["first", "second"]
        self.length = length

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return spaces.Discrete(self.length + 1)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return spaces.Discrete(3, start=-1)

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Any, ...]:
        self.agents = self.possible_agents.copy()
        self.places = {"first": int(np.random.default_rng(seed).integers(1, 3)), "second": 0}
        return self.places.copy(), self.masks()

    def step(self, actions: dict[str, int]) -> tuple[Any, ...]:
        for agent, action in actions.items():
            self.places[agent] += action
        seen, infos = {agent: self.places[agent] for agent in self.agents}, self.masks()
        arrived = {agent: place == self.length for agent, place in seen.items()}
        self.agents = [agent for agent in self.agents if not arrived[agent]]
        rewards = {agent: float(done) for agent, done in arrived.items()}
        return seen, rewards, arrived, dict.fromkeys(seen, False), infos

    def masks(self) -> dict[str, Any]:
        return {a: {"action_mask": np.array([self.places[a] > 0, 1, 1])} for a in self.agents}

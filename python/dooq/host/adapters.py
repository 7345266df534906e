"""Environments of Gymnasium and PettingZoo behind one interface."""

import importlib
import sys
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
from gymnasium import spaces

from dooq.errors import DooqError


class View(NamedTuple):
    """What one seat gets at one step."""

    observation: Any
    reward: Any
    info: Any


class Turn(NamedTuple):
    views: Sequence[View]
    terminated: bool = False
    truncated: bool = False


class Adapter(ABC):
    env: Any
    observation_spaces: Sequence[spaces.Space[Any]]
    action_spaces: Sequence[spaces.Space[Any]]
    max_steps = 0  # If the environment states it.
    seats_come_and_go = False  # The observation of a seat that is away is None.

    @abstractmethod
    def reset(self, seed: int) -> Turn: ...

    @abstractmethod
    def step(self, actions: list[int]) -> Turn: ...


class _Gymnasium(Adapter):
    """One seat, or one for each part of a Tuple of actions, as in Level-Based Foraging."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        self.env = env
        self.max_steps = (env.spec and env.spec.max_episode_steps) or 0
        seen, actions = env.observation_space, env.action_space
        self._team = False
        self.observation_spaces, self.action_spaces = [seen], [actions]
        if isinstance(actions, spaces.Tuple):
            if not isinstance(seen, spaces.Tuple) or len(seen) != len(actions):
                raise DooqError("a Tuple of actions needs a Tuple of as many observations")
            self._team = True
            self.observation_spaces, self.action_spaces = seen.spaces, actions.spaces

    def reset(self, seed: int) -> Turn:
        seen, info = self.env.reset(seed=seed)
        return Turn(self._views(seen, 0, info))

    def step(self, actions: list[int]) -> Turn:
        seen, reward, *ends, info = self.env.step(tuple(actions) if self._team else actions[0])
        return Turn(self._views(seen, reward, info), *ends)

    def _views(self, seen: Any, reward: Any, info: Any) -> list[View]:
        if not self._team:
            return [View(seen, reward, info)]
        rewards = reward if hasattr(reward, "__len__") else [reward] * len(seen)
        return [View(own, paid, {}) for own, paid in zip(seen, rewards, strict=True)]


class _PettingZoo(Adapter):
    seats_come_and_go = True

    def __init__(self, env: Any) -> None:
        self.env = env
        self._agents = list(env.possible_agents)
        self.observation_spaces = [env.observation_space(agent) for agent in self._agents]
        self.action_spaces = [env.action_space(agent) for agent in self._agents]

    def reset(self, seed: int) -> Turn:
        seen, infos = self.env.reset(seed=seed)
        return Turn(self._views(seen, {}, infos, self.env.agents))

    def step(self, actions: list[int]) -> Turn:
        joint = dict(zip(self._agents, actions, strict=True))
        seen, rewards, ended, cut, infos = self.env.step({a: joint[a] for a in self.env.agents})
        present = [a for a in self.env.agents if not (ended.get(a) or cut.get(a))]
        truncated = not present and any(cut[a] and not ended.get(a) for a in cut)
        views = self._views(seen, rewards, infos, present or list(seen))
        return Turn(views, not present and not truncated, truncated)

    def _views(self, seen: Any, rewards: Any, infos: Any, present: list[Any]) -> list[View]:
        return [
            View(seen[a] if a in present else None, rewards.get(a, 0), infos.get(a, {}))
            for a in self._agents
        ]


def make(name: str, arguments: str) -> Adapter:
    """`name` is an id of Gymnasium, MODULE:ID, MODULE:FUNCTION or FILE.py:FUNCTION."""
    keywords = tomllib.loads(arguments)
    source, _, attribute = name.rpartition(":")
    if source.endswith(".py"):
        folder, source = str(Path(source).parent), Path(source).stem
        if folder not in sys.path:
            sys.path.insert(0, folder)
    function = getattr(importlib.import_module(source), attribute, None) if source else None
    try:
        # Gymnasium's checker takes a team's list of rewards for a mistake.
        env = (
            function(**keywords)
            if function
            else gymnasium.make(attribute, **{"disable_env_checker": True} | keywords)
        )
    except gymnasium.error.Error as error:
        raise DooqError(str(error)) from None
    if isinstance(env, gymnasium.Env):
        return _Gymnasium(env)
    if hasattr(env, "possible_agents") and not hasattr(env, "agent_iter"):
        return _PettingZoo(env)
    raise DooqError(
        f"it makes a {type(env).__name__}, which is neither a gymnasium.Env nor a "
        "pettingzoo.ParallelEnv; in a PettingZoo module, name the function parallel_env"
    )

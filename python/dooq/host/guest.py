"""One environment of a user, in the terms of worlds.proto."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from dooq import worlds_pb2 as wire
from dooq.errors import DooqError
from dooq.host.adapters import Turn, View, make
from dooq.host.spaces import MASK, MOST_COMPONENTS, Component, action_range, flatten


class Guest:
    def __init__(self, recipe: wire.Recipe) -> None:
        self._recipe = recipe
        self._adapter = adapter = make(recipe.env, recipe.arguments)
        self._actions = [action_range(space) for space in adapter.action_spaces]
        self._readers = [flatten(space) for space in adapter.observation_spaces]
        # Seats share a column where their components are alike, and see 0 in the others.
        self._columns: dict[tuple[Component, int], int] = {}
        self._places = [self._place(components) for components, _ in self._readers]
        if adapter.seats_come_and_go:
            self._place([Component("away", 0, 1)])
        if len(self._columns) > MOST_COMPONENTS:
            raise DooqError(f"the observations have more than {MOST_COMPONENTS} numbers")

    def _place(self, components: list[Component]) -> list[int]:
        return [
            self._columns.setdefault(
                (component, components[:i].count(component)), len(self._columns)
            )
            for i, component in enumerate(components)
        ]

    def describe(self, schema: wire.Schema) -> None:
        names: set[str] = set()
        for (name, least, most), _ in self._columns:
            while name in names:
                name += "_"
            names.add(name)
            schema.components.add(name=name, min=least, max=most)
        for actions in self._actions:
            schema.seats.add(actions=[str(action) for action in actions])
        schema.max_steps = self._adapter.max_steps

    def reset(self, seed: int, answer: wire.EnvAnswer) -> None:
        if self._recipe.remake:
            self.close()
            self._adapter = make(self._recipe.env, self._recipe.arguments)
        self._report(self._adapter.reset(seed), answer)

    def step(self, actions: Sequence[int], answer: wire.EnvAnswer) -> None:
        joint = [own[action] for own, action in zip(self._actions, actions, strict=True)]
        self._report(self._adapter.step(joint), answer)

    def close(self) -> None:
        self._adapter.env.close()

    def _report(self, turn: Turn, answer: wire.EnvAnswer) -> None:
        for seat, view in enumerate(turn.views):
            if not math.isfinite(view.reward):
                raise DooqError(f"it paid the reward {view.reward}")
            answer.rewards.append(float(view.reward))
            answer.codes.extend(self._encode(seat, view))
            answer.legal.append(self._legal(seat, view))
        answer.terminated, answer.truncated = bool(turn.terminated), bool(turn.truncated)

    def _encode(self, seat: int, view: View) -> list[int]:
        codes = [0] * len(self._columns)
        if view.observation is None:
            codes[-1] = 1
            return codes
        components, read = self._readers[seat]
        parts = zip(self._places[seat], components, read(view.observation), strict=True)
        for place, (name, least, most), value in parts:
            if not least <= value <= most or value != int(value):
                raise DooqError(
                    f"it showed {name} = {value}, which is no whole number from {least} to {most}"
                )
            codes[place] = int(value) - least
        return codes

    def _legal(self, seat: int, view: View) -> int:
        if view.observation is None:
            return 1
        holder = view.observation
        if not (isinstance(holder, Mapping) and MASK in holder):
            holder = view.info
        every = (1 << len(self._actions[seat])) - 1
        if MASK not in holder:
            return every
        bits = np.packbits(np.asarray(holder[MASK], np.bool_), bitorder="little")
        return int.from_bytes(bits.tobytes(), "little") & every or every

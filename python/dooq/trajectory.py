"""Abstract trajectories, as agents tell them to each other."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Change(NamedTuple):
    """A property goes from one value to another. No is 0 and yes is 1."""

    property: str
    before: int = 0
    after: int = 1


class Trajectory(tuple[Change, ...]):
    """Changes in order. `str` gives the form of the protocol and of trajectories.csv."""

    def __new__(cls, changes: Iterable[tuple[str, int, int]]) -> Self:
        return super().__new__(cls, (Change(*change) for change in changes))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads "{boat.held=no} -> {boat.held=yes}"."""
        initial, *later = (_parse_state(state) for state in text.split("->"))
        changes = []
        for state in later:
            changes += [(name, initial[name], value) for name, value in state.items()]
            initial |= state
        return cls(changes)

    def __str__(self) -> str:
        counts = {change.property for change in self if max(change.before, change.after) > 1}

        def pair(name: str, value: int) -> str:
            return f"{name}={value if name in counts else ('no', 'yes')[value]}"

        initial: dict[str, str] = {}
        for name, before, _ in self:
            initial.setdefault(name, pair(name, before))
        states = [", ".join(initial.values()), *(pair(name, after) for name, _, after in self)]
        return " -> ".join(f"{{{state}}}" for state in states)


def _parse_state(text: str) -> dict[str, int]:
    pairs = (pair.strip().split("=") for pair in text.strip(" {}").split(","))
    return {name: int({"no": "0", "yes": "1"}.get(value, value)) for name, value in pairs}

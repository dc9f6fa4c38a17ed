"""The levels that a new one must keep clear of."""

from collections.abc import Iterable
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.generator import LOOK_ALIKE, TWIN, LevelIndex, Variety
from pipeline.stages.job import AnyGenerator


class Group(NamedTuple):
    """Levels that are kept clear of in one way."""

    variety: Variety
    is_dropped: bool = False
    """A dropped level's twins stay out, whatever a tier allows."""


class Taken:
    """Between two levels, the looser of their two tiers' settings holds."""

    def __init__(self, generator: AnyGenerator, levels: Iterable[tuple[Group, Draft]] = ()) -> None:
        self._generator = generator
        self._indexes: dict[Group, LevelIndex] = {}
        self.levels: list[tuple[Group, Draft]] = []
        for group, draft in levels:
            self.add(group, draft)

    def add(self, group: Group, draft: Draft) -> None:
        if group not in self._indexes:
            self._indexes[group] = self._generator.new_index(group.variety.min_distance)
        self._indexes[group].add(draft)
        self.levels.append((group, draft))

    def clash(self, draft: Draft, own: Variety, takes_twins: bool = True) -> str | None:
        """Say why a level is too like one that is taken, if it is."""
        for (variety, is_dropped), index in self._indexes.items():
            if index.look_alikes(draft, min(own.min_distance, variety.min_distance)):
                return LOOK_ALIKE
            twins = own.twins_beside(variety)
            is_barred = is_dropped or twins == "never" or (twins == "avoid" and not takes_twins)
            if is_barred and index.has_twin(draft):
                return TWIN
        return None

    def avoided_by(self, own: Variety) -> list[LevelIndex]:
        """The indexes of the levels whose twins a tier does not want."""
        return [
            x for group, x in self._indexes.items() if own.twins_beside(group.variety) != "allow"
        ]
